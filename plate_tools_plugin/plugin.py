"""The plugin object that QGIS loads."""

from typing import Any

from qgis import utils
from qgis.core import QgsApplication

from .provider import PlateToolsProvider


class PlateToolsPlugin:
    """Registers the Processing provider, in the desktop and in ``qgis_process``, and the menu."""

    provider: PlateToolsProvider | None = None
    menu: Any = None

    def initProcessing(self) -> None:
        if self.provider is None:
            provider = PlateToolsProvider()
            if QgsApplication.processingRegistry().addProvider(provider):
                self.provider = provider

    def initGui(self) -> None:
        self.initProcessing()
        if utils.iface is not None and self.provider is not None:
            from .menu import PlateToolsMenu

            self.menu = PlateToolsMenu(utils.iface, self.provider)

    def unload(self) -> None:
        if self.menu is not None:
            self.menu.remove()
            self.menu = None
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None
