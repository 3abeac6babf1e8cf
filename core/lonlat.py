"""Lines on the sphere as longitude-latitude geometries that draw correctly in any view."""

import numpy as np
import shapely

from .sphere import Array, angle_between, normalize, subdivide, to_lonlat

MAX_STEP = np.radians(0.5)
MAX_LONGITUDE_STEP = 2.0
_SHORTEST_STEP = 1e-8
#: A cut may miss its meridian by this many degrees.
_SIDE = 0.002


def longitude_steps(lon: Array) -> Array:
    """Return the differences of successive longitudes, each the short way round."""
    return (np.diff(lon) + 180) % 360 - 180


def on_seam(ends: Array) -> np.ndarray:
    """Tell which segments run along both sides of a cut, as the outline of a cut polygon does.

    ``ends`` holds their longitudes and latitudes, shape (n, 2, 2).

    Examples
    --------
    >>> on_seam(np.array([[[180, 0], [180, 9]], [[-180, 9], [-180, 0]], [[180, 9], [180, 20]]]))
    array([ True,  True, False])
    >>> on_seam(np.array([[[180, -70], [0, -90]], [[0, -90], [-180, -70]]]))
    array([ True,  True])
    """
    is_seam, lon, lat = np.zeros(len(ends), bool), ends[..., 0], ends[..., 1]
    # Any longitude stands for a pole.
    lon = np.where(abs(lat) > 90 - _SIDE, lon[:, ::-1], lon)
    upright = np.flatnonzero(abs(lon[:, 0] - lon[:, 1]) < _SIDE)
    at = {x: upright[abs(lon[upright, 0] - x) < _SIDE] for x in (-180, 0, 180, 360)}
    # Halves that were moved together again meet in the middle of the map, and run opposite ways.
    is_northward = lat[at[180], 1] > lat[at[180], 0]
    rejoined = at[180][is_northward], at[180][~is_northward]
    for sides in ((at[-180], at[180]), (at[0], at[360]), rejoined):
        for own, other in (sides, sides[::-1]):
            middles, (lows, highs) = lat[own].mean(axis=1), np.sort(np.sort(lat[other]).T)
            is_seam[own] |= lows.searchsorted(middles, "right") > highs.searchsorted(middles)
    return is_seam


def densify_for_map(line: Array) -> Array:
    """Add vertices until straight longitude-latitude steps follow the line, near the poles too."""
    return _densified(line, np.zeros(len(line), int))[0]


def _densified(points: Array, line: np.ndarray) -> tuple[Array, np.ndarray]:
    starts, arc = subdivide(points[:-1], points[1:], np.where(np.diff(line), np.inf, MAX_STEP))
    points, line = np.vstack([starts, points[-1:]]), np.append(line[arc], line[-1:])
    while True:
        is_wide = np.abs(longitude_steps(to_lonlat(points)[0])) > MAX_LONGITUDE_STEP
        wide = np.flatnonzero(is_wide & (np.diff(line) == 0))
        if len(wide):
            wide = wide[angle_between(points[wide], points[wide + 1]) > _SHORTEST_STEP]
        if not len(wide):
            return points, line
        points = np.insert(points, wide + 1, normalize(points[wide] + points[wide + 1]), axis=0)
        line = np.insert(line, wide + 1, line[wide])


def line_geometry(line: Array) -> shapely.MultiLineString:
    """Return a line of unit vectors in EPSG:4326, densified and cut at the antimeridian.

    Examples
    --------
    >>> from plate_tools.core.sphere import to_vectors
    >>> parts = line_geometry(to_vectors([170, -170], [0, 0])).geoms
    >>> [(round(part.coords[0][0]), round(part.coords[-1][0])) for part in parts]
    [(170, 180), (-180, -170)]
    """
    parts, _ = line_parts(line, np.zeros(len(line), int))
    drawn = parts[shapely.length(parts) > 0]
    return shapely.multilinestrings(drawn if len(drawn) else parts[:1])


def line_parts(points: Array, line: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Put many lines on the map at once. ``line`` holds the number of each point's line.

    Returns the parts of ``line_geometry``, with any that have no length, and the line of each.
    """
    points, line = _densified(points, line)
    lon, lat = to_lonlat(points)
    is_first = np.append(True, np.diff(line) != 0)
    after = np.flatnonzero((np.abs(np.diff(lon)) > 180) & ~is_first[1:]) + 1
    lonlat = np.column_stack([lon, lat])
    if len(after):
        edge = np.copysign(180, lon[after - 1])
        span = lon[after] + 2 * edge - lon[after - 1]
        share = (edge - lon[after - 1]) / np.where(span, span, np.inf)
        crossing = lat[after - 1] + (lat[after] - lat[after - 1]) * share
        sides, at = np.column_stack([edge, crossing, -edge, crossing]), after.repeat(2)
        lonlat, line = np.insert(lonlat, at, sides.reshape(-1, 2), 0), np.insert(line, at, line[at])
        is_first = np.insert(is_first, at, [False, True] * len(after))
    return shapely.linestrings(lonlat, indices=is_first.cumsum() - 1), line[is_first]
