"""Rasterizing, tracing and joining, on figures whose answers are plain."""

from collections import Counter

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from plate_tools.core.curves import evenly
from plate_tools.core.inpaint.architecture import Architecture
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.draft import vectorize
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.joining import count_flaws, join
from plate_tools.core.inpaint.polylines import meetings
from plate_tools.core.inpaint.pruning import drop_slivers, drop_whiskers
from plate_tools.core.inpaint.raster import NEAR, draw, render, widen
from plate_tools.core.inpaint.routing import close
from plate_tools.core.inpaint.setting import Setting
from plate_tools.core.inpaint.window import Window
from plate_tools.core.sphere import EARTH_RADIUS_KM, to_lonlat, to_vectors
from plate_tools.core.training.cases import Case

GAP = find_gaps([shapely.box(-20, -20, 20, 20)])[0]
NO_HINTS = np.zeros((3, 80, 80), np.float32)
#: A ridge that forks at the origin, and a trench that ends on one of its arms.
NETWORK = [
    (RIDGE, [(0, 0), (0, 50)]),
    (RIDGE, [(0, 0), (-50, -15)]),
    (RIDGE, [(0, 0), (50, 0)]),
    (TRENCH, [(10, 0), (10, -50)]),
]


def scene_of(network, gaps=(GAP,)):
    world = Boundaries.from_lines(Line(k, to_vectors(*np.transpose(xy))) for k, xy in network)
    return world, Setting(world, gaps[0], gaps, Architecture()).as_drawn()


def shapes(lines, kind):
    return [shapely.LineString(line.points) for line in lines if line.kind == kind]


@given(st.integers(0, 10**6))
def test_a_segment_marks_exactly_the_cells_that_it_crosses(seed):
    segment = np.random.default_rng(seed).uniform(-3, 15, (1, 2, 2))
    y, x = np.mgrid[:12, :12]
    crossed = shapely.intersects(shapely.box(x, y, x + 1, y + 1), shapely.LineString(segment[0]))
    assert (
        draw(segment, np.array([TRENCH]), 12) == [crossed & False, crossed, crossed & False]
    ).all()


@pytest.mark.parametrize(
    ("side", "centre"),
    [
        (21000, [0.08102174360805334, -0.9082000427786786, -0.4106192389057256]),
        (6000, [-0.40457343351379954, 0.3722963713038276, 0.8352938098710284]),
        (6000, [-0.4889120256740506, 0.5957169782672608, 0.6372490195798032]),
    ],
)
def test_closing_the_seam_of_a_gap_over_the_antimeridian_leaves_a_valid_outline(side, centre):
    world, _ = scene_of(NETWORK)
    gap = Case(world, Window.about(np.array(centre), side / 48 / EARTH_RADIUS_KM, 48), []).gap()
    area = Setting(world, gap, [gap], Architecture()).as_drawn().area
    assert area.is_valid
    # The square's diagonal is 60 cells.
    assert area.area == pytest.approx(60**2 / 2, rel=1e-3)


def test_the_input_is_blank_in_the_gap_and_shows_another_as_plate():
    gaps = find_gaps([GAP.area, shapely.box(24, -4, 32, 4)])
    _, scene = scene_of(NETWORK, gaps)
    classes, unknown = scene.image[:4], scene.image[4]
    assert (classes.sum(axis=0) == 1 - unknown).all()
    for (lon, lat), expected in {
        (0, 25): 0,
        (10, -25): 1,
        (-10, 25): 3,
        (0, 0): 4,
        (22, 0): 0,
        (28, 0): 3,
    }.items():
        x, y = scene.window.project(to_vectors(lon, lat)).astype(int)
        assert scene.image[expected, y, x] == 1


@pytest.mark.parametrize(
    ("other", "is_flanked"),
    [((21.5, -6, 40, 6), True), ((26, -20, 40, 20), False), ((21, 21, 40, 40), False)],
    ids=["close", "apart", "corner to corner"],
)
def test_a_gap_is_flanked_by_a_close_and_long_neighbour(other, is_flanked):
    assert scene_of(NETWORK, find_gaps([GAP.area, shapely.box(*other)]))[1].is_flanked == is_flanked


def test_a_line_that_ends_in_one_gap_does_not_enter_the_next():
    ridge = [(RIDGE, [(50, 0), (22, 0)])]
    assert len(scene_of(ridge)[1].entries) == 1
    assert not scene_of(ridge, find_gaps([GAP.area, shapely.box(21, -4, 22.5, 4)]))[1].entries


