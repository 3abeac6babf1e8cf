"""Fixtures that run the algorithms through real QGIS."""

import atexit
import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import interfaces
import pytest
from environments import ROOT, make_python
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main():
    status = pytest.ExitCode.INTERNAL_ERROR
    try:
        status = yield
        return status
    finally:
        if interfaces.start_qgis.cache_info().currsize:
            atexit.register(_exit_without_teardown, status)


def _exit_without_teardown(status):
    """End a process that holds QGIS with the status of its tests.

    As it exits, QGIS may use PROJ's context after that is freed, and crash. ``exitQgis`` is no
    cure: it crashes if a layer is still open, and QGIS keeps those of every failed run. How the
    plugin exits is tested through ``qgis_process`` and the desktop.
    """
    from qgis.core import QgsProcessingUtils

    try:
        sys.stdout.flush()
        shutil.rmtree(QgsProcessingUtils.tempFolder())
    finally:
        os._exit(status)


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
    interfaces.in_process()
    return importlib.import_module("processing")


@pytest.fixture(scope="session")
def archive():
    """The plugin's zip, newly built."""
    subprocess.run([ROOT / "run", "package"], check=True)
    return ROOT / "dist" / "plate_tools.zip"


@pytest.fixture(scope="session")
def bare_python(tmp_path_factory):
    """An environment with what QGIS's installers have, and no packages for inpainting."""
    absent = ("torch", "skimage", "safetensors", "pygplates", "tqdm")
    return make_python(tmp_path_factory.mktemp("bare"), absent)


@pytest.fixture(scope="session")
def separate_python(tmp_path_factory):
    """An environment with only what the commands for inpainting install, of what we import."""
    folder = tmp_path_factory.mktemp("with space")
    return make_python(folder, ("matplotlib", "osgeo", "pyproj", "PyQt", "pygplates", "tqdm"))


@pytest.fixture(scope="session")
def qgis_process():
    """Run an algorithm with ``qgis_process``; the finished process has ``results`` on success."""

    def run(algorithm, env=None, **inputs):
        process = interfaces.qgis_process(
            f"platetools:{algorithm}", inputs, os.environ | (env or {})
        )
        if process.returncode == 0:
            process.results = json.loads(process.stdout)["results"]
        return process

    return run
