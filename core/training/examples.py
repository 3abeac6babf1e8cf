"""Training examples, cut on the fly. The published worlds are few, so no two cuts are alike."""

from collections.abc import Sequence

import numpy as np

from ..inpaint.architecture import Architecture
from ..inpaint.boundaries import OTHER, Boundaries, Kinds
from ..inpaint.raster import Image, describe, draw, encode, render
from ..inpaint.window import Window
from ..sphere import Array, normalize, random_points
from .gap_shapes import random_gap

#: The chance that a user has no layer of ridges, of trenches, and of other boundaries.
_WITHHELD = np.array([0.02, 0.02, 0.15])


class Examples:
    """An endless source of (input, facts, target) from the boundaries of many worlds."""

    def __init__(
        self,
        worlds: Sequence[Boundaries],
        architecture: Architecture,
        rng: np.random.Generator,
        gaps: int,
    ) -> None:
        self._worlds = worlds
        self._architecture = architecture
        self._gaps = [random_gap(rng, architecture.size) for _ in range(gaps)]

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Image, Image, Image]:
        """Return inputs, their descriptions, and targets."""
        inputs, facts, targets = zip(*(self._example(rng) for _ in range(count)), strict=True)
        return np.stack(inputs), np.stack(facts), np.stack(targets)

    def _example(self, rng: np.random.Generator) -> tuple[Image, Image, Image]:
        size = self._architecture.size
        world = self._worlds[int(rng.integers(len(self._worlds)))]
        radius = _random_radius(rng)
        cell = self._architecture.cell_for(radius)
        # The world is shrunk or enlarged unannounced, so that no one density of plates is learnt.
        zoom = np.exp(rng.normal(0.12, 0.2)) if radius < 1.2 else 1
        centre = _random_centre(rng, world, radius)
        window = Window.about(centre, cell * zoom, size, rng.uniform(0, 2 * np.pi))
        segments, kinds = window.segments(world)
        segments = _warp(rng, segments if rng.random() < 0.5 else segments[..., ::-1], size)
        kinds = _relabel(rng, segments, kinds)
        given = rng.random(3) >= _WITHHELD
        shown = given[kinds] & (np.abs(segments[:, 0] - size / 2) < size / 2 + 5).all(axis=1)
        segments, kinds = segments[shown], kinds[shown]
        gap = self._gaps[rng.integers(len(self._gaps))]
        image = encode(draw(segments, kinds, size), gap)
        return image, describe(cell, given), render(segments, kinds, size)


def _random_radius(rng: np.random.Generator) -> float:
    """Draw a gap's radius in radians: mostly an ocean basin's, sometimes anything."""
    if rng.random() < 0.2:
        return float(np.exp(rng.uniform(np.log(0.08), np.log(2.3))))
    return float(np.exp(rng.normal(np.log(0.64), 0.22)))


def _random_centre(rng: np.random.Generator, world: Boundaries, radius: float) -> Array:
    """Draw a point anywhere, or one near a boundary."""
    if rng.random() < 0.25:
        return random_points(rng, 1)[0]
    return normalize(world.arcs[rng.integers(len(world.arcs)), 0] + rng.normal(0, radius / 3, 3))


def _warp(rng: np.random.Generator, segments: Array, size: int) -> Array:
    """Bend the plane smoothly at several wavelengths."""
    wavelengths = size * np.array([1.5, 1.2, 0.9, 0.6, 0.45, 0.3, 0.2, 0.14])
    directions = rng.uniform(0, 2 * np.pi, len(wavelengths))
    waves = 2 * np.pi / wavelengths * np.array([np.cos(directions), np.sin(directions)])
    amplitudes = rng.normal(0, rng.uniform(0.008, 0.026), (len(wavelengths), 2))
    phases = segments.reshape(-1, 2) @ waves + rng.uniform(0, 2 * np.pi, len(wavelengths))
    shifts = np.sin(phases.astype(np.float32)) @ (amplitudes * wavelengths[:, None])
    return segments + shifts.reshape(segments.shape)


def _relabel(rng: np.random.Generator, segments: Array, kinds: Kinds) -> Kinds:
    """Sometimes call short stretches 'other', as maps do that list each transform fault."""
    if rng.random() > 0.2:
        return kinds
    pattern = np.sin(segments[:, 0] @ rng.normal(0, 0.6, (2, 4))).sum(axis=1)
    return np.where(pattern > rng.uniform(1.3, 2.5), OTHER, kinds).astype(np.uint8)