def test_rendered_divergence_peaks_at_one_with_the_sign_of_its_kind():
    segments = np.array([[[x, -5], [x, 45]] for x in (8.5, 20.5, 32.5)])
    divergence, other = render(segments, np.array([RIDGE, TRENCH, OTHER]), 40)[:, 20]
    assert divergence[[8, 20, 32]] == pytest.approx([1, -1, 0], abs=0.04)
    assert other[[8, 20, 32]] == pytest.approx([0, 0, 1], abs=0.04)


def test_true_divergence_gives_back_its_lines_and_junctions():
    world, scene = scene_of(NETWORK)
    segments, kinds = scene.window.segments(world)
    lines = vectorize(render(segments, kinds, 80), scene, 0.35, NO_HINTS)
    ridges, (trench,) = shapes(lines, RIDGE), shapes(lines, TRENCH)
    assert len(ridges) == 4
    ends = Counter(point for ridge in ridges for point in (ridge.coords[0], ridge.coords[-1]))
    ((junction, count),) = ends.most_common(1)
    assert count == 3
    assert junction == pytest.approx(scene.window.project(to_vectors(0, 0)), abs=1.5)
    assert shapely.distance(trench.boundary, ridges).min() < 1e-9
    for kind in (RIDGE, TRENCH):
        truth = shapely.multilinestrings(segments[kinds == kind]) & scene.area
        traced = shapely.union_all(shapes(lines, kind))
        assert shapely.hausdorff_distance(traced, truth) < 1.5
        # Pixel stairs would add up to 8%.
        assert traced.length == pytest.approx(truth.length, rel=0.03)


def test_entries_are_where_known_lines_reach_the_gap():
    stops_short = (RIDGE, [(-10, 40), (-10, 20.2)])
    along_the_edge = (TRENCH, [(20, -15), (20, 15)])
    far_off = (OTHER, [(-40, 0), (-25, 0)])
    _, scene = scene_of([stops_short, along_the_edge, far_off, (TRENCH, [(5, -40), (5, 0)])])
    assert [entry.kind for entry in scene.entries] == [RIDGE, TRENCH]
    found = scene.window.unproject(np.array([entry.point for entry in scene.entries]))
    assert found == pytest.approx(to_vectors([-10, 5], [20, -20]), abs=1e-4)


def test_a_line_that_is_given_twice_enters_once_on_each_side():
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])] * 2 + [(RIDGE, [(0, 33.3), (0, -41)])])
    assert len(scene.entries) == 2


def test_a_break_is_closed_and_a_speck_is_dropped():
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])

    def stroke(lon, south, north):
        return Line(RIDGE, scene.window.project(to_vectors(lon, np.linspace(south, north, 30))))

    (line,) = join([stroke(0.5, -19, -1), stroke(0.5, 1, 19), stroke(12, 0, 2)], scene, NO_HINTS)
    ends = sorted(map(tuple, line.points[[0, -1]]))
    assert np.array(ends) == pytest.approx(np.array(sorted(tuple(e.point) for e in scene.entries)))


def stroke_through(scene, kind, *lonlat):
    return Line(kind, evenly(scene.window.project(to_vectors(*np.transpose(lonlat))), 0.5))


def test_a_line_that_dips_into_the_gap_is_continued_along_its_edge():
    _, scene = scene_of([(RIDGE, [(-30, 40), (0, 19.5), (30, 40)])])
    (line,) = join([], scene, NO_HINTS)
    assert (meetings(scene.anchors, line.points[[0, -1]]) == 1).all()


def test_entries_of_two_kinds_are_each_continued_by_their_own():
    _, scene = scene_of([(RIDGE, [(-30, 40), (0, 19)]), (TRENCH, [(0, 19), (30, 40)])])
    lines = join([], scene, NO_HINTS)
    for entry in scene.entries:
        assert [x.kind for x in lines if meetings(entry.point[None], x.points)] == [entry.kind]


def test_a_fork_is_not_tied_into_a_noose():
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])
    prongs = [stroke_through(scene, RIDGE, (0, 0), (lon, 6), (lon, 11)) for lon in (-4, 4)]
    lines = join([stroke_through(scene, RIDGE, (0, -20), (0, 0)), *prongs], scene, NO_HINTS)
    plates = scene.area - shapely.union_all(shapes(lines, RIDGE)).buffer(0.1)
    assert sum(plate.area > scene.area.area / 4 for plate in shapely.get_parts(plates)) == 2
    assert count_flaws(lines, scene) == 0


