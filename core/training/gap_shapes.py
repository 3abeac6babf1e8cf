"""Random gaps to train on: free shapes, and those that follow plates, coasts or lines.

A gap is a mask with ``_FINE`` pixels along the side of a cell, so that it can part lines in one.
"""

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from ..inpaint.architecture import GAP_SHARE
from ..inpaint.boundaries import Kinds
from ..inpaint.raster import Image, Mask, cover, crossed
from ..inpaint.window import cell_centres
from ..sphere import Array
from .corridors import random_corridor
from .hiding import Hiding

_FINE = 2
#: A line is told from the plates beside it at this distance, in cells.
_ASIDE = 0.8


def random_gap(rng: np.random.Generator, size: int) -> Mask:
    """Return a gap placed as at inference, sometimes with others beside it."""
    gap = _pixels(random_outline(rng, size), size)
    while rng.random() < 0.12:
        gap |= _pixels(_rings(rng, rng.uniform(2, size / 4), rng.uniform(0, size, 2)), size)
    return gap


def between_lines(
    rng: np.random.Generator, segments: Array, size: int, land: Image | None
) -> Hiding:
    """Return a gap of plates, oceanic ones if it can. Those that reach far out are cut."""
    plates, circle = _plates(segments, size), _circle(rng, size)
    shares = _means(plates, circle - (0 if land is None else rng.uniform(0, 1.5) * _refined(land)))
    is_lost = shares + rng.normal(0, 0.1, len(shares)) >= rng.uniform(0.15, 0.6)
    return _losing(rng, segments, plates, is_lost, circle)


def basin(rng: np.random.Generator, segments: Array, size: int) -> Hiding:
    """Return a gap of whole plates, which no line enters, or an empty one if none fits."""
    plates = _plates(segments, size)
    is_lost = _means(plates, _circle(rng, size)) > rng.uniform(0.8, 0.99)
    is_lost[[plates[0], plates[-1], plates[:, 0], plates[:, -1]]] = False
    return _losing(rng, segments, plates, is_lost, np.ones(plates.shape, bool))


def _plates(segments: Array, size: int) -> np.ndarray:
    """Number the pixels of each plate. Those of the lines between them are 0."""
    return ndimage.label(~crossed(_FINE * segments, _FINE * size))[0]


def _means(plates: np.ndarray, values: np.ndarray) -> Array:
    return np.bincount(plates.ravel(), values.ravel()) / np.bincount(plates.ravel()).clip(1)


def _losing(
    rng: np.random.Generator, segments: Array, plates: np.ndarray, is_lost: Mask, within: Mask
) -> Hiding:
    """Hide the boundaries between some plates. Those around them stay known."""
    walls = plates == 0
    kept = ~is_lost[plates] & ~walls
    # What is left of the walls belongs to the gap where it lies between two of its plates.
    inside = ndimage.binary_dilation(~kept & ~walls, iterations=2, mask=walls) & within
    steps = (segments[:, 1] - segments[:, 0])[:, ::-1] * (1, -1)
    aside = _ASIDE * steps / np.linalg.norm(steps, axis=1, keepdims=True).clip(1e-9)
    middles = segments.mean(axis=1)
    is_border = _at(kept, middles + aside) | _at(kept, middles - aside)
    # At a sharp corner, both points may land on the line itself.
    is_border |= ndimage.binary_closing(is_border, np.ones(5))
    # An edge may keep clear of the border, and the lines in that margin are seldom known.
    margin = int(rng.choice([0, 0, 0, 1, 2, 3]))
    gap = ndimage.binary_erosion(inside, iterations=margin) if margin else inside
    hidden = hidden_by(gap if rng.random() < 0.25 else inside, segments).hidden & ~is_border
    return Hiding(gap, hidden, is_border).without_stubs(segments)


def between_coasts(rng: np.random.Generator, land: Image) -> Mask:
    """Return the largest sea within a circle, less a margin along the coasts."""
    shore = ndimage.gaussian_filter(_refined(land), _FINE * rng.uniform(0.3, 1.5))
    seas = ndimage.label((shore < rng.uniform(0.03, 0.5)) & _circle(rng, len(land)))[0]
    return seas == 1 + np.bincount(seas.ravel(), minlength=2)[1:].argmax()


