"""The bundled generator on today's plate boundaries, which it has never seen."""

from inpaint_accuracy import fill_cases, read_pb2002
from interfaces import through_qgis_process

from plate_tools.core.training.evaluation import evaluate


def test_qgis_process_fills_a_gap_in_pb2002(published):
    ((_, proposal),) = fill_cases(through_qgis_process, read_pb2002(published), 1)
    assert {0, 1} <= {line.kind for line in proposal.recommended}
    assert all(proposal.alternatives)


def test_it_beats_straight_links_over_a_hundred_gaps(processing, published):
    measures = evaluate(fill_cases(processing.run, read_pb2002(published), 100))
    assert measures["F1, recommended"][0] > max(measures["F1, straight links"][0], 0.46)
    assert measures["Loose ends, recommended"][0] < 0.08
