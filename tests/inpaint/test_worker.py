"""The worker process: warm between runs, replaced when it dies, and never left behind."""

import os
import signal
import subprocess
import sys
import time

import pytest
from boundary_files import layers

from plate_tools.core.inpaint.pipes import write_message

#: Stands in for a job that computes for a long time and sends nothing.
SILENT_JOB = """
import time
from plate_tools.core.inpaint.pipes import read_requests
for request in read_requests():
    print("busy", flush=True)
    time.sleep(600)
"""


def is_running(pid):
    """Tell whether a process is there, and is not just waiting to be reaped."""
    command = ["ps", "-o", "stat=", "-p", str(pid)]
    state = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


def ends_soon(pid):
    deadline = time.monotonic() + 5
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not is_running(pid)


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


def test_it_starts_before_the_layers_are_read(processing, client, tmp_path):
    from qgis.core import QgsProcessingException

    client.stop_worker()
    with pytest.raises(QgsProcessingException, match="The gap is empty"):
        processing.run("platetools:inpaintboundaries", layers(tmp_path, gap=()))
    assert client._worker.process.poll() is None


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


def test_a_program_that_is_no_python_is_named_with_its_last_words(run, monkeypatch, tmp_path):
    from qgis.core import QgsProcessingException

    program = tmp_path / "python2"
    program.write_text("#!/bin/sh\necho Unknown option >&2\nexit 2\n")
    program.chmod(0o755)
    monkeypatch.setenv("PLATE_TOOLS_PYTHON", str(program))
    with pytest.raises(
        QgsProcessingException, match=r"python2\) .* code 2.*3\.11.*\nUnknown option"
    ):
        run()


def test_unloading_ends_it_and_a_run_in_progress_says_so(run, client):
    from qgis.core import QgsApplication, QgsProcessingException

    provider, seen = QgsApplication.processingRegistry().providerById("platetools"), []

    def unload(_):
        if not seen:
            seen.append(client._worker.process)
            provider.unload()

    try:
        with pytest.raises(QgsProcessingException, match="Plate Tools was unloaded"):
            run(unload)
    finally:
        provider.load()
    assert seen[0].poll() is not None


@pytest.fixture
def watched(tmp_path):
    """Start qgis_process; return it, and its worker's id once the worker has the request."""
    python, record = tmp_path / "python", tmp_path / "pid"
    python.write_text(f'#!/bin/sh\necho $$ >"{record}"\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)

    def start(samples):
        inputs = layers(tmp_path) | {"SAMPLES": samples, "ALTERNATIVES": tmp_path / "a.gpkg"}
        command = ["qgis_process", "run", "platetools:inpaintboundaries", "--"]
        command += [f"{name}={value}" for name, value in inputs.items()]
        variables = os.environ | {"PLATE_TOOLS_PYTHON": str(python)}
        qgis = subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True)
        assert any(line.startswith("Running ") for line in qgis.stdout)
        return qgis, int(record.read_text())

    return start


def test_it_ends_with_qgis(watched):
    qgis, worker = watched(samples=1)
    qgis.communicate(timeout=120)
    assert qgis.returncode == 0
    assert ends_soon(worker)


def test_it_ends_when_qgis_is_killed_while_it_computes(watched):
    qgis, worker = watched(samples=1000)
    with qgis:
        was_running = is_running(worker)
        qgis.kill()
    assert was_running
    assert qgis.returncode == -signal.SIGKILL
    assert ends_soon(worker)


def test_it_ends_when_its_input_closes_even_if_it_has_nothing_to_send():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SILENT_JOB], bufsize=0, **pipes) as worker:
        try:
            write_message(worker.stdin, b"{}")
            assert worker.stdout.readline() == b"busy\n"
            worker.stdin.close()
            assert worker.wait(timeout=10) == 0
        finally:
            worker.kill()
