"""Cancel is heeded in every phase of a run, and leaves nothing. benchmarks/cancel.py times it."""

from pathlib import Path

import pytest
from cancel import Watcher, every_output
from qgis.core import QgsProcessingException

SAMPLES = Path(__file__).parents[1] / "resources" / "samples"
LAYERS = {name: str(SAMPLES / f"{name.lower()}.geojson") for name in ("RIDGES", "TRENCHES", "GAP")}
#: The inputs of each algorithm, and modules that must look at Cancel, from reading to writing.
CASES = {
    "fitpepsegments": (
        {"INPUT": str(SAMPLES / "poles.csv"), "BOOTSTRAP": 50, "SEGMENTS": 2},
        {"analysis", "refine", "posterior", "report", "outputs"},
    ),
    "inpaintboundaries": (
        LAYERS | {"CONTINENTS": LAYERS["GAP"], "SAMPLES": 2},
        {"boundary_layers", "worker_client", "inpaint_run", "report", "outputs"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_progress_moves_and_every_phase_can_be_cancelled(processing, tmp_path, name):
    algorithm, (inputs, phases) = f"platetools:{name}", CASES[name]
    parameters, whole, shown = inputs | every_output(algorithm, tmp_path), Watcher(), []
    whole.progressChanged.connect(shown.append)
    processing.run(algorithm, parameters, feedback=whole)
    assert shown == sorted(shown)
    assert len(set(shown)) >= 4
    assert shown[-1] == 100
    earlier = {path: path.read_bytes() for path in tmp_path.iterdir()}

    # The last place in each module, and from the end: cancelling the worker makes it start again.
    places = {place.partition(".")[0]: place for place in whole.waits}
    assert phases <= set(places)
    for place in reversed(places.values()):
        with pytest.raises(QgsProcessingException, match="Cancelled"):
            processing.run(algorithm, parameters | {"SEED": 7}, feedback=Watcher(place))
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == earlier, place
