"""The science of Plate Tools. Nothing in this package imports QGIS."""
