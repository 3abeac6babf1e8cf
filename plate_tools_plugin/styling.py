"""Naming, ordering and styling results as QGIS loads them, from a dialog, a batch or a model."""

from collections.abc import Callable, Mapping
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsProcessingUtils,
)
from qgis.PyQt import sip

from . import boundary_styles, stage_styles

#: The custom property of a loaded result that holds the name of its output.
OUTPUT_PROPERTY = "plate_tools/output"
#: The style of each output, from the bottom of the map to the top.
STYLES: dict[str, Callable[[Any], None]] = {
    "AREA": boundary_styles.style_gap,
    "DIVERGENCE": boundary_styles.style_divergence,
    "PROBABILITY": boundary_styles.style_probability,
    "KNOWN": boundary_styles.style_known,
    "ALTERNATIVES": boundary_styles.style_alternatives,
    "OUTPUT": boundary_styles.style_proposal,
    "CONFIDENCE": stage_styles.style_regions,
    "RESIDUALS": stage_styles.style_residuals,
    "ARCS": stage_styles.style_arcs,
    "CHANGE_POINTS": stage_styles.style_change_points,
    "EULER_POLES": stage_styles.style_euler_poles,
}


class _Styler(QgsProcessingLayerPostProcessorInterface):
    """Styles one output. The context owns it, but does not keep its Python half alive."""

    alive: tuple["_Styler", ...] = ()

    def __init__(self, output: str, unstacked: list[str]) -> None:
        super().__init__()
        self._output, self._unstacked = output, unstacked
        _Styler.alive = (*(other for other in _Styler.alive if not sip.isdeleted(other)), self)

    def postProcessLayer(
        self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        # The stylers of a run share the list, and the first to be called sees to it.
        _stack(self._unstacked, context)
        self._unstacked.clear()
        layer.setCustomProperty(OUTPUT_PROPERTY, self._output)
        STYLES[self._output](layer)
        layer.emitStyleChanged()
        layer.triggerRepaint()


def _stack(destinations: list[str], context: QgsProcessingContext) -> None:
    """Order results from the bottom up. QGIS 3.40 reverses them when a layer is selected."""
    if (project := context.project()) is None:
        return
    layers = (QgsProcessingUtils.mapLayerFromString(name, context, False) for name in destinations)
    nodes = [
        node for x in layers if x is not None and (node := project.layerTreeRoot().findLayer(x))
    ]
    if len({node.parent() for node in nodes}) != 1:
        return
    group = nodes[0].parent()
    places = [group.children().index(node) for node in nodes]
    if places != sorted(places, reverse=True):
        for node in nodes:
            group.insertChildNode(min(places), node.clone())
        for node in nodes:
            group.removeChildNode(node)


def style_on_loading(
    algorithm: QgsProcessingAlgorithm,
    context: QgsProcessingContext,
    results: Mapping[str, Any],
    subject: str,
) -> None:
    """Have the results that QGIS will load styled, and named after the layer they come from."""
    unstacked: list[str] = []
    for height, output in enumerate(STYLES, start=1):
        if output in results and context.willLoadLayerOnCompletion(results[output]):
            details = context.layerToLoadOnCompletionDetails(results[output])
            unstacked.append(results[output])
            details.setPostProcessor(_Styler(output, unstacked))
            details.layerSortKey = height
            if subject and details.name == algorithm.parameterDefinition(output).description():
                details.name = f"{details.name} ({subject})"
