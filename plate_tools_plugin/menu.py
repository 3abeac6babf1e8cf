"""The Plate Tools menu: the algorithms, the samples, the example models and the alternatives."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import processing
from qgis.core import (
    QgsProcessingModelAlgorithm,
    QgsProcessingProvider,
    QgsProject,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QMenu

from .algorithm import RESOURCES
from .boundary_styles import known_renderer, step_alternatives, style_gap
from .styling import OUTPUT_PROPERTY

#: The sample files from the bottom of the map to the top, and the kind of each one's lines.
_SAMPLES = {
    "poles.csv": None,
    "boundaries.geojson": None,
    "gap.geojson": None,
    "other.geojson": "other",
    "trenches.geojson": "trench",
    "ridges.geojson": "ridge",
}


class PlateToolsMenu(QMenu):
    """A submenu of Plugins."""

    def __init__(self, iface: Any, provider: QgsProcessingProvider) -> None:
        super().__init__(provider.name(), iface.pluginMenu())
        self._iface = iface
        self.setIcon(provider.icon())
        for algorithm in provider.algorithms():
            action = self._add(f"{algorithm.displayName()}…", _open_dialog, algorithm.id())
            action.setIcon(QIcon(algorithm.svgIconPath()))
        self.addSeparator()
        self._add("Add sample layers", _add_samples)
        for path in sorted((RESOURCES / "examples").glob("*.model3")):
            self._add(f"Example model: {path.stem.replace('_', ' ')}…", _open_model, path)
        self.addSeparator()
        self._add("Next alternative", self._step, 1).setShortcut("Alt+PgDown")
        self._add("Previous alternative", self._step, -1).setShortcut("Alt+PgUp")
        iface.pluginMenu().addMenu(self)

    def remove(self) -> None:
        """Take the menu out of QGIS."""
        self._iface.pluginMenu().removeAction(self.menuAction())
        self.deleteLater()

    def _add(self, text: str, function: Callable[..., object], *arguments: object) -> Any:
        action = self.addAction(text)
        action.triggered.connect(lambda: function(*arguments))
        return action

    def _step(self, step: int) -> None:
        """Step through the active layer of alternatives, or else the topmost."""
        tree = QgsProject.instance().layerTreeRoot()
        for layer in filter(None, [self._iface.activeLayer(), *tree.layerOrder()]):
            if layer.customProperty(OUTPUT_PROPERTY) == "ALTERNATIVES":
                tree.findLayer(layer).setItemVisibilityCheckedParentRecursive(True)
                self._iface.statusBarIface().showMessage(step_alternatives(layer, step), 5000)
                self._iface.layerTreeView().refreshLayerSymbology(layer.id())
                return
        self._iface.messageBar().pushInfo(
            self.title(), "There are none yet. Ask Inpaint plate boundaries for Alternatives."
        )


def _open_dialog(algorithm: str) -> None:
    processing.execAlgorithmDialog(algorithm)


def _open_model(path: Path) -> None:
    """Open a copy of a model in the designer, so that saving leaves the example as it is."""
    from processing.modeler.ModelerDialog import ModelerDialog

    model = QgsProcessingModelAlgorithm()
    model.fromFile(str(path))
    model.setSourceFilePath("")
    ModelerDialog.create(model).show()


def _add_samples() -> None:
    project = QgsProject.instance()
    group = project.layerTreeRoot().insertGroup(0, "Plate Tools samples")
    for name, kind in _SAMPLES.items():
        path = RESOURCES / "samples" / name
        layer = QgsVectorLayer(str(path), path.stem, "ogr")
        layer.setReadOnly(True)
        if kind:
            layer.setRenderer(known_renderer(kind))
        elif path.stem == "gap":
            style_gap(layer)
        node = group.insertLayer(0, project.addMapLayer(layer, addToLegend=False))
        node.setExpanded(False)
        node.setItemVisibilityChecked(path.stem != "boundaries")
