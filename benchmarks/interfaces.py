"""The two ways in which scripts run an algorithm."""

import atexit
import json
import subprocess
from collections.abc import Callable
from functools import cache
from typing import Any

#: Takes an algorithm's id and parameters, and returns its results.
Runner = Callable[[str, dict[str, Any]], dict[str, Any]]


@cache
def start_qgis() -> Any:
    """Start QGIS and Processing in this process, without the plugin, and return the application."""
    from qgis.core import QgsApplication

    application = QgsApplication([], False)
    application.initQgis()

    from processing.core.Processing import Processing

    Processing.initialize()
    return application


@cache
def in_process() -> Runner:
    """Start QGIS in this process, with the plugin, and return ``processing.run``."""
    application = start_qgis()

    import processing

    import plate_tools

    plugin: Any = plate_tools.classFactory(None)
    plugin.initProcessing()
    # The closure keeps the application alive until the plugin is unloaded.
    atexit.register(lambda: (plugin.unload(), application))
    return processing.run


def qgis_process(
    algorithm: str, parameters: dict[str, Any], env: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Run an algorithm in a new ``qgis_process``, and return the finished process."""
    return subprocess.run(
        ["qgis_process", "run", algorithm, "-"],
        input=json.dumps({"inputs": parameters}, default=str),
        env=env,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )


def through_qgis_process(algorithm: str, parameters: dict[str, Any]) -> dict[str, Any]:
    """Return the results of a new ``qgis_process``."""
    process = qgis_process(algorithm, parameters)
    if process.returncode:
        raise RuntimeError(process.stderr)
    return json.loads(process.stdout)["results"]