def test_crossing_lines_get_a_junction_that_counts_as_a_flaw():
    cross = [(RIDGE, [(0, -20), (0, 20)]), (TRENCH, [(-20, 0), (20, 0)])]
    _, scene = scene_of([(kind, 2.5 * np.array(ends)) for kind, ends in cross])
    lines = join([stroke_through(scene, kind, *ends) for kind, ends in cross], scene, NO_HINTS)
    assert sorted(line.kind for line in lines) == [RIDGE, RIDGE, TRENCH, TRENCH]
    assert count_flaws(lines, scene) == 1


def test_a_plate_with_one_neighbour_is_dropped_where_all_kinds_are_mapped():
    ring = [(-8, -8), (8, -8), (8, 8), (-8, 8), (-8, -8)]
    far = [(kind, [(30 + kind, -50), (30 + kind, 50)]) for kind in (RIDGE, TRENCH, OTHER)]
    for known, count in ((far, 0), (far[:2], 1)):
        _, scene = scene_of(known)
        assert len(join([stroke_through(scene, TRENCH, *ring)], scene, NO_HINTS)) == count


@pytest.mark.parametrize("length", np.linspace(0.7, 2.3, 7))
def test_a_straight_stub_is_dropped_and_not_retraced(length):
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])
    ridge = evenly(scene.anchors, 0.6)
    x, y = (ridge[1] - ridge[0]) * length / 0.6
    halves = [Line(RIDGE, ridge[:31]), Line(RIDGE, ridge[30:])]
    stub = Line(RIDGE, np.linspace(ridge[30], ridge[30] + (-y, x), 4))
    assert len(close([*halves, stub], scene, NO_HINTS)) == 2


def test_widening_is_dilation():
    marks = np.random.default_rng(0).random((2, 3, 20, 20)) < 0.02
    assert (widen(marks) == ndimage.binary_dilation(marks, NEAR[None, None])).all()


@pytest.mark.parametrize(("half_width", "reach"), [(1, (0, 4)), (8, (14, 16))])
def test_a_needle_is_cut_off_and_a_wide_bend_is_kept(half_width, reach):
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 0)]), (TRENCH, [(0, 0), (0, 50)])])
    lines = [
        stroke_through(scene, kind, (0, 20 * s), (0, half_width * s), (15, half_width * s), (15, 0))
        for kind, s in ((RIDGE, -1), (TRENCH, 1))
    ]
    lines = join(lines, scene, NO_HINTS)
    lon, _ = to_lonlat(scene.window.unproject(np.vstack([line.points for line in lines])))
    assert reach[0] <= lon.max() < reach[1]
    assert sorted(line.kind for line in lines) == [RIDGE, TRENCH]
    assert count_flaws(lines, scene) == 0


def test_a_line_that_runs_past_a_junction_is_cut_back_to_it():
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])
    ridge = evenly(scene.anchors, 0.6)
    x, y = ridge[1] - ridge[0]
    bent = Line(RIDGE, np.vstack([ridge[:31], ridge[30] + np.outer([1, 2], (-y, x))]))
    lines = close([bent, Line(RIDGE, ridge[30:])], scene, NO_HINTS)
    assert sorted(len(line.points) for line in lines) == sorted([31, len(ridge) - 30])


def test_an_entry_that_is_continued_keeps_no_spur():
    far = [(kind, [(30 + kind, -50), (30 + kind, 50)]) for kind in (TRENCH, OTHER)]
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)]), *far])
    ridge = Line(RIDGE, evenly(scene.anchors, 0.6))
    spur = Line(RIDGE, np.array([ridge.points[0], ridge.points[2] + 0.5]))
    assert [x is ridge for x in drop_whiskers([ridge, spur], scene)] == [True]
    assert [x is spur for x in drop_whiskers([spur], scene)] == [True]


@pytest.mark.parametrize("kind", [RIDGE, TRENCH])
def test_a_line_that_is_doubled_at_its_entry_keeps_one_copy_of_the_known_kind(kind):
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])
    ridge = evenly(scene.anchors, 0.6)
    x, y = ridge[1] - ridge[0]
    copy = Line(kind, np.array([ridge[0], ridge[1] + (-y / 99, x / 99), ridge[2]]))
    lines = drop_slivers([Line(RIDGE, ridge[:3]), copy, Line(RIDGE, ridge[2:])], scene, NO_HINTS)
    assert [line.kind for line in lines] == [RIDGE, RIDGE]
    assert count_flaws(lines, scene) == 0
