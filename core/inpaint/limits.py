"""Defaults and limits of inpainting. QGIS reads them at start-up, so nothing heavy is imported."""

from ..errors import InputError

DEFAULT_SAMPLES = 8
DEFAULT_SEED = 0
MAX_SAMPLES = 1000
MAX_GAPS = 1000
#: Gaps times samples. Their lines are all held until the outputs are written.
MAX_COMPLETIONS = 20_000
#: In one layer, and in all known lines once they have a vertex in every degree.
MAX_VERTICES = 5_000_000
#: In a layer of gaps or continents. Polygons that touch are one gap, so there may be many more.
MAX_POLYGONS = 50_000
MAX_MODEL_MB = 500
MAX_HEADER_MB = 8


def check_completions(gaps: int, samples: int) -> None:
    """Raise if a run asks for too many completions in all."""
    if gaps * samples > MAX_COMPLETIONS:
        raise InputError(
            f"{samples:,} SAMPLES for each of {gaps:,} gaps make {gaps * samples:,} completions, "
            f"and the limit is {MAX_COMPLETIONS:,}. Lower SAMPLES to {MAX_COMPLETIONS // gaps:,}, "
            "or select fewer gaps."
        )


def check_vertices(count: int, subject: str) -> None:
    """Raise if there are too many vertices. The count may be of those that were read so far."""
    if count > MAX_VERTICES:
        raise InputError(
            f"{subject} has at least {count:,} vertices, and the limit is {MAX_VERTICES:,}. Filter "
            "it to one age, or thin it with Simplify: detail under a kilometre is never seen."
        )


def check_polygons(count: int, subject: str) -> None:
    """Raise if there are too many polygons. The count may be of those that were read so far."""
    if count > MAX_POLYGONS:
        raise InputError(
            f"{subject} has at least {count:,} polygons, and the limit is {MAX_POLYGONS:,}. Filter "
            "it, or merge them with Dissolve."
        )
