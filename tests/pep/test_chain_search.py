"""The search over chains, against trying every chain."""

from itertools import combinations

import numpy as np
import pytest
from known_paths import breaks, fit, path

from plate_tools.core.pep.chains import ChainOdds, best_chains, chain_cost, penalty_ranges
from plate_tools.core.pep.circles import fit_circle
from plate_tools.core.pep.settings import Method


def every_chain(nodes, count):
    return [
        np.array([0, *inner, nodes - 1]) for inner in combinations(range(1, nodes - 1), count - 1)
    ]


@pytest.fixture
def costs():
    young, old = np.indices((9, 9))
    values = np.random.default_rng(1).uniform(0, 1, (9, 9)) * (old - young) ** 2
    return np.where(old - young >= 2, values, np.inf)


def test_each_count_gets_its_cheapest_chain(costs):
    chains = best_chains(costs, 20)
    assert list(chains) == [1, 2, 3, 4]
    for count, chain in chains.items():
        assert chain_cost(costs, chain) == min(chain_cost(costs, c) for c in every_chain(9, count))


def test_each_lambda_falls_in_the_range_of_the_count_that_it_chooses():
    counts, totals = np.arange(1, 7), np.array([50, 20, 18, 5, 4.5, 4.6])
    ranges = penalty_ranges(counts, totals)
    for penalty in np.geomspace(0.01, 100, 30):
        low, high = ranges[np.argmin(totals + penalty * counts)]
        assert low <= penalty <= high
    assert [count for count, span in zip(counts, ranges, strict=True) if span is None] == [3, 6]


def test_chains_are_drawn_by_their_odds(costs):
    chains = every_chain(9, 3)
    odds = np.exp([-chain_cost(costs, chain) / 2 for chain in chains])
    table = ChainOdds(costs, 5)
    assert table.by_count[3] == pytest.approx(np.log(odds.sum()))
    assert table.by_count[5] == -np.inf
    drawn = table.draw(3, 4000, np.random.default_rng(0))
    shares = [np.all(drawn == chain, axis=1).mean() for chain in chains]
    assert shares == pytest.approx(odds / odds.sum(), abs=0.03)


def test_lambda_minimises_equation_4_of_the_paper():
    poles = path(noise=0.5, ages=np.arange(0, 61, 6))
    runs = np.full((11, 11), np.inf)
    for first, last in zip(*np.triu_indices(11, 2), strict=True):
        runs[first, last] = fit_circle(poles.vectors[first : last + 1]).cost
    chains = [chain for count in range(1, 6) for chain in every_chain(11, count)]
    for penalty in (1e-7, 1e-4, 1e-2, 10):
        best = min(chains, key=lambda chain: chain_cost(runs, chain) + penalty * len(chain))
        found = fit(poles, method=Method.SMALL_CIRCLES, penalty=penalty)
        assert breaks(found) == poles.ages[best[1:-1]].tolist()
        assert found.search.costs == pytest.approx(runs, abs=1e-12)
