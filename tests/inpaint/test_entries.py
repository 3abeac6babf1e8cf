"""Where known lines enter a gap, as people really draw them. A cell is 0.93 degrees."""

from itertools import combinations

import numpy as np
import pytest
import shapely
from test_vectorizing import scene_of

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.raster import draw_rays
from plate_tools.core.sphere import to_lonlat, to_vectors


def entries_of(*network, **options):
    _, scene = scene_of(network, **options)
    places = np.column_stack(to_lonlat(scene.window.unproject(scene.anchors))).round(1)
    return sorted((x.kind, *place) for x, place in zip(scene.entries, places, strict=True))


def test_a_cell_on_the_edge_shows_the_line_outside_and_not_the_line_inside():
    for side, is_shown in ((20.05, True), (19.9, False)):
        _, scene = scene_of([(TRENCH, [(side, -3), (side, 3)]), (RIDGE, [(-40, 0), (-30, 0)])])
        x, y = scene.window.project(to_vectors(side, 0)).astype(int)
        assert scene.cells[y, x]
        assert scene.image[[TRENCH, 4], y, x].tolist() == [is_shown, not is_shown]


@pytest.mark.parametrize("end", [20.6, 21.5, 22.5])
def test_a_line_that_stops_short_is_led_up_to_the_gap(end):
    ridge = (RIDGE, [(50, 0), (end, 0)])
    assert entries_of(ridge) == [(RIDGE, 20, 0)]
    _, scene = scene_of([ridge, (OTHER, [(0, 25), (9, 30)])])
    x, y = scene.window.project(to_vectors(np.linspace(20.05, 25, 20), 0)).astype(int).T
    assert scene.image[RIDGE, y, x].all()


@pytest.mark.parametrize("short", [0, 1])
def test_a_ray_leads_on_in_the_heading_of_the_last_cell_and_fades(short):
    _, scene = scene_of([(TRENCH, [(50, 0), (21.5 + short, 0), (20 + short, 1.5)])])
    ridge, trench, other = scene.image[-3:]

    def strength(lon, lat):
        return trench[tuple(scene.window.project(to_vectors(lon, lat))[::-1].astype(int))]

    assert strength(18, 3.5) > strength(15, 6.5) > 0.2
    assert strength(15, 0) == pytest.approx(0, abs=0.01)
    assert strength(6, 15.5) == 0
    assert not (ridge + other).any()


def test_a_line_near_the_gap_does_not_enter_if_it_passes_by_or_ends_on_another():
    assert entries_of((RIDGE, [(21.5, 40), (21.5, 0)])) == []
    assert entries_of((RIDGE, [(50, 0), (22.3, 0)]), (TRENCH, [(22, -40), (22, 40)])) == []


def test_a_line_with_a_break_near_the_gap_enters_once():
    assert entries_of((RIDGE, [(50, 0), (22, 0)]), (RIDGE, [(21.6, 0), (0, 0)])) == [(RIDGE, 20, 0)]


def test_a_boundary_of_short_pieces_enters_once_with_the_kind_of_the_last():
    pieces = (TRENCH, [(50, 0), (20.4, 0)]), (RIDGE, [(20.4, 0), (20.2, 0)])
    assert entries_of(*pieces, (OTHER, [(20.2, 0), (0, 0)])) == [(OTHER, 20, 0)]


def test_two_lines_that_stop_short_of_one_corner_make_one_entry():
    lines = (RIDGE, [(50, 25), (22, 20.2)]), (TRENCH, [(25, 50), (20.2, 22)])
    assert entries_of(*lines) == [(TRENCH, 20, 20)]


@pytest.mark.parametrize(("kind", "offset"), [(RIDGE, 0.1), (RIDGE, 0.3), (OTHER, 0), (OTHER, 0.1)])
@pytest.mark.parametrize("end", [0, 20.2])
def test_a_second_copy_of_a_ridge_adds_no_entry(kind, offset, end):
    copies = (RIDGE, [(50, 0), (end, 0)]), (kind, [(end, offset), (50, offset)])
    assert [entry[0] for entry in entries_of(*copies)] == [RIDGE]


@pytest.mark.parametrize("end", [20, 20.5])
def test_two_copies_that_are_snapped_to_one_end_enter_once(end):
    copies = (RIDGE, [(50, 0), (end, 0)]), (RIDGE, [(end, 0), (22, 0.1), (50, 0.2)])
    assert entries_of(*copies) == [(RIDGE, 20, 0)]


@pytest.mark.parametrize("shared", [20.01, 21, 23])
@pytest.mark.parametrize("end", [0, 20])
def test_a_copy_with_more_vertices_enters_once(shared, end):
    fine = [(50, 0), (shared, 0), ((shared + 20) / 2, (shared - 20) / 100), (end, 0)]
    copies = (RIDGE, [(50, 0), (shared, 0), (end, 0)]), (RIDGE, fine)
    assert entries_of(*copies) == [(RIDGE, 20, 0)]


