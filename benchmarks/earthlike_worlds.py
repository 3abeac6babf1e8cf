"""Compare the Earth-like worlds with published models, in a table and a figure.

PLATE_TOOLS_DATA=... ./run python benchmarks/earthlike_worlds.py data.safetensors figure.png
"""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from inpaint_accuracy import read_pb2002
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from plate_tools.core.colours import KIND_COLOURS
from plate_tools.core.globe import WorldMap
from plate_tools.core.inpaint.boundaries import KINDS, RIDGE, TRENCH
from plate_tools.core.sphere import EARTH_RADIUS_KM, Array, angle_between, normalize
from plate_tools.core.training.evaluation import markdown
from plate_tools.core.training.snapshots import Snapshot, read_snapshots
from plate_tools.core.training.sources.details import embellish
from plate_tools.core.training.sources.voronoi import voronoi_world
from plate_tools.core.training.worlds import Worlds
from plate_tools.core.world_grid import grid_points, read_grid

GRID = grid_points(270, 540)
CELL_AREAS = np.hypot(GRID[..., 0], GRID[..., 1])
WORLDS = 20


def plate_areas(world: Snapshot) -> Array:
    """Return the areas of a world's plates in steradians, largest first, down to about 0.001."""
    arcs = world.boundaries.arcs
    tree = KDTree(np.vstack([arcs[:, 0], normalize(arcs.sum(axis=1))]))
    inside = np.isinf(tree.query(GRID, distance_upper_bound=np.radians(0.6))[0])
    labels, count = ndimage.label(inside)
    seam = labels[inside[:, 0] & inside[:, -1]][:, [0, -1]].T
    plates = connected_components(
        coo_array((np.ones(seam.shape[1]), tuple(seam)), (count + 1,) * 2)
    )
    # Cells on a boundary go to the nearest plate.
    nearest = ndimage.distance_transform_edt(~inside, return_distances=False, return_indices=True)
    areas = np.bincount(plates[1][labels[tuple(nearest)]].ravel(), CELL_AREAS.ravel())
    areas *= 4 * np.pi / CELL_AREAS.sum()
    return np.sort(areas[areas > 0.001])[::-1]


def statistics(world: Snapshot, areas: Array) -> dict[str, float]:
    """Return what is compared, of what the world has."""
    arcs, kinds = world.boundaries.arcs, world.boundaries.kinds
    lengths = angle_between(arcs[:, 0], arcs[:, 1]) * EARTH_RADIUS_KM / 1000
    starts, ends = arcs[kinds == TRENCH].swapaxes(0, 1)
    weights, reach = lengths[kinds == TRENCH], 500 / EARTH_RADIUS_KM
    near = KDTree(arcs[kinds == RIDGE, 0]).query(starts)[0] < reach
    found = {
        "Plates": len(areas),
        "Plates over 0.5 sr": (areas > 0.5).sum(),
        "Largest plate (% of the globe)": areas[0] / (4 * np.pi) * 100,
        **{f"{x.title()} (1,000 km)": lengths[kinds == k].sum() for k, x in enumerate(KINDS)},
        "Trench within 500 km of a ridge (%)": 100 * np.average(near, weights=weights),
    }
    if world.rates is not None:
        found["Median closing at trenches (mm/yr)"] = -np.nanmedian(world.rates[kinds == TRENCH])
    if world.continents is not None:
        behind = read_grid(world.continents, starts + reach * normalize(np.cross(starts, ends)))
        found["Land (%)"] = 100 * np.average(read_grid(world.continents, GRID), weights=CELL_AREAS)
        found["Trench with land 500 km behind (%)"] = 100 * np.average(behind, weights=weights)
    return found


def draw_world(axes: Axes, world: Snapshot, title: str) -> None:
    """Draw a world's continents and boundaries."""
    view = WorldMap(axes)
    if world.continents is not None:
        page = np.moveaxis(view.project(GRID), -1, 0)
        axes.contourf(*page, read_grid(world.continents, GRID), [0.5, 2], colors=["#e2ddd0"])
    for kind, name in enumerate(KINDS):
        view.lines(
            world.boundaries.arcs[world.boundaries.kinds == kind], colors=KIND_COLOURS[name], lw=0.9
        )
    for label in list(axes.texts):
        label.remove()
    axes.set_title(title, fontsize=10)


def draw(sets: dict[str, Sequence[Snapshot]], areas: dict[str, list[Array]], path: Path) -> None:
    """Draw a world of each set, a second drifting one, and the sizes of plates."""
    figure = Figure(figsize=(11, 6.6), layout="constrained")
    *maps, sizes = figure.subplots(3, 3).flat
    shown = [(name, x) for name in sets for x in sets[name][: 1 + (name == "Drifting")]]
    for axes, (name, world) in zip(maps, shown, strict=True):
        draw_world(axes, world, f"{name} ({world.age:g} Ma shown)" if world.age else name)
    steps = np.geomspace(0.001, 5, 60)
    for name, worlds in areas.items():
        sizes.loglog(
            steps, np.mean([(a[:, None] > steps).sum(axis=0) for a in worlds], 0), label=name
        )
    sizes.set(xlabel="Area (sr)", ylabel="Plates that are larger", ylim=(0.8, 70))
    sizes.legend(fontsize=7, ncols=2, frameon=False, loc="lower left")
    figure.savefig(path, dpi=90)


def main() -> None:
    """Print the table and write the figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the bundled generator's prepared data")
    parser.add_argument("figure", type=Path)
    options = parser.parse_args()
    rng, stored = np.random.default_rng(0), read_snapshots(options.data, "train")
    young, old = ([s for s in stored if (s.age <= 150) == flag] for flag in (True, False))
    young, old = (worlds[:: len(worlds) // WORLDS][:WORLDS] for worlds in (young, old))
    sets = {
        "Earth-like": Worlds(["earthlike"], "test").sample(WORLDS),
        "Drifting": Worlds(["drifting"], "test").sample(WORLDS),
        "PB2002": [
            Snapshot("PB2002", 0, "test", read_pb2002(Path(os.environ["PLATE_TOOLS_DATA"])))
        ],
        "60 to 150 Ma": young,
        "Older": old,
        "Older, embellished": [embellish(world, rng) for world in old],
        "Voronoi": [voronoi_world(rng) for _ in range(WORLDS)],
    }
    areas = {name: list(map(plate_areas, worlds)) for name, worlds in sets.items()}
    found = [list(map(statistics, sets[name], areas[name])) for name in sets]
    means = {
        key: [np.mean([one.get(key, np.nan) for one in each]) for each in found]
        for key in found[0][0]
    }
    rows = ([key, *(f"{x:.0f}".replace("nan", "") for x in row)] for key, row in means.items())
    print(markdown([f"Mean of {WORLDS} worlds", *sets], rows))
    draw(sets, areas, options.figure)


if __name__ == "__main__":
    main()
