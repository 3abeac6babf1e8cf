"""The ``platetools`` Processing provider."""

import os

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .algorithm import RESOURCES
from .fit_pep_segments import FitPepSegments
from .inpaint_boundaries import InpaintBoundaries
from .worker_client import PYTHON_SETTING, stop_worker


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

    def load(self) -> bool:
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        label = "Python for inpainting (empty: QGIS's own)"
        setting = Setting(self.name(), PYTHON_SETTING, label, "", valuetype=Setting.FILE)
        ProcessingConfig.addSetting(setting)
        setting.read()
        # Models find the styles through this, wherever their own files are.
        os.environ["PLATE_TOOLS_STYLES"] = str(RESOURCES / "styles")
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        stop_worker()
        ProcessingConfig.removeSetting(PYTHON_SETTING)

    def loadAlgorithms(self) -> None:
        self.addAlgorithm(FitPepSegments())
        self.addAlgorithm(InpaintBoundaries())
