"""Everything that imports QGIS. The mathematics is in ``core``."""
