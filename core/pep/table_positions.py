"""Finding which columns of a table hold the poles, and not the sampling sites."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from typing import cast

import numpy as np

from ..errors import InputError
from ..sphere import Array, angle_between, to_vectors
from . import table_names as names
from .table import Table
from .table_degrees import LATITUDE, LONGITUDE

_POLE = re.compile(
    r"(mean|average|north|south|[ns]|pala?eo(mag(netic)?)?|pmag)?(pole|p|pp|apwp?)(mean)?"
)
_SITE = re.compile(r"[sg]|.*(site|sampl|station|study|outcrop).*|(loc|geo|average).*|.*loc.*")
_NO_POSITION = re.compile(r"pala?eo|d|e|ep|.*(min|max|err|sig|std|unc|euler|ref).*")
_SAME_PLACE = np.radians(0.1)


class Role(IntEnum):
    """What the names of a pair of coordinates say that it is, the likeliest pole first."""

    POLE = 0
    VGP = 1
    POLE_VARIANT = 2
    PLAIN = 3
    OTHER = 4
    SITE = 5


@dataclass(frozen=True)
class Pair:
    """A latitude column and its longitude column."""

    lat: int
    lon: int
    role: Role = Role.OTHER


def find_position(table: Table, lat: int | None, lon: int | None) -> Pair | None:
    """Return the columns of the poles, or None if the table's points are the poles.

    ``lat`` and ``lon`` are the columns that the user chose, if any.
    """
    pairs = coordinate_pairs(table)
    if lat is not None or lon is not None:
        return _complete(pairs, lat, lon)
    best = [pair for pair in pairs if pair.role == pairs[0].role]
    if table.points is not None:
        if not (best and best[0].role < Role.PLAIN) and not _are_sites(table, pairs, table.points):
            return None
        best = [pair for pair in best if _lies_at(table, pair, table.points)][:1] or best
    if len(best) == 1 and best[0].role < Role.PLAIN:
        return best[0]
    if len(best) == 1 and (unpaired := _unpaired_poles(table)):
        raise InputError(
            f"The poles may be in {' and '.join(unpaired)}, and not in "
            f"'{table.label(best[0].lat)}' and '{table.label(best[0].lon)}'. Set LAT_FIELD and "
            "LON_FIELD."
        )
    if len(best) == 1 and not _are_sites(table, pairs, lonlat(table, best[0])):
        return best[0]
    raise _no_single_pair(table, best)


def coordinate_pairs(table: Table) -> list[Pair]:
    """Return the pairs of latitude and longitude columns, the likeliest to be poles first."""
    found: dict[tuple[str, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for column, name in enumerate(table.names):
        for side in (0, 1):
            if words := names.qualifier(name, latitude=side == 0):
                found[words][side].append(column)
    pairs = [
        Pair(lat, lon, _role(*words))
        for words, columns in found.items()
        if not _NO_POSITION.fullmatch("".join(words))
        for lat, lon in zip(*columns, strict=False)
        if table.has_numbers(lat) and table.has_numbers(lon)
    ]
    return sorted(pairs, key=lambda pair: (pair.role, pair.lat))


def lonlat(table: Table, pair: Pair | None) -> Array:
    """Return the degrees east and north of each row, shape (n, 2); NaN where there are none."""
    if pair is None:
        return cast(Array, table.points)
    return np.column_stack([degrees for degrees, _ in signed(table, pair)])


def signed(table: Table, pair: Pair) -> list[tuple[Array, int | None]]:
    """Return the longitudes and the latitudes, each with the column that made any negative."""
    return [LONGITUDE.read(table, pair.lon, pair.lat), LATITUDE.read(table, pair.lat, pair.lon)]


def has_directions(table: Table) -> bool:
    """Tell whether the table gives magnetic directions, and so has sampling sites."""
    return all(names.has_any(table.names, r) for r in (names.DECLINATION, names.INCLINATION))


def _unpaired_poles(table: Table) -> list[str]:
    """Return the quoted headings that look like those of poles, in a table with no such pair."""
    named, bare = (
        list(filter(table.has_numbers, names.matching(table.names, pattern)))
        for pattern in (r"(pole|vgp|p)(lat(itude)?|lon(g|gitude)?)", r"pole|vgp|p")
    )
    return [f"'{table.label(k)}'" for k in named or bare * (len(bare) == 2)]


def _role(before: str, after: str) -> Role:
    whole = before + after
    if _POLE.fullmatch(whole):
        return Role.POLE
    if whole == "vgp":
        return Role.VGP
    if _POLE.fullmatch(before) or re.search("pole|vgp", whole):
        return Role.POLE_VARIANT
    if _SITE.fullmatch(whole):
        return Role.SITE
    return Role.OTHER if whole else Role.PLAIN


def _complete(pairs: list[Pair], lat: int | None, lon: int | None) -> Pair:
    """Return the user's columns, with the partner of one that came alone."""
    for pair in pairs:
        if lat in (None, pair.lat) and lon in (None, pair.lon):
            return pair
    if lat is None or lon is None:
        given, missing = ("LON_FIELD", "LAT_FIELD") if lat is None else ("LAT_FIELD", "LON_FIELD")
        raise InputError(f"{given} is set, but no column's name pairs with it. Set {missing} too.")
    if lat == lon:
        raise InputError("LAT_FIELD and LON_FIELD name the same column. Choose two columns.")
    return Pair(lat, lon)


def _lies_at(table: Table, pair: Pair, places: Array) -> bool:
    """Tell whether most rows have a pair's coordinates at these places."""
    angles = angle_between(to_vectors(*lonlat(table, pair).T), to_vectors(*places.T))
    return bool(np.sum(angles < _SAME_PLACE) > np.isfinite(angles).sum() / 2)


def _are_sites(table: Table, pairs: list[Pair], places: Array) -> bool:
    """Tell whether places are sampling sites. Those of a hotspot track are the track itself."""
    sites = [pair for pair in pairs if pair.role == Role.SITE]
    if not has_directions(table) and names.has_any(table.names, [names.HOTSPOT]):
        return False
    at_sites = any(_lies_at(table, pair, places) for pair in sites)
    return at_sites or (has_directions(table) and not sites)


def _no_single_pair(table: Table, pairs: list[Pair]) -> InputError:
    if len(pairs) > 1 and pairs[0].role != Role.SITE:
        choices = "".join(f"\n  {_choice(table, pair)}" for pair in pairs)
        return InputError(
            f"The table has {len(pairs)} pairs of coordinates that could be the poles. "
            f"Choose one:{choices}"
        )
    if not pairs and table.points is None:
        cause = table.no_points
    else:
        clue = "magnetic directions" if has_directions(table) else "column names"
        cause = f"The table's {clue} show that its positions are sampling sites"
    return InputError(
        f"{cause}, and no columns of numbers have the usual names of poles, such as plat and plon. "
        f"Set LAT_FIELD and LON_FIELD. The columns are: {table.listing()}."
    )


def _choice(table: Table, pair: Pair) -> str:
    lat, lon = table.field_name(pair.lat), table.field_name(pair.lon)
    heading = "" if lat == table.label(pair.lat) else f" ({table.label(pair.lat)})"
    return f"LAT_FIELD={lat}{heading} and LON_FIELD={lon}"
