"""Short ways to make QGIS's symbols, legends and labels."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsFeatureRequest,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsPalLayerSettings,
    QgsRendererCategory,
    QgsSymbol,
    QgsTextBufferSettings,
    QgsTextFormat,
    QgsVectorLayer,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtGui import QColor


class Entry(NamedTuple):
    """One line of a legend, with the expression that chooses its features."""

    label: str
    condition: str
    symbol: QgsSymbol


def line(colour: str, width: float, dashes: str = "") -> QgsLineSymbol:
    """Return a line symbol. The width and the dashes, such as ``2;1``, are in millimetres."""
    dashed = {"use_custom_dash": "1", "customdash": dashes, "capstyle": "flat"} if dashes else {}
    solid = {"color": colour, "width": str(width), "capstyle": "round", "joinstyle": "round"}
    return QgsLineSymbol.createSimple(solid | dashed)


def marker(shape: str, size: float, fill: str, outline: str) -> QgsMarkerSymbol:
    """Return a point symbol, ``size`` millimetres across."""
    edge = {"outline_color": outline, "outline_width": "0.4" if fill == "white" else "0.2"}
    return QgsMarkerSymbol.createSimple({"name": shape, "size": str(size), "color": fill} | edge)


def renderer(entries: Iterable[Entry]) -> QgsCategorizedSymbolRenderer:
    """Return a renderer with a category for each entry.

    Rules would be plainer, but they stop drawing at the first feature behind an orthographic globe.
    """
    categories, cases = [], []
    for number, (label, condition, symbol) in enumerate(entries, start=1):
        categories.append(QgsRendererCategory(number, symbol, label))
        cases.append(f"WHEN {condition} THEN {number}")
    expression = "\n".join(["CASE", *cases, "END"]) if cases else "NULL"
    return QgsCategorizedSymbolRenderer(expression, categories)


def draw(layer: QgsVectorLayer, entries: Iterable[Entry]) -> None:
    """Give a layer those entries that any of its features falls under."""
    layer.setRenderer(renderer(entry for entry in entries if _matches(layer, entry.condition)))


def add_labels(layer: QgsVectorLayer, expression: str) -> None:
    """Label a layer's points."""
    halo = QgsTextBufferSettings()
    halo.setEnabled(True)
    halo.setColor(QColor("white"))
    text = QgsTextFormat()
    text.setSize(9)
    text.setBuffer(halo)
    settings = QgsPalLayerSettings()
    settings.fieldName, settings.isExpression = expression, True
    settings.placement, settings.dist = Qgis.LabelPlacement.AroundPoint, 2.2
    settings.setFormat(text)
    layer.setLabeling(QgsVectorLayerSimpleLabeling(settings))
    layer.setLabelsEnabled(True)


def distinct(layer: QgsVectorLayer, *names: str) -> list[tuple[Any, ...]]:
    """Return the combinations of some fields' values that a layer has, in order."""
    return sorted({tuple(feature[name] for name in names) for feature in layer.getFeatures()})


def _matches(layer: QgsVectorLayer, condition: str) -> bool:
    request = QgsFeatureRequest().setFilterExpression(condition).setLimit(1)
    return bool(list(layer.getFeatures(request)))
