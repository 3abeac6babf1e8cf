"""Fixtures that run the algorithms through real QGIS."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def published():
    """The folder of published data; tests that need it are skipped without it."""
    folder = os.environ.get("PLATE_TOOLS_DATA")
    if not folder:
        pytest.skip("PLATE_TOOLS_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def processing():
    """QGIS's ``processing`` module, in this process, with the plugin loaded."""
    from qgis.core import QgsApplication

    application = QgsApplication([], False)
    application.initQgis()

    import processing
    from processing.core.Processing import Processing

    import plate_tools

    Processing.initialize()
    plugin = plate_tools.classFactory(None)
    plugin.initProcessing()
    yield processing
    plugin.unload()


@pytest.fixture(scope="session")
def qgis_process():
    """Run an algorithm with ``qgis_process``; the finished process has ``results`` on success."""

    def run(algorithm, env=None, **inputs):
        process = subprocess.run(
            ["qgis_process", "run", f"platetools:{algorithm}", "-"],
            input=json.dumps({"inputs": inputs}, default=str),
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        if process.returncode == 0:
            process.results = json.loads(process.stdout)["results"]
        return process

    return run
