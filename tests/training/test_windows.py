"""Training windows show the same world in every channel, and hide what is in the gap."""

import numpy as np
import pytest
from scipy import ndimage

from plate_tools.core.curves import evenly
from plate_tools.core.inpaint.architecture import Canvas
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.polylines import segments_and_kinds
from plate_tools.core.inpaint.raster import cover
from plate_tools.core.sphere import to_vectors
from plate_tools.core.training.examples import Examples
from plate_tools.core.training.gap_shapes import basin, between_coasts, between_lines, touched_by
from plate_tools.core.training.snapshots import Snapshot, write_snapshots
from plate_tools.core.training.worlds import Worlds
from plate_tools.core.world_grid import grid_points


def batch(names, count=80, basins=0):
    rng = np.random.default_rng(0)
    return Examples(Worlds(names, "train"), Canvas(48), rng, 40, basins).batch(rng, count)


def test_a_coast_stays_on_its_trench_however_the_window_is_turned_and_bent(tmp_path):
    equator = Boundaries.from_lines([Line(TRENCH, to_vectors(np.linspace(0, 360, 9), 0))])
    land = grid_points(360, 720)[..., 2] > 0
    write_snapshots(tmp_path / "d", [Snapshot("one", 0, "train", equator, continents=land)])
    known, facts, target, drawn = batch([tmp_path / "d"])
    given = known[:, 6].any(axis=(1, 2)) & drawn.any(axis=(1, 2, 3))
    assert 10 < given.sum() < 50
    # The corners of the largest windows lie past the antipode, where no line is drawn.
    angles = np.exp(facts[given, :1, None] - 4) * np.hypot(*(np.mgrid[1:48, :48] - 24))
    coast = np.diff(known[given, 6] > 0, axis=1) & (angles < 2.8)
    assert np.mean(target[given, 0, 1:][coast] < -0.6) > 0.98


def test_gaps_are_blank_and_some_are_empty_or_lack_a_kind():
    known, facts, target, drawn = batch(["voronoi"], 150)
    gap = known[:, 4] > 0
    assert (known[:, :4].sum(axis=1) == ~gap).all()
    assert 0 < np.mean(~(drawn.any(axis=1) & gap).any(axis=(1, 2))) < 0.5
    withheld = facts[:, 1 + OTHER] > 0
    assert withheld.any()
    assert not target[withheld, 1].any()


def test_a_gap_of_whole_plates_hides_the_ridge_between_them_and_not_their_ring():
    ring = evenly(np.array([[20.0, 20], [60, 20], [60, 60], [20, 60], [20, 20]]), 0.5)
    ways = ring, evenly(np.array([[40.0, 20], [40, 60]]), 0.5)
    segments, kinds = segments_and_kinds([Line(TRENCH, ways[0]), Line(RIDGE, ways[1])])
    draws = [between_lines(np.random.default_rng(seed), segments, 80, None) for seed in range(20)]
    # The plate around the ring is sometimes taken too.
    rings = [(touched_by(x.gap), x.hidden) for x in draws if not touched_by(x.gap)[15, 40]]
    assert len(rings) >= 8
    for cells, hidden in rings:
        assert cells[23:57, 23:57].all()
        assert cells.sum() == cells[19:61, 19:61].sum()
        assert hidden[kinds == RIDGE].mean() > 0.9
        assert not hidden[kinds == TRENCH].any()


@pytest.mark.parametrize("seed", range(5))
def test_a_basin_takes_no_plate_that_reaches_out(seed):
    ring = [[20.0, 20], [60, 20], [60, 60], [20, 60], [20, 20]]
    ways = [(TRENCH, ring), (RIDGE, [[40.0, 20], [40, 60]]), (OTHER, [[60.0, 40], [85, 40]])]
    segments, kinds = segments_and_kinds([Line(k, evenly(np.array(x), 0.5)) for k, x in ways])
    hiding = basin(np.random.default_rng(seed), segments, 80)
    cells = touched_by(hiding.gap)
    assert cells[23:57, 23:57].all()
    assert cells.sum() == cells[19:61, 19:61].sum()
    assert hiding.hidden[kinds == RIDGE].mean() > 0.9
    assert not hiding.hidden[kinds == TRENCH].any()
    # The first half-cell of the line that leads away lies in a cell of the ring.
    assert not hiding.hidden[kinds == OTHER][1:].any()


def test_looking_for_basins_gives_gaps_with_a_known_border_all_round():
    def share_closed(basins):
        known = batch(["voronoi"], 60, basins).known > 0
        rims = ndimage.binary_dilation(known[:, 4], np.ones((1, 3, 3))) & ~known[:, 4]
        return np.mean((rims & known[:, 3]).sum(axis=(1, 2)) < 0.2 * rims.sum(axis=(1, 2)))

    assert share_closed(0) < 0.1
    assert share_closed(0.9) > 0.3


def test_a_world_without_a_basin_gets_other_gaps(tmp_path):
    line = Boundaries.from_lines([Line(RIDGE, to_vectors([0, 30], 0))])
    write_snapshots(tmp_path / "d", [Snapshot("one", 0, "train", line)])
    assert batch([tmp_path / "d"], 10, 0.9).known[:, 4].any(axis=(1, 2)).all()


def test_a_gap_between_coasts_is_the_largest_sea():
    land = np.zeros((80, 80), np.float32)
    land[:, 25:35] = 1
    cells = touched_by(between_coasts(np.random.default_rng(0), land))
    assert cells[30:50, 39:65].all()
    assert not cells[:, :34].any()


def test_worlds_depend_on_the_seed_and_split_but_not_on_what_was_drawn_before():
    def arcs(worlds, step):
        return worlds.draw(np.random.default_rng(0), step)[0].boundaries.arcs[0].tolist()

    used, fresh = Worlds(["voronoi"], "train"), Worlds(["voronoi"], "train")
    first = arcs(used, 0)
    assert arcs(used, 512) == arcs(fresh, 512) != first
    assert (
        arcs(Worlds(["voronoi"], "validation"), 0)
        != first
        != arcs(Worlds(["voronoi"], "train", 1), 0)
    )


@pytest.mark.parametrize("shift", [0, -3])
def test_a_polygon_covers_the_cells_that_it_touches_but_not_its_hole(shift):
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    rings = [square * half + (5 + shift, 5) for half in (3.7, 1.2)]
    edge = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    expected = np.zeros((10, 10), bool)
    expected[1:9, max(1 + shift, 0) : 9 + shift] = True
    expected[4:6, 4 + shift : 6 + shift] = False
    assert (cover(edge, 10) == expected).all()
