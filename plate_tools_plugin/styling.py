"""Naming, ordering and styling results as QGIS loads them, from a dialog, a batch or a model."""

from collections.abc import Callable, Mapping
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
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

    def __init__(self, output: str) -> None:
        super().__init__()
        self._output = output
        _Styler.alive = (*(other for other in _Styler.alive if not sip.isdeleted(other)), self)

    def postProcessLayer(
        self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        layer.setCustomProperty(OUTPUT_PROPERTY, self._output)
        STYLES[self._output](layer)
        layer.emitStyleChanged()
        layer.triggerRepaint()


def style_on_loading(
    algorithm: QgsProcessingAlgorithm,
    context: QgsProcessingContext,
    results: Mapping[str, Any],
    subject: str,
) -> None:
    """Have the results that QGIS will load styled, and named after the layer they come from."""
    for height, output in enumerate(STYLES, start=1):
        if output in results and context.willLoadLayerOnCompletion(results[output]):
            details = context.layerToLoadOnCompletionDetails(results[output])
            details.setPostProcessor(_Styler(output))
            details.layerSortKey = height
            if subject and details.name == algorithm.parameterDefinition(output).description():
                details.name = f"{details.name} ({subject})"
