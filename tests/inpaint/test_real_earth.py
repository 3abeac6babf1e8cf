"""The bundled generator on today's plate boundaries, which it has never seen."""

import numpy as np
import pytest
from inpaint_accuracy import fill_cases, read_pb2002

from plate_tools.core.training.cases import cut_cases, cut_empty_cases
from plate_tools.core.training.evaluation import evaluate, false_boundaries


@pytest.fixture
def today(published):
    return [read_pb2002(published)]


@pytest.fixture
def recommend(processing):
    """Spare the alternatives, on whose number the recommendation does not depend."""
    return lambda algorithm, parameters: processing.run(algorithm, parameters | {"SAMPLES": 1})


def test_it_fills_a_gap_in_pb2002(processing, today):
    cases = cut_cases(today, 1, np.random.default_rng(0))
    ((_, proposal),) = fill_cases(processing.run, cases)
    assert {0, 1} <= {line.kind for line in proposal.recommended}
    assert all(proposal.alternatives)


@pytest.mark.statistics
def test_it_beats_straight_links_by_a_wide_margin(recommend, today):
    """The benchmark has hundreds of gaps. In these few, luck is worth about 0.035."""
    cases = cut_cases(today, 25, np.random.default_rng(0))
    means = {name: x for name, (x, _) in evaluate(fill_cases(recommend, cases)).items()}
    assert means["F1, recommended"] > max(means["F1, straight links"], 0.46) + 0.1
    assert means["Loose ends, recommended"] < 0.05


@pytest.mark.statistics
def test_a_gap_inside_a_plate_usually_comes_back_empty(recommend, today):
    cases = cut_empty_cases(today, 12, np.random.default_rng(0), 3000)
    measures = false_boundaries(proposal for _, proposal in fill_cases(recommend, cases))
    assert measures["Empty gaps left empty"][0] > 0.75
