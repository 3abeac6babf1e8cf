"""Plate Tools: Processing algorithms for reconstructing past plates."""


def classFactory(iface: object) -> object:
    """Return the plugin; QGIS calls this."""
    from .plate_tools_plugin.plugin import PlateToolsPlugin

    return PlateToolsPlugin()
