"""What the algorithms share: help, dialogs, styles, cancelling, and turning errors into QGIS's.

QGIS imports the algorithms when it starts, so they import NumPy and ``core`` only when run.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterDefinition,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QIcon

from ..core.errors import PlateToolsError
from ..core.inpaint.packages import qgis_packages
from .styling import style_on_loading

RESOURCES = Path(__file__).resolve().parents[1] / "resources"


class CancelledError(PlateToolsError):
    """The user pressed Cancel."""


@dataclass(frozen=True)
class Run:
    """One execution of an algorithm."""

    algorithm: QgsProcessingAlgorithm
    parameters: dict[str, Any]
    context: QgsProcessingContext
    feedback: QgsProcessingFeedback

    def given(self, name: str) -> bool:
        """Tell whether the user gave a value for an optional parameter or asked for an output."""
        value = self.parameters.get(name)
        # A batch wraps even the outputs that were left empty.
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink.valueAsString(self.context.expressionContext())[0]
        return not (value is None or value == "" or str(value) == "NULL")

    def get(self, kind: str, name: str, default: Any = None) -> Any:
        """Return a parameter as an Int, Double, String, Enum, Boolean or File, or the default."""
        if default is not None and not self.given(name):
            return default
        return getattr(self.algorithm, f"parameterAs{kind}")(self.parameters, name, self.context)

    def check_cancelled(self) -> None:
        """Raise if the user pressed Cancel."""
        if self.feedback.isCanceled():
            raise CancelledError("Cancelled. Nothing was written.")

    def progress(self, fraction: float) -> None:
        """Move the progress bar, and raise if the user pressed Cancel."""
        self.check_cancelled()
        self.feedback.setProgress(100 * fraction)


def bare_source(value: Any, context: QgsProcessingContext) -> Any:
    """Return a parameter's path, id or layer, without any selection or expression around it."""
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        value = value.source
    elif isinstance(value, QgsProcessingOutputLayerDefinition):
        value = value.sink
    if isinstance(value, QgsProperty):
        return value.valueAsString(context.expressionContext())[0]
    return value


def project_layer(value: Any, project: QgsProject | None) -> QgsVectorLayer | None:
    """Return the layer that a parameter's value stands for, without opening any file."""
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        value = value.source.staticValue()
    if isinstance(value, str) and project is not None:
        layers = project.mapLayers().values()
        value = next((layer for layer in layers if value in (layer.id(), layer.source())), None)
    return value if isinstance(value, QgsVectorLayer) else None


class PlateToolsAlgorithm(QgsProcessingAlgorithm):
    """Base of both algorithms. Help and icon are the files in ``resources`` of the same name."""

    #: The name of the layer that the results are named after.
    _subject = ""

    def execute(self, run: Run) -> dict[str, Any]:
        """Do the work and return the results."""
        raise NotImplementedError

    def createInstance(self) -> "PlateToolsAlgorithm":
        return type(self)()

    def shortHelpString(self) -> str:
        page = (RESOURCES / "help" / f"{self.name()}.html").read_text(encoding="utf-8")
        # QGIS starts a paragraph at every line break.
        return " ".join(page.split())

    def svgIconPath(self) -> str:
        return str(RESOURCES / "icons" / f"{self.name()}.svg")

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def add(
        self, parameter: QgsProcessingParameterDefinition, tooltip: str, *, advanced: bool = False
    ) -> None:
        """Add a parameter with its tooltip."""
        parameter.setHelp(tooltip)
        if advanced:
            parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
        self.addParameter(parameter)

    def createCustomParametersWidget(self, parent: Any = None) -> Any:
        try:
            from .dialog import preselecting_dialog
        except ImportError:
            # A QGIS that has moved its dialog opens the plain one.
            return None
        return preselecting_dialog(self.create(), parent)

    def prepareAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> bool:
        # The project's layers may be read only here, on the main thread.
        layer = project_layer(parameters.get("INPUT", parameters.get("GAP")), context.project())
        self._subject = "" if layer is None else layer.name()
        return True

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, Any]:
        try:
            return self._results(Run(self, parameters, context, feedback))
        except (PlateToolsError, QgsProcessingException) as error:
            message = str(error)
        except MemoryError:
            message = "QGIS ran out of memory. Close other programs, or use a smaller input."
        # QGIS never frees an exception that reaches it, nor the frames that it came through. So
        # this one has no cause, and its frame holds no array, layer or open file.
        del self, parameters, context, feedback
        raise QgsProcessingException(message)

    def _results(self, run: Run) -> dict[str, Any]:
        with qgis_packages():
            from .destinations import check_destinations

            check_destinations(run)
            results = self.execute(run)
        style_on_loading(self, run.context, results, self._subject)
        return results
