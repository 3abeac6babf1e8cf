"""Lines on the sphere as longitude-latitude geometries that draw correctly in any view."""

import numpy as np
import shapely

from .sphere import Array, angle_between, densify, normalize, to_lonlat

MAX_STEP = np.radians(0.5)
MAX_LONGITUDE_STEP = 2.0
_SHORTEST_STEP = 1e-8


def longitude_steps(lon: Array) -> Array:
    """Return the differences of successive longitudes, each the short way round."""
    return (np.diff(lon) + 180) % 360 - 180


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