@pytest.mark.parametrize("last", [0, 20.4])
def test_a_ridge_without_its_transforms_enters_once(last):
    steps = [[(50, 0), (22.4, 0)], [(22.4, 3), (21.2, 3)], [(21.2, 7), (last, 7)]]
    assert entries_of(*((RIDGE, step) for step in steps)) == [(RIDGE, 20, 7)]


def test_a_ridge_that_stops_short_of_a_corner_on_both_sides_enters_twice():
    halves = (RIDGE, [(5, 33), (17.8, 20.2)]), (RIDGE, [(20.3, 17.7), (33, 5)])
    assert len(entries_of(*halves)) == 2


def test_both_arms_of_a_junction_near_the_gap_enter_though_they_stop_short():
    arms = [(50, 0), (22.5, 0)], [(22.5, 0), (20.2, 1)], [(22.5, 0), (21, -1)]
    assert len(entries_of(*((RIDGE, arm) for arm in arms))) == 2


def test_ridges_side_by_side_that_stop_short_both_enter():
    ridges = (RIDGE, [(50, 0), (22, 0)]), (RIDGE, [(50, 3), (21, 3)])
    assert entries_of(*ridges) == [(RIDGE, 20, 0), (RIDGE, 20, 3)]


def test_own_lines_that_fork_a_hair_outside_the_edge_take_no_entry_away():
    tip = (20.0003, 0)
    own = [(OTHER, [tip, (10, y)]) for y in (-5, 5)]
    assert entries_of((TRENCH, [(50, 0), tip]), *own) == [(TRENCH, 20, 0)]


@pytest.mark.parametrize("tip", [20, 20.5, 22.5])
def test_a_sharp_corner_that_points_at_the_gap_does_not_enter(tip):
    assert entries_of((TRENCH, [(50, -3), (tip, 0), (50, 3)])) == []


@pytest.mark.parametrize("kinds", list(combinations((RIDGE, TRENCH, OTHER), 2)))
@pytest.mark.parametrize("place", [(20, 20), (20, 5)])
def test_lines_that_meet_on_the_edge_may_be_continued_and_need_not(kinds, place):
    _, scene = scene_of([(kinds[0], [place, (30, 50)]), (kinds[1], [place, (50, 0)])])
    assert scene.entries == []
    assert np.ptp(scene.docks, axis=0).max() < 0.01
    assert scene.window.unproject(scene.docks[0]) == pytest.approx(to_vectors(*place), abs=1e-4)


def test_a_junction_just_outside_sends_both_of_its_arms_in():
    ridge, arm = (RIDGE, [(50, 0), (0, 0)]), (TRENCH, [(20.3, 0), (19, 1.3)])
    assert sorted(kind for kind, *_ in entries_of(ridge, arm)) == [RIDGE, TRENCH]


@pytest.mark.parametrize("strip", [0.02, 0.2])
@pytest.mark.parametrize("is_cut", [False, True])
def test_a_line_across_the_strip_between_two_gaps_enters_once(strip, is_cut):
    parts = [shapely.box(-20, -20, 20, 20), shapely.box(20 + strip, -20, 50, 20)]
    gaps = find_gaps([shapely.MultiPolygon(parts)])
    ridge = (RIDGE, [(20, 0), (20 + strip, 0)] if is_cut else [(0.3, 0), (40.3, 0)])
    assert entries_of(ridge, gaps=gaps) == [(RIDGE, 20, 0)]


def test_rounding_in_a_heading_does_not_change_its_ray():
    rng = np.random.default_rng(0)
    points, headings = rng.uniform(20, 60, (20, 2)), rng.normal(size=(20, 2))
    kinds = np.zeros(20, np.uint8)
    rays = draw_rays(points, headings, kinds, 80)
    assert draw_rays(points + 1e-12, headings + 1e-12, kinds, 80) == pytest.approx(rays, abs=1e-6)


def test_a_line_that_stops_short_enters_though_it_ends_in_a_step_or_beside_a_scrap():
    assert entries_of((RIDGE, [(50, 0), (22, 0), (22, 1)])) == [(RIDGE, 20, 1)]
    scrap = (RIDGE, [(22, 0.4), (22, 1.5)])
    assert entries_of((RIDGE, [(50, 0), (22, 0)]), scrap) == [(RIDGE, 20, 0)]


@pytest.mark.parametrize(("start", "end"), [(0, 20), (0, 20.05), (0, 20.3), (19, 20.3)])
def test_a_line_drawn_in_the_gap_leaves_no_trace_if_it_runs_a_little_past_the_edge(start, end):
    known, own = (RIDGE, [(0, -50), (0, 50)]), (RIDGE, [(start, 0), (end, 5)])
    (_, bare), (_, drawn) = (scene_of(lines) for lines in ([known], [known, own]))
    assert np.array_equal(drawn.image, bare.image)
    assert len(drawn.entries) == 2
    assert not len(drawn.docks)


def test_a_line_that_runs_on_for_a_cell_outside_is_known():
    assert entries_of((RIDGE, [(0, 0), (21, 0)])) == [(RIDGE, 20, 0)]
