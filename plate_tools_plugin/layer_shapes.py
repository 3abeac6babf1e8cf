"""From the features of a layer, in any CRS, to shapes and to longitudes and latitudes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingException,
)

from ..core.errors import InputError
from ..core.inpaint.limits import check_polygons, check_vertices
from ..core.sphere import Array
from .algorithm import Run

#: The points that are transformed between two looks at Cancel.
_BLOCK = 100_000
#: No map reaches this far, though PROJ finds places for some coordinates beyond it.
_FARTHEST = 1e10
#: PROJ refuses points on the rim of a round map, until they move in by one of these shares.
_NUDGES = (0, 1e-9, 1e-6)


class Layer:
    """The features of one parameter, and the way from their CRS to longitude and latitude."""

    def __init__(self, run: Run, name: str, holds: Qgis.GeometryType) -> None:
        self._run, self._holds = run, holds
        self._source = run.algorithm.parameterAsSource(run.parameters, name, run.context)
        if self._source is None:
            raise QgsProcessingException(run.algorithm.invalidSourceError(run.parameters, name))
        self._name = f"The {name} layer '{self._source.sourceName()}'"
        self._warnings: set[str] = set()
        self.crs, self.fields = self._source.sourceCrs(), self._source.fields()
        wgs84 = QgsCoordinateReferenceSystem("EPSG:4326")
        self._to_wgs84 = QgsCoordinateTransform(self.crs, wgs84, run.context.transformContext())

    def shapes(self) -> Iterator[shapely.Geometry]:
        """Yield each feature's geometry with curves straightened; empty where it has none."""
        return (shape for shape, _ in self._read(QgsFeatureRequest().setNoAttributes()))

    def features(self) -> Iterator[tuple[shapely.Geometry, list[Any]]]:
        """Yield the same, each with its attributes in the order of ``fields``."""
        return ((shape, feature.attributes()) for shape, feature in self._read(QgsFeatureRequest()))

    def _read(self, request: QgsFeatureRequest) -> Iterator[tuple[shapely.Geometry, QgsFeature]]:
        unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        vertices = polygons = 0
        for feature in self._source.getFeatures(request, unchecked):
            self.check_cancelled()
            if (geometry := feature.geometry()).isEmpty():
                yield shapely.GeometryCollection(), feature
                continue
            self._check_type(geometry.type())
            if not vertices:
                self._check_crs()
            straight = geometry.constGet().segmentize()
            vertices += straight.nCoordinates()
            check_vertices(vertices, self._name)
            if self._holds == Qgis.GeometryType.Polygon:
                polygons += straight.partCount()
                check_polygons(polygons, self._name)
            straight.dropMValue()
            yield self._parsed(bytes(straight.asWkb()), feature.id()), feature

    def check_cancelled(self) -> None:
        """Raise if the user pressed Cancel."""
        self._run.check_cancelled()

    def warn(self, text: str) -> None:
        """Put a warning about the layer in the log, once."""
        if text not in self._warnings:
            self._warnings.add(text)
            self._run.feedback.pushWarning(f"{self._name} {text}")

    def to_lonlat(self, points: Array) -> Array:
        """Transform coordinates. Those of a geographic CRS keep their range of longitudes."""
        is_done = self._to_wgs84.isShortCircuited() or not points.size
        lonlat = points.copy() if is_done else self._transform(points)
        is_off = ~((np.abs(lonlat) < (720, 90.001)) & (np.abs(points) < _FARTHEST)).all(axis=-1)
        if is_off.any():
            x, y = points[is_off][0]
            raise InputError(
                f"{self._name} has coordinates that are not on the Earth in its CRS, "
                f"{self._crs_name()}, such as x = {x:g}, y = {y:g}. Assign the CRS that it was "
                "made in, use Swap X and Y coordinates if latitude comes first, or move those "
                "vertices onto the globe."
            )
        if self.crs.isGeographic():
            lonlat[..., 0] += 360 * np.round((points[..., 0] - lonlat[..., 0]) / 360)
        return lonlat

    def _crs_name(self) -> str:
        return self.crs.authid() or self.crs.toProj()

    def _check_crs(self) -> None:
        remedy = "Assign projection; longitudes and latitudes are usually EPSG:4326."
        if not self.crs.isValid():
            raise InputError(
                f"{self._name} has no coordinate reference system (CRS). Give it one with {remedy}"
            )
        if not self._to_wgs84.isValid():
            raise InputError(
                f"{self._name} is in {self._crs_name()}, which cannot be converted to places on "
                f"the Earth. Give it another CRS with {remedy}"
            )

    def _parsed(self, wkb: bytes, feature: int) -> shapely.Geometry:
        try:
            return shapely.from_wkb(wkb)
        except shapely.errors.GEOSException:
            raise InputError(
                f"{self._name} has a line of one vertex or an unclosed ring in feature "
                f"{feature}. Repair it with Fix geometries."
            ) from None

    def _check_type(self, found: Qgis.GeometryType) -> None:
        if found == self._holds:
            return
        wanted = f"{self._holds.name.lower()}s"
        if found == Qgis.GeometryType.Unknown:
            raise InputError(
                f"{self._name} holds geometry collections, which QGIS cannot place on a map. Save "
                f"it as a layer of {wanted}."
            )
        raise InputError(
            f"{self._name} holds {found.name.lower()} features. Choose a layer of {wanted}."
        )

    def _transform(self, points: Array) -> Array:
        flat = points.reshape(-1, 2)
        lonlat = np.full_like(flat, np.nan)
        for nudge in _NUDGES:
            if (is_off := ~np.isfinite(lonlat).all(axis=1)).any():
                blocks = np.split(flat[is_off] * (1 - nudge), range(_BLOCK, is_off.sum(), _BLOCK))
                lonlat[is_off] = np.vstack(list(map(self._transform_block, blocks)))
        return lonlat.reshape(points.shape)

    def _transform_block(self, points: Array) -> Array:
        self.check_cancelled()
        geometry = QgsGeometry()
        geometry.fromWkb(shapely.linestrings(np.vstack([points, points[:1]])).wkb)
        try:
            geometry.transform(self._to_wgs84)
        except QgsCsException:
            if len(points) == 1:
                return np.full_like(points, np.nan)
            # Halving finds the first point that is off the map, for the message.
            first, rest = np.array_split(points, 2)
            moved = self._transform_block(first)
            is_found = not np.isfinite(moved).all()
            return np.vstack([moved, rest * np.nan if is_found else self._transform_block(rest)])
        return shapely.get_coordinates(shapely.from_wkb(bytes(geometry.asWkb())))[:-1]
