"""Runs in one QGIS leave nothing behind. benchmarks/speed.py does a hundred, and this a few."""

import pytest
from speed_rows import job
from speed_targets import LEAK_MB
from steady_worlds import INPAINT, PEP, inputs


@pytest.mark.statistics
def test_no_memory_process_thread_or_file_is_gained(tmp_path):
    file = str(tmp_path / "lines.gpkg")
    runs = [
        (PEP, inputs(PEP, tmp_path) | {"ARCS": file, "EULER_POLES": "TEMPORARY_OUTPUT"}),
        (INPAINT, inputs(INPAINT, tmp_path) | {"ALTERNATIVES": file, "OUTPUT": "TEMPORARY_OUTPUT"}),
    ]
    gained = job("many_runs", runs=runs, rounds=7, settling=3)["gained"]
    assert gained.pop("MB") < LEAK_MB
    assert gained == dict.fromkeys(gained, 0)
