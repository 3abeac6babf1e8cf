"""Plate Tools: Processing algorithms for reconstructing past plates."""


def classFactory(iface: object) -> object:
    """Return the plugin; QGIS calls this."""
    import sys

    if sys.version_info < (3, 11):  # noqa: UP036 (QGIS brings its own Python)
        raise ImportError(
            f"Plate Tools needs Python 3.11 or later, and this QGIS has {sys.version.split()[0]}. "
            "Install a newer QGIS, or the one from conda-forge."
        )
    from .plate_tools_plugin.plugin import PlateToolsPlugin

    return PlateToolsPlugin()
