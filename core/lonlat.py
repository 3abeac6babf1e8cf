"""Lines on the sphere as longitude-latitude geometries that draw correctly in any view."""

import numpy as np
import shapely

from .sphere import Array, angle_between, densify, normalize, to_lonlat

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
    line = densify(line, MAX_STEP)
    while True:
        wide = np.flatnonzero(np.abs(longitude_steps(to_lonlat(line)[0])) > MAX_LONGITUDE_STEP)
        if len(wide):
            wide = wide[angle_between(line[wide], line[wide + 1]) > _SHORTEST_STEP]
        if not len(wide):
            return line
        line = np.insert(line, wide + 1, normalize(line[wide] + line[wide + 1]), axis=0)


def line_geometry(line: Array) -> shapely.MultiLineString:
    """Return a line of unit vectors in EPSG:4326, densified and cut at the antimeridian.

    Examples
    --------
    >>> from plate_tools.core.sphere import to_vectors
    >>> parts = line_geometry(to_vectors([170, -170], [0, 0])).geoms
    >>> [(round(part.coords[0][0]), round(part.coords[-1][0])) for part in parts]
    [(170, 180), (-180, -170)]
    """
    lon, lat = to_lonlat(densify_for_map(line))
    parts = np.split(np.column_stack([lon, lat]), np.flatnonzero(np.abs(np.diff(lon)) > 180) + 1)
    for k in range(len(parts) - 1):
        (lon0, lat0), (lon1, lat1) = parts[k][-1], parts[k + 1][0]
        edge = np.copysign(180, lon0)
        span = lon1 + 2 * edge - lon0
        crossing = lat0 + (lat1 - lat0) * ((edge - lon0) / span if span else 0)
        parts[k] = np.vstack([parts[k], [edge, crossing]])
        parts[k + 1] = np.vstack([[-edge, crossing], parts[k + 1]])
    drawn = [part for part in parts if np.ptp(part, axis=0).any()]
    return shapely.multilinestrings([shapely.linestrings(part) for part in drawn or parts[:1]])
