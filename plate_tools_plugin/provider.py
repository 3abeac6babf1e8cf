"""The ``platetools`` Processing provider."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .algorithm import RESOURCES
from .fit_pep_segments import FitPepSegments


class PlateToolsProvider(QgsProcessingProvider):
    """Holds the two algorithms."""

    def id(self) -> str:
        return "platetools"

    def name(self) -> str:
        return "Plate Tools"

    def svgIconPath(self) -> str:
        return str(RESOURCES / "icons" / "plate_tools.svg")

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def loadAlgorithms(self) -> None:
        self.addAlgorithm(FitPepSegments())
