"""The worker process: warm between runs, replaced when it dies, and never left behind."""

import subprocess
import sys

import pytest
from boundary_files import layers


@pytest.fixture
def client(processing):
    from plate_tools.plate_tools_plugin import worker_client

    return worker_client


@pytest.fixture
def run(processing, tmp_path):
    from qgis.core import QgsProcessingFeedback

    def go(on_progress=None):
        feedback = QgsProcessingFeedback()
        if on_progress:
            feedback.progressChanged.connect(lambda _: on_progress(feedback))
        parameters = layers(tmp_path) | {"OUTPUT": "memory:"}
        results = processing.run("platetools:inpaintboundaries", parameters, feedback=feedback)
        return results["OUTPUT"].featureCount()

    return go


def test_it_stays_warm_and_is_replaced_after_a_crash(run, client):
    from qgis.core import QgsProcessingException

    count = run()
    first = client._worker.process
    with pytest.raises(QgsProcessingException, match=r"ended with code -9\. Run again"):
        run(lambda _: first.kill())
    assert run() == count > 0
    assert client._worker.process is not first


def test_cancel_kills_it(run, client):
    from qgis.core import QgsProcessingException

    seen = []
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run(lambda feedback: (seen.append(client._worker.process), feedback.cancel()))
    assert seen[0].poll() is not None


def test_a_wrong_interpreter_is_named(run, monkeypatch, tmp_path):
    from qgis.core import QgsProcessingException

    monkeypatch.setenv("PLATE_TOOLS_PYTHON", str(tmp_path / "nowhere"))
    with pytest.raises(QgsProcessingException, match=r"Cannot start .*nowhere.*PLATE_TOOLS_PYTHON"):
        run()


def test_it_ends_when_its_input_closes():
    command = [sys.executable, "-c", "from plate_tools.core.inpaint.worker import main; main()"]
    assert subprocess.run(command, input=b"", timeout=120, check=False).returncode == 0
