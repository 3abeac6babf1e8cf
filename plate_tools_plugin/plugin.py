"""The plugin object that QGIS loads."""

from qgis.core import QgsApplication

from .provider import PlateToolsProvider


class PlateToolsPlugin:
    """Registers the Processing provider, in the desktop and in ``qgis_process``."""

    provider: PlateToolsProvider | None = None

    def initProcessing(self) -> None:
        if self.provider is None:
            provider = PlateToolsProvider()
            if QgsApplication.processingRegistry().addProvider(provider):
                self.provider = provider

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None