def along_lines(
    rng: np.random.Generator, segments: Array, kinds: Kinds, size: int, is_whole: bool = False
) -> Hiding:
    """Return a corridor, which may be narrower than a cell."""
    routes, half = random_corridor(rng, segments, kinds, size, is_whole)
    middle = KDTree(np.vstack(routes))

    def within(points: Array, reach: float) -> Mask:
        return middle.query(points, distance_upper_bound=reach)[0] < reach

    # A route is only true to about a cell, so a line would weave in and out of most narrow ones.
    hidden = within(segments.mean(axis=1), max(half, 1) if rng.random() < 0.75 else half)
    gap = within(cell_centres(size), half + 0.6) | crossed(segments[hidden], size)
    return Hiding(_refined(gap), hidden, np.zeros_like(hidden))


def hidden_by(gap: Mask, segments: Array) -> Hiding:
    """Hide the segments that have their middles in a gap."""
    # A line that grazes the pixels' stairs would go in and out at every step.
    smooth = ndimage.gaussian_filter(gap.astype(np.float32), 1.5, truncate=2)
    middles = _FINE * segments.mean(axis=1).T[::-1] - 0.5
    hidden = ndimage.map_coordinates(smooth, middles, order=1, mode="nearest") > 0.5
    return Hiding(gap, hidden, np.zeros_like(hidden))


def touched_by(gap: Mask) -> Mask:
    """Return the cells that hold any of a gap."""
    offsets = np.ndindex(_FINE, _FINE)
    return np.any([gap[row::_FINE, column::_FINE] for row, column in offsets], axis=0)


def random_outline(rng: np.random.Generator, size: int) -> list[Array]:
    """Return the unclosed outer ring of a gap in the middle of a window, and that of any hole."""
    # Gaps too small or too large for the range of cell sizes do not take the usual share.
    share = GAP_SHARE * (rng.uniform(0.1, 1.25) if rng.random() < 0.1 else 1)
    return _rings(rng, share * size / 2, np.full(2, size / 2))


def _at(pixels: Mask, points: Array) -> Mask:
    columns, rows = (_FINE * points).clip(0, len(pixels) - 1).astype(int).T
    return pixels[rows, columns]


def _refined(image: np.ndarray) -> np.ndarray:
    return image.repeat(_FINE, axis=0).repeat(_FINE, axis=1)


def _circle(rng: np.random.Generator, size: int) -> Mask:
    offsets = (np.arange(_FINE * size) + 0.5) / (_FINE * size) * 2 - 1
    return offsets[:, None] ** 2 + offsets**2 < (GAP_SHARE * rng.uniform(1, 1.12)) ** 2


def _pixels(rings: list[Array], size: int) -> Mask:
    edges = [np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in rings]
    return cover(_FINE * np.concatenate(edges), _FINE * size)


def _rings(rng: np.random.Generator, reach: float, centre: Array) -> list[Array]:
    """Return a rectangle or a blob, sometimes with a hole."""
    ring = _random_ring(rng) * (1, rng.uniform(0.2, 1) if rng.random() < 0.4 else 1)
    turn = rng.uniform(0, 2 * np.pi)
    ring = ring @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    ring -= _centroid(ring)
    ring *= reach / np.linalg.norm(ring, axis=1).max()
    hole = ring * rng.uniform(0.1, 0.4) + ring[rng.integers(len(ring))] * rng.random() / 2
    return [ring + centre, hole + centre][: 1 + (rng.random() < 0.1)]


def _random_ring(rng: np.random.Generator) -> Array:
    if rng.random() < 0.5:
        return np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    angles = np.linspace(0, 2 * np.pi, rng.choice([3, 5, 7, 40, 40]), endpoint=False)
    waves = np.arange(2, 6)[:, None]
    phases = rng.uniform(0, 2 * np.pi, waves.shape)
    radii = np.exp(rng.uniform(0, 0.7) * (np.cos(waves * angles + phases) / waves).sum(axis=0))
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _centroid(ring: Array) -> Array:
    following = np.roll(ring, -1, axis=0)
    areas = ring[:, 0] * following[:, 1] - ring[:, 1] * following[:, 0]
    return areas @ (ring + following) / (3 * areas.sum())
