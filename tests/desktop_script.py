"""Run inside the QGIS desktop by test_desktop.py: a new user's first visit, and what it showed."""

import json
import os
import sys
import time
import traceback
from pathlib import Path

import processing
import pyplugin_installer
from processing.core.ProcessingConfig import ProcessingConfig
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from processing.modeler.ModelerDialog import ModelerDialog
from qgis.core import (
    QgsApplication,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsVectorLayer,
)
from qgis.gui import QgsProcessingAlgorithmDialogBase
from qgis.PyQt.QtCore import QEvent, QEventLoop, QTimer
from qgis.PyQt.QtWidgets import QApplication, QDockWidget, QTextBrowser
from qgis.utils import iface, unloadPlugin

PEP, INPAINT = "platetools:fitpepsegments", "platetools:inpaintboundaries"
folder = Path(os.environ["DESKTOP_TEST_FOLDER"])
project = QgsProject.instance()
report = {}


def wait_until(condition):
    deadline = time.monotonic() + 300
    while True:
        loop = QEventLoop()
        QTimer.singleShot(50, loop.quit)
        loop.exec()
        if condition():
            return
        assert time.monotonic() < deadline, "waited in vain"


def photograph(widget, name):
    QApplication.processEvents()
    widget.grab().save(str(folder / f"{name}.png"))


def photograph_map(name):
    iface.messageBar().clearWidgets()
    iface.mapCanvas().refresh()
    wait_until(lambda: not iface.mapCanvas().isDrawing())
    iface.mapCanvas().waitWhileRendering()
    photograph(iface.mainWindow(), name)


def menu():
    """Return the plugin's entries in the Plugins menu."""
    ours = [entry.menu() for entry in iface.pluginMenu().actions() if entry.text() == "Plate Tools"]
    return {entry.text(): entry for found in ours for entry in found.actions()}


def layer(name):
    (found,) = project.mapLayersByName(name)
    return found


def open_dialog(algorithm, **values):
    dialog = processing.createAlgorithmDialog(algorithm, values)
    dialog.resize(900, 850)
    dialog.show()
    return dialog


def describe(dialog):
    """Return what a dialog shows before the user has touched it."""
    wrappers, values = dialog.mainWidget().wrappers, dialog.createProcessingParameters()
    names = {key: found.name() for key, found in project.mapLayers().items()}
    widgets = {name: wrapper.wrappedWidget() for name, wrapper in wrappers.items()}
    inputs = [p.name() for p in dialog.algorithm().parameterDefinitions() if not p.isDestination()]
    return {
        "in front": [name for name in inputs if widgets[name].isVisible()],
        "chosen": {k: names.get(v, v) for k in inputs if isinstance(v := values[k], str) and v},
        "tooltips": {name: widget.toolTip() for name, widget in widgets.items()},
        "help": " ".join(text.toPlainText() for text in dialog.findChildren(QTextBrowser)),
        "has icon": not dialog.algorithm().icon().pixmap(16).isNull(),
    }


def press_run(dialog, cancel_when=None):
    """Run, and return the log and the features and legend of each new layer, from the top."""
    before = set(project.mapLayers())
    dialog.clearLog()
    dialog.runButton().click()
    if cancel_when:
        wait_until(cancel_when)
        dialog.cancelButton().click()
    wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
    wait_until(lambda: not dialog.cancelButton().isEnabled())
    dialog.saveLogToFile(str(folder / "log.txt"))
    added = [new for new in project.layerTreeRoot().layerOrder() if new.id() not in before]
    return {
        "log": (folder / "log.txt").read_text("utf-8"),
        "layers": [[new.name(), count(new), legend(new)] for new in added],
    }


def count(found):
    return found.featureCount() if isinstance(found, QgsVectorLayer) else None


def legend(found):
    if not isinstance(found, QgsVectorLayer):
        return [found.renderer().type()]
    items, is_on = found.renderer().legendSymbolItems(), found.renderer().legendSymbolItemChecked
    return [item.label() for item in items if is_on(item.ruleKey())]


def every_layer(dialog):
    outputs = dialog.algorithm().destinationParameterDefinitions()
    loaded = QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", project)
    return {p.name(): None if p.type() == "fileDestination" else loaded for p in outputs}


def clear_results():
    """Remove all layers but the samples, which are read-only."""
    layers = project.mapLayers()
    samples = {k for k, x in layers.items() if isinstance(x, QgsVectorLayer) and x.readOnly()}
    project.removeMapLayers(list(set(layers) - samples))


def install():
    iface.mainWindow().resize(1400, 1000)
    iface.mainWindow().findChild(QDockWidget, "Browser").hide()
    pyplugin_installer.instance().installFromZipFile(os.environ["DESKTOP_TEST_ZIP"])
    report["menu"] = list(filter(None, menu()))
    report["installed in"] = sys.modules["plate_tools"].__file__
    menu()["Add sample layers"].trigger()


