"""Geometry on the unit sphere.

Points are unit vectors in the last axis of an array, with z to the north pole and x to longitude
zero. Angles are radians, except longitudes and latitudes, which are degrees.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

EARTH_RADIUS_KM = 6371.0


def to_vectors(lon: ArrayLike, lat: ArrayLike) -> Array:
    """Return the unit vectors of longitudes and latitudes in degrees.

    Examples
    --------
    >>> to_vectors(90, 0).round(9)
    array([0., 1., 0.])
    """
    lon, lat = np.broadcast_arrays(np.radians(lon), np.radians(lat))
    radius = np.cos(lat)
    return np.stack([radius * np.cos(lon), radius * np.sin(lon), np.sin(lat)], axis=-1)


def to_lonlat(vectors: Array) -> tuple[Array, Array]:
    """Return the longitudes (-180 to 180) and latitudes of vectors, in degrees."""
    x, y, z = _components(vectors)
    return np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(z, np.hypot(x, y)))


def normalize(vectors: Array) -> Array:
    """Scale vectors to unit length. Zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-300)[..., None]


def angle_between(a: Array, b: Array) -> Array:
    """Return the angles between vectors, accurate near 0 and near pi too."""
    # np.cross takes several times as long on short arrays, of which a run has thousands.
    (x, y, z), (u, v, w) = _components(a), _components(b)
    sine = np.sqrt((y * w - z * v) ** 2 + (z * u - x * w) ** 2 + (x * v - y * u) ** 2)
    return np.arctan2(sine, x * u + y * v + z * w)


def _components(vectors: ArrayLike) -> tuple[Array, Array, Array]:
    array = np.asarray(vectors)
    return array[..., 0], array[..., 1], array[..., 2]


def tangent_basis(points: Array) -> tuple[Array, Array]:
    """Return the unit vectors east and north of points; at a pole, those of its longitude."""
    x, y, z = points[..., 0], points[..., 1], points[..., 2]
    lon = np.arctan2(y, x)
    sine, cosine = np.sin(lon), np.cos(lon)
    east, north = np.zeros((2, *points.shape), lon.dtype)
    east[..., 0], east[..., 1] = -sine, cosine
    north[..., 0], north[..., 1], north[..., 2] = -z * cosine, -z * sine, x * cosine + y * sine
    return east, north


def random_points(rng: np.random.Generator, count: int) -> Array:
    """Draw points uniformly on the sphere."""
    return normalize(rng.normal(size=(count, 3)))


def interpolate(a: Array, b: Array, fraction: ArrayLike) -> Array:
    """Return the points a fraction of the way from ``a`` to ``b`` along great circles."""
    turns = angle_between(a, b)[..., None] / np.pi
    t = np.asarray(fraction)[..., None]
    return normalize((1 - t) * np.sinc((1 - t) * turns) * a + t * np.sinc(t * turns) * b)


def enumerate_pieces(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For things cut into ``counts`` pieces, return each piece's thing and its number in it."""
    thing = np.repeat(np.arange(len(counts)), counts)
    return thing, np.arange(len(thing)) - (np.cumsum(counts) - counts)[thing]


def subdivide(starts: Array, ends: Array, step: float | Array) -> tuple[Array, NDArray[np.intp]]:
    """Cut great-circle arcs into equal pieces no longer than ``step``.

    Returns the first point of every piece, and the index of the arc that it is on.
    """
    # Rounding must not decide the count for an arc of a whole number of steps.
    counts = np.maximum(np.ceil(angle_between(starts, ends) / step - 1e-6), 1).astype(np.intp)
    arc, piece = enumerate_pieces(counts)
    if len(arc) == len(counts):
        return normalize(starts), arc
    return interpolate(starts[arc], ends[arc], piece / counts[arc]), arc


def short_arcs(arcs: Array, step: float) -> tuple[Array, NDArray[np.intp]]:
    """As ``subdivide``, but the arcs and their pieces are pairs of ends, shape (n, 2, 3)."""
    starts, source = subdivide(arcs[:, 0], arcs[:, 1], step)
    is_last = np.diff(source, append=-1) != 0
    ends = np.where(is_last[:, None], arcs[source, 1], np.roll(starts, -1, axis=0))
    return np.stack([starts, ends], axis=1), source


def densify(line: Array, step: float | Array) -> Array:
    """Add vertices along great circles until none are more than ``step`` apart."""
    return np.vstack([subdivide(line[:-1], line[1:], step)[0], line[-1:]])


def line_length(line: Array) -> float:
    """Return the length of a line of great-circle arcs, in radians."""
    return float(angle_between(line[:-1], line[1:]).sum())
