"""Two runs at once give what each gives alone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from inpaint.boundary_files import read
from interfaces import through_qgis_process
from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
)
from qgis.PyQt.QtCore import QEventLoop, QTimer
from steady_worlds import INPAINT, LINES, PEP, inputs


@pytest.fixture(scope="module")
def alone(processing, tmp_path_factory):
    """For each algorithm, two sets of parameters with the lines that each gives."""

    def run(algorithm, variant):
        folder = tmp_path_factory.mktemp("alone")
        parameters, path = inputs(algorithm, folder, variant), folder / "lines.geojson"
        processing.run(algorithm, parameters | {LINES[algorithm]: str(path)})
        return algorithm, parameters, read(path)

    runs = [run(algorithm, variant) for algorithm in (INPAINT, PEP) for variant in (0, 1)]
    assert [] != runs[0][2] != runs[1][2]
    assert [] != runs[2][2] != runs[3][2]
    return runs


def into(folder, runs):
    """Return each run's algorithm and parameters, and its file. All files share one folder."""
    paths = [folder / f"{index}.geojson" for index in range(len(runs))]
    jobs = [(a, p | {LINES[a]: str(path)}) for (a, p, _), path in zip(runs, paths, strict=True)]
    return jobs, paths


def test_tasks_in_one_qgis(alone, tmp_path):
    jobs, paths = into(tmp_path, alone)
    loop, finished, kept = QEventLoop(), [], []
    manager = QgsApplication.taskManager()
    manager.threadPool().setMaxThreadCount(len(jobs))

    def finish(is_ok, _):
        finished.append(is_ok)
        if len(finished) == len(jobs):
            loop.quit()

    for name, parameters in jobs:
        algorithm = QgsApplication.processingRegistry().algorithmById(name)
        kept.append((QgsProcessingContext(), QgsProcessingFeedback()))
        task = QgsProcessingAlgRunnerTask(algorithm, parameters, *kept[-1])
        task.executed.connect(finish)
        manager.addTask(task)
    QTimer.singleShot(300_000, loop.quit)
    loop.exec()
    assert finished == [True] * len(jobs), [feedback.textLog() for _, feedback in kept]
    assert list(map(read, paths)) == [lines for _, _, lines in alone]
    assert sorted(tmp_path.iterdir()) == paths


def test_two_processes(alone, tmp_path):
    jobs, paths = into(tmp_path, alone[:2])
    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(lambda job: through_qgis_process(*job), jobs))
    assert list(map(read, paths)) == [lines for _, _, lines in alone[:2]]
    assert sorted(tmp_path.iterdir()) == paths