def run_twice(algorithm):
    """Run with the defaults, then with every layer. A second run is what torch used to hang."""
    name = algorithm.partition(":")[2]
    dialog = open_dialog(algorithm)
    photograph(dialog, name)
    report[name] = describe(dialog) | {"defaults": press_run(dialog)}
    photograph(dialog, f"{name}_log")
    clear_results()
    dialog.setParameters(every_layer(dialog))
    report[name]["everything"] = press_run(dialog)
    dialog.close()
    photograph_map(f"{name}_map")


def set_up_inpainting():
    """Meet the missing packages, and then choose a Python as the Options dialog does."""
    dialog = open_dialog(INPAINT)
    report["without torch"] = press_run(dialog)
    photograph(dialog, "without torch")
    dialog.close()
    ProcessingConfig.setSettingValue("PLATETOOLS_PYTHON", os.environ["DESKTOP_TEST_PYTHON"])


def cancel():
    dialog = open_dialog(INPAINT, SAMPLES=1000)
    report["cancelled"] = press_run(dialog, cancel_when=dialog.cancelButton().isEnabled)
    dialog.close()


def step_through_alternatives():
    report["alternatives"] = []
    for entry in ("Next alternative", "Previous alternative", "Previous alternative"):
        menu()[entry].trigger()
        report["alternatives"] += legend(layer("Alternatives (gap)"))


def select_and_filter():
    poles = layer("poles")
    poles.selectByExpression("to_real(age) <= 20")
    selected = QgsProcessingFeatureSourceDefinition(poles.id(), selectedFeaturesOnly=True)
    dialog = open_dialog(PEP, INPUT=selected, REPORT=None)
    report["selected"] = press_run(dialog)
    poles.setSubsetString("CAST(age AS float) >= 88")
    dialog.setParameters({"INPUT": poles.id()})
    report["filtered"] = press_run(dialog)
    poles.setSubsetString("")
    dialog.close()


def batch(algorithm, output, rows):
    """Run a batch that has only some inputs and one output filled in."""
    dialog = BatchAlgorithmDialog(
        QgsApplication.processingRegistry().createAlgorithmById(algorithm), iface.mainWindow()
    )
    panel, columns = dialog.mainWidget(), dialog.mainWidget().parameter_to_column
    panel.addRow(len(rows) - 1)
    panel.checkLoadLayersOnCompletion.setChecked(True)
    for row, values in enumerate(rows):
        for name, value in values.items():
            panel.wrappers[row][columns[name]].setParameterValue(value, dialog.processingContext())
        cell = panel.tblParameters.cellWidget(row + 1, columns[output])
        cell.setValue(str(folder / f"{output.lower()}{row + 1}.gpkg"))
    dialog.show()
    report[f"batch of {output}"] = press_run(dialog)
    dialog.close()


def batches():
    poles = {"INPUT": layer("poles").id(), "BOOTSTRAP": 0}
    batch(PEP, "ARCS", [poles | {"SEGMENTS": stages} for stages in (2, 3)])
    lines = {name: layer(name.lower()).id() for name in ("RIDGES", "GAP")}
    batch(INPAINT, "OUTPUT", [lines | {"SEED": seed} for seed in (1, 2)])


def run_model(title, **values):
    """Open an example in the model designer, and run it from its own dialog."""
    menu()[f"Example model: {title}…"].trigger()
    designer = ModelerDialog.dlgs[-1]
    designer.resize(1400, 1050)
    photograph(designer.centralWidget(), title)
    dialog = open_dialog(designer.model(), **values)
    photograph(dialog, f"{title}, dialog")
    report[title] = press_run(dialog)
    dialog.close()
    designer.close()
    photograph_map(f"{title}, map")


def visit():
    install()
    run_twice(PEP)
    clear_results()
    set_up_inpainting()
    cancel()
    run_twice(INPAINT)
    step_through_alternatives()
    select_and_filter()
    batches()
    clear_results()
    for node in project.layerTreeRoot().findLayers():
        node.setItemVisibilityChecked(False)
    run_model("complete a network", BOUNDARIES=layer("boundaries"), GAP=layer("gap"), report=None)
    run_model("filter and fit poles", POLES=layer("poles"), FILTER="to_real(age) < 50", report=None)

    from plate_tools.plate_tools_plugin import worker_client

    for dialog in QApplication.topLevelWidgets():
        if isinstance(dialog, QgsProcessingAlgorithmDialogBase | ModelerDialog):
            dialog.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    worker = worker_client._worker.process
    unloadPlugin("plate_tools")
    provider = QgsApplication.processingRegistry().providerById("platetools")
    report["left"] = {"menu": bool(menu()), "provider": bool(provider), "worker": not worker.poll()}


def main():
    try:
        visit()
    except Exception:
        report["error"] = traceback.format_exc()
    (folder / "report.json").write_text(json.dumps(report))
    project.clear()
    wait_until(lambda: not iface.mapCanvas().isDrawing())
    QTimer.singleShot(0, iface.actionExit().trigger)


QTimer.singleShot(0, main)
