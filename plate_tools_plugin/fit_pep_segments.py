"""The Fit PEP segments algorithm."""

from typing import Any

from qgis.core import QgsProcessingContext, QgsVectorLayer

from .algorithm import PlateToolsAlgorithm, Run
from .pole_parameters import add_parameters, text_file


class FitPepSegments(PlateToolsAlgorithm):
    """Divides a path of dated poles into stages, each a rotation about one Euler pole."""

    def name(self) -> str:
        return "fitpepsegments"

    def displayName(self) -> str:
        return "Fit PEP segments"

    def shortDescription(self) -> str:
        return "Finds the stage rotations in an apparent polar wander path or a hotspot track."

    def tags(self) -> list[str]:
        return ["paleomagnetic", "Euler pole", "APWP", "hotspot", "small circle", "GPlates"]

    def initAlgorithm(self, config: object = None) -> None:
        add_parameters(self)

    def checkParameterValues(
        self, parameters: dict[str, Any], context: QgsProcessingContext
    ) -> tuple[bool, str]:
        if text_file(parameters.get("INPUT"), context) is not None:
            # QGIS would refuse a file that it cannot open, so it checks the rest with a stand-in.
            parameters = parameters | {"INPUT": QgsVectorLayer("None", "", "memory")}
        return super().checkParameterValues(parameters, context)

    def execute(self, run: Run) -> dict[str, Any]:
        from .pole_run import fit_segments

        return fit_segments(run)
