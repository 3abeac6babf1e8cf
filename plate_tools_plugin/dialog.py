"""QGIS's own dialog, opened with the layers and fields that the project suggests.

Only the dialog is filled in. Scripts, models and batches get no defaults from it.
"""

import re
from collections.abc import Iterator
from typing import Any

from processing.gui.AlgorithmDialog import AlgorithmDialog
from qgis.core import Qgis, QgsProcessingAlgorithm, QgsProject, QgsVectorLayer
from qgis.PyQt.QtWidgets import QWidget
from qgis.utils import iface

from ..core.pep.table_names import header_score
from .algorithm import project_layer
from .styling import OUTPUT_PROPERTY

_Shape = Qgis.GeometryType
#: For each layer parameter of Inpaint, its geometry and the usual names of such a layer.
_BOUNDARY_LAYERS = {
    "RIDGES": (_Shape.Line, "ridge|spreading|divergen"),
    "TRENCHES": (_Shape.Line, "trench|subduction|convergen"),
    "OTHER": (_Shape.Line, r"(?<![a-z])other|transform"),
    "GAP": (_Shape.Polygon, r"(?<![a-z])gap|unknown|missing"),
    "CONTINENTS": (_Shape.Polygon, "continent|coastline"),
}


def preselecting_dialog(algorithm: QgsProcessingAlgorithm, parent: QWidget | None) -> Any:
    """Return the dialog of either algorithm."""
    if algorithm.parameterDefinition("INPUT"):
        return _PoleDialog(algorithm, parent)
    dialog = AlgorithmDialog(algorithm, parent=parent)
    dialog.setParameters(_boundary_layers())
    return dialog


def _boundary_layers() -> dict[str, str]:
    layers, chosen = list(_inputs()), {}
    for name, (shape, pattern) in _BOUNDARY_LAYERS.items():
        for layer in layers:
            if layer.geometryType() == shape and re.search(pattern, layer.name(), re.IGNORECASE):
                chosen[name] = layer.id()
                layers.remove(layer)
                break
    return chosen


class _PoleDialog(AlgorithmDialog):
    """The dialog of Fit PEP segments. Its fields are those that a run would find by itself."""

    def __init__(self, algorithm: QgsProcessingAlgorithm, parent: QWidget | None) -> None:
        super().__init__(algorithm, parent=parent)
        self._layer: Any = None
        self._input = self.mainWidget().wrappers["INPUT"]
        self._input.widgetValueHasChanged.connect(self._follow_input)
        tables = [x for x in _inputs() if x.geometryType() in (_Shape.Point, _Shape.Null)]
        if tables:
            self.setParameters({"INPUT": max(tables, key=_likeliness).id()})
        self._follow_input()

    def _follow_input(self) -> None:
        layer = project_layer(self._input.parameterValue(), QgsProject.instance())
        # Ticking "Selected features only" changes the value too, and must keep the user's fields.
        if layer is not self._layer:
            self._layer = layer
            found = {} if layer is None else _usual_fields(layer)
            self.setParameters({name: found.get(name) for name in ("AGE_FIELD", "A95_FIELD")})


def _likeliness(layer: QgsVectorLayer) -> tuple[bool, bool]:
    """Rank layers as dated poles: the active one first, then those with usual field names."""
    return layer is _active_layer(), header_score(layer.fields().names()) > 0


def _active_layer() -> Any:
    return iface.activeLayer() if iface else None


def _inputs() -> Iterator[QgsVectorLayer]:
    """Yield the vector layers that are no results of ours: the active one, then from the top."""
    nodes = QgsProject.instance().layerTreeRoot().findLayers()
    layers = [_active_layer(), *(node.layer() for node in nodes)]
    for layer in dict.fromkeys(layers):
        if isinstance(layer, QgsVectorLayer) and not layer.customProperty(OUTPUT_PROPERTY):
            yield layer


def _usual_fields(layer: QgsVectorLayer) -> dict[str, str]:
    try:
        from .pole_layer import usual_fields
    except ImportError:
        # The dialog must open all the same: Run then says which packages are missing.
        return {}
    return usual_fields(layer)
