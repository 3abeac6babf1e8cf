"""What today's maps show and deep-time models lack: steps, arcs, back-arcs and small plates."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...inpaint.boundaries import OTHER, RIDGE, TRENCH
from ...sphere import Array, normalize, tangent_basis, to_lonlat, to_vectors
from ..snapshots import Snapshot
from .stretches import KM, STEP, Stretch, assemble, cut_by_kind, leftward, resampled, stretches_of

#: The most small plates that a world gets. Bird (2003) counts 38 beside 14 large ones.
_SMALL_PLATES = 44
#: A new boundary keeps this far from the old ones, except at its ends.
_CLEARANCE = 75 * KM
#: How likely a small plate is to form at a ridge, a trench, another boundary or a small plate.
_BREAKS_AT, _CLUSTERING = np.array([0.12, 1, 0.6]), 1.4


def embellish(snapshot: Snapshot, rng: np.random.Generator) -> Snapshot:
    """Return a plate model's world with synthetic detail. One with its own divergence is kept."""
    if snapshot.divergence is not None or not len(snapshot.boundaries.arcs):
        return snapshot
    stretches = [_roughened(rng, stretch) for stretch in stretches_of(snapshot)]
    boundaries, rates = assemble(fragment(rng, stretches, rng.uniform(0.25, 1)))
    return replace(snapshot, boundaries=boundaries, rates=rates)


def stepped(rng: np.random.Generator, ridge: Stretch, pole: Array) -> Stretch:
    """Turn a ridge into segments that point at its Euler pole, joined by transform faults."""
    gaps = np.ceil(rng.lognormal(np.log(4), 0.8, len(ridge.points))).astype(int).cumsum()
    knots = ridge.points[[0, *gaps[gaps < len(ridge.points) - 1], -1]]
    frame = np.array([*tangent_basis(pole), pole])
    lon, lat = to_lonlat(knots @ frame.T)
    if np.abs(lat).max() > 80:
        return ridge
    lon = np.unwrap(lon, period=360)
    middles = (lon[:-1] + lon[1:]) / 2 + rng.normal(0, rng.uniform(0.2, 0.9), len(lon) - 1)
    corners = to_vectors([lon[0], *np.repeat(middles, 2), lon[-1]], np.repeat(lat, 2))
    return ridge.along(corners @ frame)


def arcuate(rng: np.random.Generator, trench: Stretch, depth: float = 1) -> Stretch:
    """Turn a trench into a festoon of arcs that bulge towards the sinking plate."""
    count = len(trench.points)
    spans = rng.uniform(0.5, 1.5, max(round(count * STEP / (rng.uniform(1500, 4200) * KM)), 1))
    cusps = np.append(0, spans.cumsum()) / spans.sum()
    arc, within = np.divmod(np.interp(np.linspace(0, 1, count), cusps, range(len(cusps))), 1)
    heights = np.diff(cusps) * count * STEP * depth * rng.uniform(0.02, 0.26, len(spans))
    bulge = np.append(heights, 0)[arc.astype(int)] * 4 * within * (1 - within)
    bulge -= 0.5 * bulge.mean() * np.sin(np.linspace(0, np.pi, count))
    return trench.along(trench.points - bulge[:, None] * leftward(trench.points))


def fragment(rng: np.random.Generator, stretches: list[Stretch], detail: float) -> list[Stretch]:
    """Split small plates off, mostly behind trenches and in clusters; ``detail`` is 0 to 1."""
    network = _Network(stretches, rng)
    wanted = len(stretches) + round(_SMALL_PLATES * detail)
    for _ in range(5 * _SMALL_PLATES):
        if len(network.stretches) >= wanted:
            break
        network.split(rng)
    return [
        piece
        for stretch in network.stretches
        for piece in (_patchy(rng, stretch) if rng.random() < detail else [stretch])
    ]


