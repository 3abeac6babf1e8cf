"""The points of a layer of poles, as longitudes and latitudes."""

from dataclasses import replace
from itertools import islice

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsFeature,
)

from ..core.errors import InputError
from ..core.pep.table import Table
from ..core.sphere import Array
from .algorithm import Run


def with_points(
    table: Table, run: Run, crs: QgsCoordinateReferenceSystem, features: list[QgsFeature]
) -> Table:
    """Return the table with the point of each row's feature, or with the reason for none."""
    shapes = {feature.geometry().type() for feature in features if feature.hasGeometry()}
    if not shapes:
        return table
    if Qgis.GeometryType.Point not in shapes:
        return replace(table, no_points="The layer has lines or polygons and not points")
    if not crs.isValid():
        problem = "The layer has no CRS (assign one, such as EPSG:4326, to use its points)"
        return replace(table, no_points=problem)
    return replace(table, points=_lonlat(run, crs, features))


def _lonlat(run: Run, crs: QgsCoordinateReferenceSystem, features: list[QgsFeature]) -> Array:
    target = QgsCoordinateReferenceSystem("EPSG:4326")
    transform = QgsCoordinateTransform(crs, target, run.context.transformContext())
    if not transform.isValid():
        raise InputError(f"QGIS cannot convert {crs.authid()} to degrees. Assign another CRS.")
    return np.array([_point(feature, transform) for feature in features])


def _point(feature: QgsFeature, transform: QgsCoordinateTransform) -> tuple[float, float]:
    vertices = list(islice(feature.geometry().vertices(), 2))
    if len(vertices) != 1:
        return np.nan, np.nan
    try:
        point = transform.transform(vertices[0].x(), vertices[0].y())
    except QgsCsException:
        return np.nan, np.nan
    return point.x(), point.y()
