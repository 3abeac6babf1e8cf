"""India, Australia and Hawaii against what their authors found."""

import re

import numpy as np
import pygplates
import pytest
from known_paths import breaks, fit, rates
from pep_plates import ROTATIONS
from pep_published import INDIA_BREAKS, PACIFIC_AXES, australia, hawaii, india, india_axes, off_axis

from plate_tools.core.pep.settings import Method
from plate_tools.core.pep.table_paths import Reading, read_paths
from plate_tools.core.pep.table_text import read_table
from plate_tools.core.sphere import angle_between, to_vectors


@pytest.mark.parametrize(("weighted", "degrees"), [(True, 0.5), (False, 0.1)])
def test_india_gives_the_four_great_circles(published, weighted, degrees):
    found = fit(
        india(published), method=Method.GREAT_CIRCLES, breaks=INDIA_BREAKS, weighted=weighted
    )
    pairs = zip(found.stages, india_axes(published), strict=True)
    assert max(off_axis(*pair) for pair in pairs) < degrees


def test_australia_is_within_the_bayesian_intervals(published):
    found = fit(australia(published), bootstrap=500)
    (change,), (younger, older) = breaks(found), rates(found)
    assert 29.5 < change < 51.3
    assert 0.67 < younger < 1.88
    assert 0.02 < older < 2.99
    assert not any(stage.resolved for stage in found.stages)


@pytest.mark.parametrize("method", Method)
def test_hawaii_changes_at_its_bend(published, method):
    points = fit(hawaii(published), method=method).change_points
    bend = min(points, key=lambda point: abs(point.age - 48.5))
    assert 44 < bend.age < 51
    assert angle_between(bend.position, to_vectors(172.2, 32.4)) < np.radians(1)


def test_hawaii_in_two_stages_is_near_the_pacific_axes(published):
    stages = fit(hawaii(published), segments=2).stages
    assert max(map(off_axis, stages, PACIFIC_AXES)) < 17


@pytest.mark.parametrize("oldest", [100, np.inf])
def test_the_loop_in_africas_path_is_not_taken_for_a_quarter_turn(published, oldest):
    table = read_table(published / "poles/paleolatitude/apwp-torsvik-2012-vandervoo-2015.csv")
    (africa,) = (x for x in read_paths(table, Reading(oldest=oldest)).paths if x.group == "701")
    model = pygplates.RotationModel(f"{published}/{ROTATIONS}")
    johannesburg = to_vectors(28, -26)
    then = model.get_rotation(90.0, 701, anchor_plate_id=1) * pygplates.PointOnSphere(johannesburg)
    found = fit(africa.poles).total_rotation(90).apply(johannesburg)
    assert angle_between(found, then.to_xyz()) < np.radians(20)


def test_north_america_logs_the_scatter_of_its_reported_path(published):
    table = read_table(published / "poles/gallo2023/NAM_Cenozoic_APWP.csv")
    found = fit(read_paths(table).paths[0].poles)
    logged = float(re.search(r"scatter is ([\d.]+)", found.notes[1])[1])
    assert logged == pytest.approx(np.degrees(found.rms) / np.sqrt(2), rel=0.2)
