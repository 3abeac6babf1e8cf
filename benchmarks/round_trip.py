"""Whether thresholding and tracing a training target gives back the lines that it stands for.

Usage: python benchmarks/round_trip.py DATA.safetensors
"""

import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree
from skimage.morphology import thin

from plate_tools.core.inpaint.architecture import Canvas
from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH
from plate_tools.core.inpaint.overlap import overlap
from plate_tools.core.inpaint.raster import draw
from plate_tools.core.inpaint.skeleton import trace
from plate_tools.core.sphere import EARTH_RADIUS_KM, angle_between, normalize
from plate_tools.core.training.examples import Examples
from plate_tools.core.training.measures import f1
from plate_tools.core.training.snapshots import THRESHOLD, Snapshot, read_snapshots, write_snapshots
from plate_tools.core.training.sources.convection import ConvectionRun
from plate_tools.core.training.worlds import Worlds
from plate_tools.core.world_grid import grid_points

#: The standard deviation of a profile that is 300 km wide at half its height.
SPREAD = 300 / 2.355 / EARTH_RADIUS_KM


def round_trip(snapshots: Sequence[Snapshot], windows: int, folder: Path) -> np.ndarray:
    """Return the mean F1 of windows as training cuts them, and the same within 1.5 cells."""
    write_snapshots(folder / "worlds", [replace(s, split="train") for s in snapshots])
    rng = np.random.default_rng(0)
    batch = Examples(Worlds([folder / "worlds"], "train"), Canvas(), rng, 1).batch(rng, windows)
    scores = []
    for target, drawn in zip(batch.target, batch.drawn, strict=True):
        lines = trace(target, THRESHOLD, np.ones_like(drawn[0]))
        for kind in (RIDGE, TRENCH):
            points = [line.points for line in lines if line.kind == kind]
            truth, traced = np.argwhere(thin(drawn[kind])), _cells(points, len(drawn[0]))
            if max(len(truth), len(traced)) >= 10:
                scores.append((f1(truth, traced), overlap(truth, traced, 1.5)))
    return np.mean(scores, axis=0)


def _cells(lines: list[np.ndarray], size: int) -> np.ndarray:
    pairs = np.concatenate([np.empty((0, 2, 2)), *(np.stack([x[:-1], x[1:]], 1) for x in lines)])
    return np.argwhere(thin(draw(pairs, np.zeros(len(pairs), np.uint8), size)[0]))


def at_a_standstill(snapshots: Sequence[Snapshot]) -> list[Snapshot]:
    """Return the worlds with every rate at zero, which is the worst case of a slow ridge."""
    return [replace(s, rates=np.zeros(len(s.boundaries.kinds))) for s in snapshots]


def as_convection(snapshots: Sequence[Snapshot], folder: Path) -> list[Snapshot]:
    """Spread the rates, unscaled, over grids of 256 x 512, and prepare them as convection."""
    cells = KDTree(grid_points(256, 512).reshape(-1, 3))
    for step, snapshot in enumerate(snapshots):
        arcs = snapshot.boundaries.arcs
        sources = np.nan_to_num(snapshot.rates) * angle_between(arcs[:, 0], arcs[:, 1])
        middles = KDTree(normalize(arcs.sum(axis=1)))
        spread = cells.sparse_distance_matrix(middles, 4 * SPREAD, output_type="coo_matrix")
        spread.data = np.exp(-((spread.data / SPREAD) ** 2) / 2)
        np.savetxt(folder / f"{step}.txt", spread @ sources, "%.4g")
    return list(ConvectionRun("stand-in", "*.txt", split="train").snapshots(folder))


def main(data: Path) -> None:
    """Print a table for the training split of a file of plate models."""
    snapshots = read_snapshots(data, "train")
    print("| Data | F1 | F1 within 1.5 cells |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label, worlds in {
            "Plate models": snapshots,
            "The same, with every rate at zero": at_a_standstill(snapshots),
            "Divergence grids": as_convection(snapshots[:: len(snapshots) // 20 + 1], folder),
        }.items():
            print("| {} | {:.3f} | {:.3f} |".format(label, *round_trip(worlds, 500, folder)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
