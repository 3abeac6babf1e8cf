"""A run that fails leaves earlier files as they were, adds none, and does not spoil the next."""

import gc
import resource
import sys
from contextlib import contextmanager

import pytest
from inpaint.boundary_files import RIDGE
from qgis.core import QgsProcessingException, QgsProcessingFeedback
from steady_worlds import INPAINT, LINES, PEP, contents, inputs, memory_layer

#: In the order of writing. A small file comes first, so that there is something to take back.
FILES = {
    PEP: {"EULER_POLES": "a.geojson", "ROTATION_FILE": "b.rot", "RESIDUALS": "c.gpkg"},
    INPAINT: {"OUTPUT": "a.shp", "ALTERNATIVES": "b.gpkg", "DIVERGENCE": "c.tif"},
}


@pytest.fixture
def earlier(tmp_path):
    """Return the parameters of a run whose outputs would replace files, and check those after."""
    folder = tmp_path / "results"
    folder.mkdir()
    for names in FILES.values():
        for name in names.values():
            (folder / name).write_text("earlier work")
    before = contents(folder)
    yield (
        lambda algorithm: (
            inputs(algorithm, tmp_path / "inputs")
            | {output: str(folder / name) for output, name in FILES[algorithm].items()}
        )
    )
    assert contents(folder) == before


@contextmanager
def files_limited_to(size):
    """Make writing fail past a size, as it does when the disk fills up."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def worker(processing):
    """Return a function that gives the worker's process, which is started if need be."""
    from plate_tools.plate_tools_plugin import worker_client

    def process():
        worker_client.start_worker()
        return worker_client._worker.process

    return process


@pytest.mark.parametrize(
    ("algorithm", "only", "size"),
    [
        (PEP, None, 50_000),
        (PEP, "EULER_POLES", 300),
        (PEP, "ROTATION_FILE", 100),
        (INPAINT, None, 50_000),
        (INPAINT, "OUTPUT", 300),
        (INPAINT, "DIVERGENCE", 1000),
    ],
)
def test_a_full_disk(processing, worker, earlier, algorithm, only, size):
    parameters = earlier(algorithm) | {
        name: None for name in FILES[algorithm] if only not in (None, name)
    }
    # The worker would inherit the limit, and keep it.
    worker()
    with pytest.raises(QgsProcessingException, match=r"^Cannot write"), files_limited_to(size):
        processing.run(algorithm, parameters)


@pytest.mark.parametrize("algorithm", [PEP, INPAINT])
def test_cancelling_once_a_file_is_written(processing, earlier, tmp_path, algorithm):
    from plate_tools.core.staging import Staging

    feedback, written = QgsProcessingFeedback(), []

    def cancel(frame, event, _):
        if event == "call" and frame.f_code is Staging.stand_in.__code__:
            written.extend(tmp_path.glob("results/.plate_tools-*/new/a.*"))
            if written:
                feedback.cancel()

    parameters = earlier(algorithm)
    sys.setprofile(cancel)
    try:
        with pytest.raises(QgsProcessingException, match="Cancelled"):
            processing.run(algorithm, parameters, feedback=feedback)
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("algorithm", [PEP, INPAINT])
def test_a_cancelled_run_keeps_nothing_in_memory(processing, earlier, algorithm):
    from plate_tools.plate_tools_plugin.algorithm import Run

    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(feedback.cancel)
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        processing.run(algorithm, earlier(algorithm), feedback=feedback)
    gc.collect()
    assert not [x for x in gc.get_objects() if type(x) is Run and x.feedback is feedback]


def test_a_worker_out_of_memory_says_so(processing, worker, earlier):
    parameters = earlier(INPAINT)
    processing.run(INPAINT, parameters | dict.fromkeys(FILES[INPAINT]))
    resource.prlimit(worker().pid, resource.RLIMIT_AS, (2**20, 2**20))
    # The request is larger than any memory that the worker has to spare.
    ridge = memory_layer(RIDGE.segmentize(1e-4))
    with pytest.raises(QgsProcessingException, match="out of memory"):
        processing.run(INPAINT, parameters | {"RIDGES": ridge})


def test_a_worker_that_died_between_runs_is_replaced(processing, worker, tmp_path):
    process = worker()
    process.kill()
    process.wait()
    results = processing.run(INPAINT, inputs(INPAINT, tmp_path) | {LINES[INPAINT]: "memory:"})
    assert results["OUTPUT"].featureCount() > 0
