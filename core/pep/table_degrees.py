"""Coordinates that a heading or other columns complete: with south or west, or with minutes."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..sphere import Array
from .table import Table
from .table_cells import DEGREE
from .table_names import has_any

_SIDES_HEADING = re.compile(
    r"|dir|n(or)?s|sn|e(or)?w|we|.*hem.*|p?(lat|lon).*(dir|ref|side|ns|ew).*"
)
_MINUTES = (r"((lat|lon).*)?min(ute)?s?",)
#: Where a column of sides may stand, counted from its coordinate's.
_BESIDE = (1, -1, 2)


@dataclass(frozen=True)
class Axis:
    """The names of a coordinate's two sides."""

    positive: str
    negative: str

    def is_named(self, heading: str) -> bool:
        """Tell whether a heading gives the negative side, and only that, as its unit.

        Examples
        --------
        >>> [LATITUDE.is_named(x) for x in ("Lat (°S)", "Lat_S", "Lat (N/S)", "Lat (South Pole)")]
        [True, True, False, False]
        """
        side, other = (f"(?:{word[0]}|{word})" for word in (self.negative, self.positive))
        forms = (
            rf"(?:{DEGREE} ?|deg[a-z]*[ _.]+){side}(?![a-z])",
            rf"(?-i:(?:deg|\bo|[Ll]at|[Ll]on)(?=[A-Z])){side}(?![a-z])",
            rf"^{side}[ _.]+lon|^{self.negative}[ _.]+lat",
            rf"[(\[] ?{side} ?[)\]]",
            rf"(?:lat|long?|itude)[ _.,(]+{side}[\W_]*(?:deg[a-z]*[\W_]*)?$",
        )
        has_both = re.search(rf"(?<![a-z]){other}(?![a-z])", heading, re.IGNORECASE)
        return not has_both and bool(re.search("|".join(forms), heading, re.IGNORECASE))

    def read(self, table: Table, column: int, partner: int) -> tuple[Array, int | None]:
        """Return a column's signed degrees, and the column that negated any of them."""
        degrees = _with_minutes(table, column)
        # A letter that the other coordinate has too stands for something else, such as the site.
        if self.is_named(table.names[column]) and not self.is_named(table.names[partner]):
            is_bare = np.array([not text.endswith((*"NSEW",)) for text in table.texts(column)])
            # If most are negative, they have been given their signs already.
            is_due = np.nansum(np.sign(degrees[is_bare])) > 0
            return (np.where(is_bare, -degrees, degrees), column) if is_due else (degrees, None)
        for at in (column + step for step in _BESIDE if not (degrees < 0).any()):
            if (is_negative := self._negatives(table, at, np.isfinite(degrees))).any():
                return np.where(is_negative, -degrees, degrees), at
        return degrees, None

    def _negatives(self, table: Table, column: int, rows: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Tell which rows a column puts on the negative side: none, unless it is one of sides."""
        if not 0 <= column < len(table.names):
            return rows & False
        if not _SIDES_HEADING.fullmatch(re.sub("[^a-z]", "", table.names[column].lower())):
            return rows & False
        words = np.array([text.strip("° ").lower() for text in table.texts(column)])
        is_negative = np.isin(words, [self.negative, self.negative[0]])
        is_side = is_negative | np.isin(words, [self.positive, self.positive[0], ""])
        return is_negative & is_side[rows].all()


def _with_minutes(table: Table, column: int) -> Array:
    """Return a column's degrees, with the minutes of the next one if it holds those."""
    degrees = table.numbers(column)
    following = table.names[column + 1 : column + 3]
    is_minutes = has_any(following[:1], _MINUTES) and not has_any(following, [".*max.*"])
    if not is_minutes or (degrees % 1 > 0).any():
        return degrees
    minutes = np.nan_to_num(table.numbers(column + 1))
    are_minutes = ((minutes >= 0) & (minutes < 60)).all()
    return degrees + are_minutes * np.copysign(minutes / 60, degrees)


LATITUDE, LONGITUDE = Axis("north", "south"), Axis("east", "west")
