"""Variants of small networks, whose plates can be counted."""

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from plate_tools.core.curves import evenly, length_of
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Line
from plate_tools.core.inpaint.polylines import ends_of, shapes_of
from plate_tools.core.inpaint.variants import Variants

GAP = shapely.box(10, 10, 70, 70)
ANY_KIND = np.ones((3, 80, 80))
#: A trench from west to east, with a back-arc that is half ridge and half fault.
BACK_ARC = [
    (TRENCH, (10, 40), (20, 40)),
    (TRENCH, (20, 40), (60, 40)),
    (TRENCH, (60, 40), (70, 40)),
    (RIDGE, (20, 40), (20, 55), (40, 55)),
    (OTHER, (40, 55), (60, 55), (60, 40)),
]


def lines_of(network):
    return [Line(kind, evenly(np.array(points, float), 0.5)) for kind, *points in network]


def all_variants(lines, gap=GAP, probability=ANY_KIND, is_strict=False):
    variants = Variants.of(lines, gap, probability, is_strict)
    return [variants.lines(at) for at in range(len(variants.kinds))]


def lengths(lines):
    return [round(sum(length_of(x.points) for x in lines if x.kind == kind)) for kind in range(3)]


def plates(lines):
    """Count the plates, and the lines that part none."""
    noded = shapely.union_all([*shapes_of(lines), GAP.exterior], grid_size=1e-4)
    found, ropes, dangles, _ = shapely.polygonize_full(shapely.get_parts(noded))
    return len(found.geoms), len(ropes.geoms) + len(dangles.geoms)


def test_a_small_plate_merges_with_either_neighbour():
    found = all_variants(lines_of(BACK_ARC))
    assert lengths(found[0]) == [35, 60, 35]
    merged = [lengths(lines) for lines in found if plates(lines)[0] == 2]
    assert sorted(merged) == [[0, 60, 0], [35, 20, 35]]


def test_a_change_of_kind_moves_along_a_boundary_both_ways():
    found = all_variants(lines_of([(RIDGE, (10, 40), (40, 40)), (TRENCH, (40, 40), (70, 40))]))
    assert {lengths(lines)[RIDGE] for lines in found} == {10, 20, 30, 40, 50}
    assert {sum(lengths(lines)) for lines in found} == {60}


@pytest.mark.parametrize(
    ("network", "expected"),
    [
        ([], [[0, 0, 0]]),
        ([(RIDGE, (10, 15), (14, 10))], [[6, 0, 0]]),
        ([(RIDGE, (10, 40), (70, 40))], [[60, 0, 0], [40, 0, 20]]),
        ([(OTHER, (10, 40), (70, 40))], [[0, 0, 60], [20, 0, 40], [0, 20, 40]]),
    ],
)
def test_a_line_between_known_ones_changes_only_in_the_middle_and_if_it_is_long(network, expected):
    assert list(map(lengths, all_variants(lines_of(network)))) == expected


@pytest.mark.parametrize(
    ("is_strict", "other", "longest"), [(False, 0.2, 20), (True, 0.2, 0), (True, 0.5, 20)]
)
def test_strictly_a_ridge_becomes_a_fault_only_where_that_is_likelier(is_strict, other, longest):
    probability = ANY_KIND * np.reshape([0.4, 0, other], (3, 1, 1))
    found = all_variants(lines_of([(RIDGE, (10, 40), (70, 40))]), GAP, probability, is_strict)
    assert max(lengths(lines)[OTHER] for lines in found) == longest


def test_no_line_becomes_a_kind_that_is_not_expected_there():
    probability = ANY_KIND.copy()
    probability[TRENCH, :, 25:55] = 0
    found = all_variants(lines_of([(OTHER, (10, 40), (70, 40))]), GAP, probability)
    assert list(map(lengths, found)) == [[0, 0, 60], [20, 0, 40]]


def test_no_speck_is_left_among_other_kinds():
    fork = [(OTHER, (10, 40), (40, 40)), (OTHER, (40, 10), (40, 40))]
    arm = [(RIDGE, (40, 40), (42, 40)), (TRENCH, (42, 40), (70, 40))]
    for lines in all_variants(lines_of(fork + arm)):
        (short,) = (line for line in lines if length_of(line.points) < 3)
        assert short.kind == RIDGE


def test_one_of_two_boundaries_that_reach_a_hole_does_not_go():
    outer = [(RIDGE, (10, y), (20, 40)) for y in (30, 50)]
    inner = [(RIDGE, (35, y), (28, 40)) for y in (37, 43)]
    links = [(TRENCH, (20, 40), (28, 40)), (TRENCH, (45, 40), (70, 40))]

    def least(network):
        found = all_variants(lines_of(network), GAP - shapely.box(35, 35, 45, 45))
        return min(map(len, found)) - len(network)

    assert least(outer + inner + links) == 0
    assert least([*outer, *inner, *links, (TRENCH, (40, 45), (40, 70))]) == -1


def test_a_loop_does_not_go_and_leave_its_stem():
    noose = [(RIDGE, (10, 40), (40, 40)), (RIDGE, (40, 40), (50, 30), (50, 50), (40, 40))]
    assert {plates(lines)[0] for lines in all_variants(lines_of(noose))} == {2}


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_every_variant_is_closed_and_continues_each_known_line(seed):
    rng = np.random.default_rng(seed)
    edges = shapely.voronoi_polygons(
        shapely.multipoints(rng.uniform(15, 65, (7, 2))), extend_to=GAP
    )
    merged = shapely.line_merge(
        shapely.union_all(shapely.boundary(edges.geoms)) & GAP.buffer(-1e-8)
    )
    lines = lines_of((rng.integers(3), *edge.coords) for edge in merged.geoms)

    def continued(variant):
        kinds = np.repeat([line.kind for line in variant], 2)
        on_edge = shapely.dwithin(GAP.exterior, shapely.points(ends_of(variant)), 1e-6)
        return sorted(zip(kinds[on_edge], map(tuple, ends_of(variant)[on_edge]), strict=True))

    for variant in all_variants(lines):
        assert plates(variant) in {(7, 0), (6, 0)}
        assert continued(variant) == continued(lines)
