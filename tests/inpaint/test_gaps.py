"""Gaps as people draw them, against regions whose size and middle are known."""

import numpy as np
import pytest
import shapely

from plate_tools.core.inpaint.gaps import area_around, area_as_drawn, find_gaps
from plate_tools.core.sphere import to_lonlat, to_vectors


def ring(*corners):
    return np.array([*corners, corners[0]], float)


@pytest.mark.parametrize(
    "drawn",
    [
        ring((170, 0), (190, 0), (190, 30), (170, 30)),
        ring((-190, 0), (-170, 0), (-170, 30), (-190, 30)),
        ring((170, 0), (-170, 0), (-170, 30), (170, 30)),
        ring(
            (170, 0), (180, 0), (-180, 0), (-170, 0), (-170, 30), (-180, 30), (180, 30), (170, 30)
        ),
    ],
)
def test_a_box_across_the_antimeridian_stays_that_box(drawn):
    expected = shapely.box(170, 0, 180, 30) | shapely.box(-180, 0, -170, 30)
    assert (area_as_drawn(drawn) ^ expected).area < 1e-6


@pytest.mark.parametrize("west", [172, -188, 200])
def test_a_script_may_give_longitudes_past_180(west):
    (gap,) = find_gaps(
        [shapely.box(west, -6, west + 40, 6) - shapely.Point(west + 20, 0).buffer(1)]
    )
    assert gap.centre == pytest.approx(to_vectors(west + 20, 0), abs=1e-3)
    inside = gap.holds(to_vectors(west + np.array([-1, 1, 20, 39, 41]), 0))
    assert inside.tolist() == [False, True, False, True, False]


@pytest.mark.parametrize(
    "wide", [shapely.box(-100, -10, 100, 10), shapely.box(-179.9, 60, 179.9, 90)]
)
def test_a_wide_box_is_taken_as_drawn(wide):
    assert area_as_drawn(shapely.get_coordinates(wide)).equals(wide)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(
    "drawn",
    [
        ring((-180, 70), (180, 70), (180, 90), (-180, 90)),
        ring((-135, 70), (-45, 70), (45, 70), (135, 70)),
        ring((0, 70), (120, 70), (240, 70)),
    ],
)
def test_a_polar_cap_is_centred_on_its_pole(drawn, side):
    (gap,) = find_gaps([area_as_drawn(drawn * (1, side))])
    assert gap.centre == pytest.approx([0, 0, side], abs=1e-6)
    assert np.degrees(gap.radius) == pytest.approx(20, abs=1e-3)


def test_a_bow_tie_is_both_of_its_triangles():
    assert area_as_drawn(ring((0, 0), (10, 10), (10, 0), (0, 10))).area == pytest.approx(50)


def test_the_larger_side_of_a_ring_is_taken_when_the_inside_is_there():
    turn = np.linspace(0, 2 * np.pi, 721)
    circle = np.column_stack(
        [np.full(721, 0.5), 0.75**0.5 * np.cos(turn), 0.75**0.5 * np.sin(turn)]
    )
    (gap,) = find_gaps([area_around(circle, to_vectors(150, 20))])
    assert gap.centre == pytest.approx([-1, 0, 0], abs=1e-4)
    assert np.degrees(gap.radius) == pytest.approx(120, abs=0.01)


def test_touching_polygons_are_one_gap_and_distant_parts_are_two():
    apart = shapely.box(50, 0, 60, 5) | shapely.box(80, 0, 90, 5)
    gaps = find_gaps([shapely.box(0, 0, 5, 5), apart, shapely.box(5, 0, 10, 5)])
    assert [(gap.number, round(gap.area.area)) for gap in gaps] == [(1, 50), (2, 50), (2, 50)]


@pytest.mark.parametrize(("bulge", "hole"), [(0.05, 0), (3, 30)])
@pytest.mark.parametrize("east", [0, 180])
def test_a_sliver_between_two_plates_is_part_of_their_gap(bulge, hole, east):
    south = ring((-20, -20), (20, -20), (20, 0), (-20, 0))
    north = ring((-20, 0), (-10, 0), (0, bulge), (10, 0), (20, 0), (20, 20), (-20, 20))
    (gap,) = find_gaps([area_as_drawn(np.add(plate, (east, 0))) for plate in (south, north)])
    assert gap.area.area == pytest.approx(1600 - hole)


@pytest.mark.parametrize("is_one_feature", [False, True])
def test_a_cut_just_short_of_the_antimeridian_is_mended(is_one_feature):
    halves = [shapely.box(150, 0, 179.99, 40), shapely.box(-179.99, 0, -150, 40)]
    (gap,) = find_gaps([shapely.MultiPolygon(halves)] if is_one_feature else halves)
    assert gap.area.equals(shapely.box(150, 0, 180, 40) | shapely.box(-180, 0, -150, 40))


def test_a_cap_that_stops_just_short_of_the_antimeridian_has_no_slit():
    (gap,) = find_gaps([shapely.box(-179.9, 60, 179.9, 90)])
    assert to_lonlat(gap.edge)[1] == pytest.approx(60)


def test_a_thin_hole_in_one_polygon_stays_known():
    holed = shapely.box(0, 0, 20, 20) - shapely.box(5, 5, 15, 5.01)
    (gap,) = find_gaps([holed, shapely.box(20, 0, 40, 20)])
    assert gap.area.area == pytest.approx(799.9)


@pytest.mark.parametrize(("strip", "areas"), [(0, [800]), (0.03, [800]), (1, [400, 380])])
def test_gaps_with_a_hairline_between_them_are_one(strip, areas):
    gaps = find_gaps([shapely.box(0, 0, 20, 20), shapely.box(20 + strip, 0, 40, 20)])
    assert [gap.area.area for gap in gaps] == pytest.approx(areas)


def test_a_hairline_that_was_cut_out_of_one_feature_stays_known():
    gaps = find_gaps([shapely.box(0, 0, 40, 20) - shapely.box(20, 0, 20.03, 20)])
    assert sorted(gap.area.area for gap in gaps) == pytest.approx([399.4, 400])