class _Network:
    """Stretches with all their points, and how likely a small plate is to form at each point."""

    def __init__(self, stretches: Sequence[Stretch], rng: np.random.Generator) -> None:
        self.stretches = list(stretches)
        counts = [len(stretch.points) for stretch in stretches]
        self._points = np.vstack([stretch.points for stretch in stretches])
        self._owners = np.repeat(np.arange(len(counts)), counts)
        weakness = _BREAKS_AT[[s.kind for s in stretches]] * rng.lognormal(0, 0.7, len(counts))
        self._weakness = weakness[self._owners]

    def split(self, rng: np.random.Generator) -> None:
        """Add a boundary between two points of the network, unless it would cross another."""
        totals = self._weakness.cumsum()
        start = int(np.searchsorted(totals, rng.random() * totals[-1]))
        owner = self._owners[start]
        host, first = self.stretches[owner], start - int(np.searchsorted(self._owners, owner))
        is_back_arc = host.kind == TRENCH and rng.random() < 0.5
        new = _back_arc(rng, host, first) if is_back_arc else self._shortcut(rng, start)
        if new is None or len(new.points) < 6:
            return
        if (new.points[2:-2] @ self._points.T).max() < np.cos(_CLEARANCE):
            count = len(new.points)
            self._points = np.vstack([self._points, new.points])
            self._owners = np.append(self._owners, [len(self.stretches)] * count)
            self._weakness = np.append(self._weakness, [_CLUSTERING] * count)
            self.stretches.append(new)

    def _shortcut(self, rng: np.random.Generator, start: int) -> Stretch | None:
        """Return a bowed boundary from a point to one on another stretch."""
        reach = rng.lognormal(np.log(1750), 0.5) * KM
        cosines = self._points @ self._points[start]
        suits = (cosines > np.cos(reach)) & (cosines < np.cos(0.6 * reach))
        ends = np.flatnonzero(suits & (self._owners != self._owners[start]))
        if not len(ends):
            return None
        chord = resampled(self._points[[start, ends[rng.integers(len(ends))]]])
        kind = int(rng.choice([RIDGE, TRENCH, OTHER], p=[0.38, 0.27, 0.35]))
        return _bowed(rng, kind, chord, -rng.uniform(0, 0.3) * reach)


def _back_arc(rng: np.random.Generator, trench: Stretch, middle: int) -> Stretch | None:
    """Return a spreading centre, a fault or a facing trench behind a part of a trench."""
    half = int(rng.uniform(500, 1700) * KM / STEP)
    arc = trench.points[max(middle - half, 0) : middle + half]
    if len(arc) < 8:
        return None
    base = (arc + normalize(np.linspace(arc[0], arc[-1], len(arc)))) / 2
    kind = int(rng.choice([RIDGE, TRENCH, OTHER], p=[0.58, 0.1, 0.32]))
    return _bowed(rng, kind, normalize(base), rng.uniform(230, 800) * KM, bluntness=0.45)


def _bowed(
    rng: np.random.Generator, kind: int, base: Array, height: float, bluntness: float = 1
) -> Stretch:
    """Return a boundary that leaves a line to its left by ``height``, a little crookedly."""
    turns = np.linspace(0, np.pi, len(base))
    crooks = np.sin(np.outer(turns, [2, 3, 5])) @ rng.normal(
        0, np.array([3, 2, 1.3]) * KM * len(base)
    )
    offsets = height * np.abs(np.sin(turns).round(9)) ** bluntness + crooks
    rate = rng.uniform(5, 70) * (1, -1, 0)[kind]
    return Stretch(kind, resampled(base + offsets[:, None] * leftward(base)), rate)


def _roughened(rng: np.random.Generator, stretch: Stretch) -> Stretch:
    """Give arcs to a trench, or steps to a smooth ridge, guessing its direction of spreading."""
    points = stretch.points
    if stretch.kind == OTHER or len(points) < 8:
        return stretch
    if stretch.kind == TRENCH:
        return arcuate(rng, stretch, depth=0.5)
    headings = normalize(np.diff(points, axis=0))
    if np.median(np.sum(headings[:-1] * headings[1:], axis=1)) < 0.98:
        return stretch
    return stepped(
        rng, stretch, normalize(normalize(points[-1] - points[0]) + rng.normal(0, 0.4, 3))
    )


def _patchy(rng: np.random.Generator, stretch: Stretch) -> list[Stretch]:
    """Let a slow boundary open in places and slide in others, as one mapped step by step does."""
    count = len(stretch.points) - 1
    if stretch.kind == TRENCH or (stretch.kind == RIDGE and count * STEP > 2500 * KM):
        return [stretch]
    patches = np.cumsum(rng.random(count) < rng.uniform(0.1, 0.4))
    opens = rng.random(count + 1)[patches] < (0.8 if stretch.kind == RIDGE else rng.uniform(0, 0.6))
    kinds = np.where(opens, RIDGE, OTHER).astype(np.uint8)
    return cut_by_kind(stretch.points, kinds, np.full(count, abs(stretch.rate)))
