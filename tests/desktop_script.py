"""Run inside the QGIS desktop by test_desktop.py: presses Run twice in each algorithm's dialog."""

import json
import os
import traceback
from pathlib import Path

import processing
from qgis.core import QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QEventLoop, QTimer
from qgis.PyQt.QtWidgets import QApplication
from qgis.utils import iface, loadPlugin, plugins, startPlugin

folder = Path(os.environ["DESKTOP_TEST_FOLDER"])
samples = Path(os.environ["QGIS_PLUGINPATH"], "plate_tools", "resources", "samples")
project = QgsProject.instance()


def layer(name):
    return project.addMapLayer(QgsVectorLayer(str(samples / name), Path(name).stem, "ogr"))


def run_twice(algorithm, inputs, outputs):
    """Return, for each run, whether it succeeded and the feature counts of the layers it added."""
    dialog = processing.createAlgorithmDialog(f"platetools:{algorithm}", inputs | outputs)
    dialog.show()
    dialog.grab().save(str(folder / f"{algorithm}.png"))
    runs = []
    for _ in range(2):
        before, loop = set(project.mapLayers()), QEventLoop()
        dialog.algorithmFinished.connect(loop.quit)
        QTimer.singleShot(0, dialog.runButton().click)
        loop.exec()
        QApplication.processEvents()
        added = [project.mapLayer(name) for name in set(project.mapLayers()) - before]
        counts = [new.featureCount() for new in added if isinstance(new, QgsVectorLayer)]
        runs.append({"ok": dialog.wasExecuted(), "features": sorted(counts)})
    dialog.grab().save(str(folder / f"{algorithm}_log.png"))
    dialog.close()
    return runs


def main():
    try:
        if "plate_tools" not in plugins:
            loadPlugin("plate_tools")
            startPlugin("plate_tools")
        lines = {
            name: layer(f"{name.lower()}.geojson")
            for name in ("GAP", "RIDGES", "TRENCHES", "OTHER")
        }
        report = {
            "fitpepsegments": run_twice(
                "fitpepsegments", {"INPUT": layer("poles.csv")}, {"ARCS": "TEMPORARY_OUTPUT"}
            ),
            "inpaintboundaries": run_twice(
                "inpaintboundaries",
                lines,
                {"OUTPUT": "TEMPORARY_OUTPUT", "DIVERGENCE": "TEMPORARY_OUTPUT"},
            ),
        }
        from plate_tools.plate_tools_plugin import worker_client

        report["worker"] = worker_client._worker.process.pid
    except Exception:
        report = {"error": traceback.format_exc()}
    (folder / "report.json").write_text(json.dumps(report))
    iface.mainWindow().grab().save(str(folder / "desktop.png"))
    project.clear()
    iface.actionExit().trigger()


QTimer.singleShot(0, main)
