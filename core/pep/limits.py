"""The limits of Fit PEP segments. QGIS reads them at start-up, so nothing heavy is imported."""

from ..errors import InputError

MAX_TEXT_MB = 100
#: Characters in a line of a text file.
MAX_LINE = 1_000_000
#: Features of a layer, or lines of a text file.
MAX_ROWS = 500_000
MAX_COLUMNS = 2000
MAX_CELLS = 10_000_000
#: In all the paths of a table together.
MAX_POLES = 100_000
MAX_PATHS = 1000
MAX_STAGES = 150
MIN_BOOTSTRAP, MAX_BOOTSTRAP = 20, 20_000
#: Paths times resamples.
MAX_PATH_RESAMPLES = 2_000_000
#: Poles times resamples, for the circle methods, which fit every resample anew.
MAX_POLE_RESAMPLES = 100_000_000


def check_table(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    """Raise if a table is too large. The counts may be of what was read so far."""
    for count, what, most, remedy in (
        (rows, "rows", MAX_ROWS, "Filter it to the poles"),
        (columns, "columns", MAX_COLUMNS, "Keep one pole in each row"),
        (cells or rows * columns, "cells", MAX_CELLS, "Delete the columns that are not needed"),
    ):
        if count > most:
            raise InputError(
                f"The table has at least {count:,} {what}, and the limit is {most:,}. {remedy}."
            )


def check_paths(poles: int, paths: int = 1) -> None:
    """Raise if there are too many poles or paths."""
    if poles > MAX_POLES:
        raise InputError(
            f"There are {poles:,} poles, and the limit is {MAX_POLES:,}. Average poles of like "
            "age, or fit fewer groups or a shorter span of time."
        )
    if paths > MAX_PATHS:
        raise InputError(
            f"The table has {paths:,} groups, and the limit is {MAX_PATHS:,}. Choose another "
            "GROUP_FIELD, or filter the table."
        )


def check_resamples(resamples: int, paths: int, refitted_poles: int) -> None:
    """Raise if a run asks for too many resamples in all."""
    for count, what, most in (
        (paths, "groups", MAX_PATH_RESAMPLES),
        (refitted_poles, "poles fitted by circles", MAX_POLE_RESAMPLES),
    ):
        if count * resamples > most:
            raise InputError(
                f"{resamples:,} resamples of {count:,} {what} make {count * resamples:,}, and the "
                f"limit is {most:,}. Lower BOOTSTRAP to {most // count:,}."
            )
