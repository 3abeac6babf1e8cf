"""Choosing among networks, where the probability makes the right choice plain."""

import numpy as np
import pytest
from test_variants import GAP, lengths, lines_of
from test_vectorizing import scene_of

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.inpaint.consensus import Contest, shares_near, support
from plate_tools.core.inpaint.expectation import Expectation
from plate_tools.core.inpaint.hairpins import meandering
from plate_tools.core.inpaint.joining import courses_of
from plate_tools.core.inpaint.variants import Variants

CELLS = np.pad(np.ones((60, 60), bool), 10)


def upright(x, kind=RIDGE):
    return lines_of([(kind, (x, 10), (x, 70))])


def turning_at(y):
    """Return a boundary that is a ridge up to some height, and a trench beyond."""
    return lines_of([(RIDGE, (40.5, 10), (40.5, y)), (TRENCH, (40.5, y), (40.5, 70))])


def contest_of(networks, probability, charges=None):
    variants = [Variants.of(lines, GAP, probability, is_strict=False) for lines in networks]
    return Contest(
        variants, charges or [0] * len(networks), Expectation(probability, CELLS)
    ), variants


def best_of(networks, likely, charges=None):
    contest, variants = contest_of(networks, shares_near(likely, 80), charges)
    ((at, variant),) = contest.best(1)
    return at, variants[at].lines(variant)


def test_without_a_forecast_the_probability_is_the_share_of_samples():
    shares = shares_near([upright(20.5)] * 3 + [upright(60.5, TRENCH)], 80)
    assert shares[RIDGE, 40, [16, 17, 20, 23, 24]].tolist() == [0, *[0.75] * 3, 0]
    assert shares[TRENCH, 40, [20, 60]].tolist() == [0, 0.25]
    assert support(upright(21.5)[0], shares) == pytest.approx(0.75, abs=0.02)


def test_the_best_has_the_right_place_kind_and_length_and_no_flaw():
    right = upright(20.5)
    networks = [upright(30.5), upright(20.5, TRENCH), [], right + upright(21.5), right, right]
    assert best_of(networks, [right], [0, 0, 0, 0, 0.05, 0])[0] == 5


def test_the_runners_up_are_other_samples_and_not_variants_of_the_best():
    networks = [upright(60.5), turning_at(50), upright(42.5)]
    contest, _ = contest_of(networks, shares_near([upright(40.5), turning_at(50)], 80))
    assert [at for at, _ in contest.best(5)] == [1, 2, 0]


def test_the_best_changes_kind_where_that_is_likely():
    _, lines = best_of([turning_at(30)], [turning_at(y) for y in (50, 58, 62)])
    assert lengths(lines) == pytest.approx([48, 12, 0], abs=1)


def test_only_an_alternative_makes_up_a_length_with_a_less_likely_kind():
    probability = np.zeros((3, 80, 80))
    probability[[RIDGE, TRENCH], :, 37:44] = np.reshape([0.5, 0.9], (2, 1, 1))
    contest, (variants, _) = contest_of([turning_at(16)] * 2, probability)
    best, alternative = (variants.lines(x[0][1]) for x in (contest.best(1), contest.spread(2)))
    assert lengths(best) == [6, 54, 0]
    assert lengths(alternative)[RIDGE] > 20


def test_an_unlikely_kind_is_not_drawn_for_the_small_chance_of_a_hit():
    fault = upright(40.5, OTHER)
    pieces = (OTHER, (40.5, 10), (40.5, 30)), (TRENCH, (40.5, 30), (40.5, 50))
    with_trench = lines_of([*pieces, (OTHER, (40.5, 50), (40.5, 70))])
    assert lengths(best_of([with_trench], [fault] * 9 + [with_trench])[1])[TRENCH] == 0
    assert lengths(best_of([with_trench], [fault] + [with_trench] * 9)[1])[TRENCH] > 0


def test_a_ridge_that_is_surely_somewhere_is_drawn_though_no_place_is_likely():
    anywhere = [upright(x + 0.5) for x in range(14, 66, 3)]
    assert best_of([[], upright(40.5)], anywhere)[0] == 1
    assert best_of([[], upright(40.5)], anywhere[8:10] + [[]] * 16)[0] == 0


def test_an_empty_gap_is_best_left_empty():
    assert best_of([upright(20.5), []], [[]]) == (1, [])


def test_alternatives_come_from_different_samples_and_span_the_likely_lengths():
    likely = shares_near([turning_at(y) for y in range(20, 61, 5)], 80)
    contest, variants = contest_of([turning_at(40)] * 6, likely)
    chosen = contest.spread(3)
    assert len(dict(chosen)) == 3
    first, *others = (lengths(variants[at].lines(variant))[RIDGE] for at, variant in chosen)
    assert min(others) < first == 30 < max(others)


def test_a_horseshoe_meanders_through_any_change_of_kind_unless_it_has_a_junction():
    horseshoe = (RIDGE, (30, 10), (30, 60), (40, 60)), (TRENCH, (40, 60), (40, 10))
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])
    assert meandering(courses_of(lines_of(horseshoe), scene)) == pytest.approx(110 - 25, abs=3)
    assert meandering(courses_of(lines_of([*horseshoe, (OTHER, (40, 60), (70, 60))]), scene)) == 0
    assert meandering([]) == 0
