"""The worlds that a run draws on: snapshots from prepared files, and endless synthetic ones."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .snapshots import SPLITS, Snapshot, read_snapshots
from .sources.details import embellish
from .sources.drifting import drifting_world
from .sources.earthlike import earthlike_world
from .sources.shapes import circle_world, ellipse_world
from .sources.voronoi import voronoi_world

ENDLESS: dict[str, Callable[[np.random.Generator], Snapshot]] = {
    "circles": circle_world,
    "ellipses": ellipse_world,
    "voronoi": voronoi_world,
    "earthlike": earthlike_world,
    "drifting": drifting_world,
}
#: So many made worlds of a source are in use at a time, and one is replaced every few steps.
_POOL, _STEPS_PER_WORLD = 128, 4
#: The worlds of a source in each batch, if batches share none.
_OWN = 2


class Worlds:
    """One split of some sources, each of which is drawn on equally often.

    Parameters
    ----------
    names
        Keys of ``ENDLESS``, and paths of prepared files. One that is named twice counts twice.
    embellish
        The share of stored worlds that get the small plates and steps which deep-time models lack.
    shared
        Whether batches share made worlds. Every worker must then make them all, so batches that
        will be shuffled together have a few of their own.
    """

    def __init__(
        self,
        names: Sequence[str | Path],
        split: str,
        seed: int = 0,
        embellish: float = 0,
        shared: bool = True,
    ) -> None:
        self._shared = shared
        self._names = [str(name) for name in names]
        self._key, self._embellish = [seed, SPLITS.index(split)], embellish
        self._stored = {
            name: read_snapshots(Path(name), split)
            for name in dict.fromkeys(self._names)
            if name not in ENDLESS
        }
        self._pool: dict[tuple[str, int], tuple[int, Snapshot]] = {}

    def draw(self, rng: np.random.Generator, step: int = 0) -> tuple[Snapshot, bool]:
        """Return a world for a step of training, and whether it comes from a file."""
        name = self._names[rng.integers(len(self._names))]
        stored = self._stored.get(name)
        if stored and rng.random() >= self._embellish:
            return stored[rng.integers(len(stored))], True
        first, count = (step // _STEPS_PER_WORLD, _POOL) if self._shared else (step * _OWN, _OWN)
        return self._made(name, first + int(rng.integers(count))), bool(stored)

    def sample(self, count: int) -> list[Snapshot]:
        """Return all stored worlds, and ``count`` from each endless source."""
        return [
            world
            for name in dict.fromkeys(self._names)
            for world in self._stored.get(name) or [self._made(name, n) for n in range(count)]
        ]

    def describe(self) -> list[dict[str, Any]]:
        """Return the sources with their ages, for a model's header."""
        stored = [snapshot for snapshots in self._stored.values() for snapshot in snapshots]
        return [
            {"source": source, "ages_ma": [s.age for s in stored if s.source == source]}
            for source in dict.fromkeys(snapshot.source for snapshot in stored)
        ] + [
            {"source": f"synthetic: {name}", "ages_ma": []}
            for name in dict.fromkeys(self._names)
            if name in ENDLESS
        ]

    def _made(self, name: str, number: int) -> Snapshot:
        """Return a source's world of some number, which depends only on the seed and the split."""
        slot = name, number % _POOL
        if slot not in self._pool or self._pool[slot][0] != number:
            rng = np.random.default_rng([*self._key, number, self._names.index(name)])
            if stored := self._stored.get(name):
                self._pool[slot] = number, embellish(stored[rng.integers(len(stored))], rng)
            else:
                self._pool[slot] = number, ENDLESS[name](rng)
        return self._pool[slot][1]
