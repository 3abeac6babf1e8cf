"""From layers of lines and of gap polygons, in any CRS, to the arrays of ``core``."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingException,
)

from ..core.errors import InputError
from ..core.inpaint.boundaries import Boundaries
from ..core.inpaint.gaps import (
    Gap,
    area_around,
    area_as_drawn,
    find_gaps,
    goes_the_short_way,
    is_ambiguous,
)
from ..core.inpaint.polylines import segments_of
from ..core.polygons import polygon_parts
from ..core.sphere import Array, to_vectors
from .algorithm import Run

#: A projected ring is cut into this many pieces, so that its edges keep their course.
_RING_PIECES = 1500


def read_boundaries(run: Run, kinds: Mapping[str, int]) -> Boundaries:
    """Read the line layers that were given, each parameter as one kind of boundary."""
    arcs, labels = [np.empty((0, 2, 3))], [np.empty(0, np.uint8)]
    for name in filter(run.given, kinds):
        layer = Layer(run, name, Qgis.GeometryType.Line)
        ends = layer.to_lonlat(segments_of(list(layer.shapes())))
        arcs.append(to_vectors(ends[..., 0], ends[..., 1]))
        labels.append(np.full(len(ends), kinds[name], np.uint8))
    return Boundaries.from_arcs(np.concatenate(arcs), np.concatenate(labels))


def read_gaps(run: Run, name: str) -> list[Gap]:
    """Read a polygon layer. Edges are straight in the layer's own CRS, as QGIS draws them."""
    layer = Layer(run, name, Qgis.GeometryType.Polygon)
    return find_gaps([read_area(layer, shape) for shape in layer.shapes()])


class Layer:
    """The features of one parameter, and the way from their CRS to longitude and latitude."""

    def __init__(self, run: Run, name: str, holds: Qgis.GeometryType) -> None:
        self._run, self._holds = run, holds
        self._source = run.algorithm.parameterAsSource(run.parameters, name, run.context)
        if self._source is None:
            raise QgsProcessingException(run.algorithm.invalidSourceError(run.parameters, name))
        self._name = f"The {name} layer '{self._source.sourceName()}'"
        self.crs = self._source.sourceCrs()

    def shapes(self) -> Iterator[shapely.Geometry]:
        """Yield each feature's geometry with curves straightened; empty where it has none."""
        request = QgsFeatureRequest().setNoAttributes()
        unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        for feature in self._source.getFeatures(request, unchecked):
            self._run.check_cancelled()
            geometry = feature.geometry()
            if geometry.isEmpty():
                yield shapely.GeometryCollection()
                continue
            self._check(geometry)
            geometry.convertToStraightSegment()
            geometry.get().dropMValue()
            try:
                yield shapely.from_wkb(bytes(geometry.asWkb()))
            except shapely.errors.GEOSException:
                raise InputError(
                    f"{self._name} has a line of one vertex or an unclosed ring in feature "
                    f"{feature.id()}. Repair it with Fix geometries."
                ) from None

    def warn(self, text: str) -> None:
        """Put a warning about the layer in the log."""
        self._run.feedback.pushWarning(f"{self._name} {text}")

    def to_lonlat(self, points: Array) -> Array:
        """Transform coordinates. Those of a geographic CRS keep their range of longitudes."""
        lonlat = self._transform(points) if points.size else points
        if not (np.isfinite(lonlat).all() and (np.abs(lonlat) < (720, 90.001)).all()):
            raise InputError(
                f"{self._name} has coordinates that are not on the Earth in its CRS, "
                f"{self.crs.authid() or self.crs.toProj()}. Assign the CRS that it was made in, or "
                "move those vertices onto the globe."
            )
        if self.crs.isGeographic():
            lonlat[..., 0] += 360 * np.round((points[..., 0] - lonlat[..., 0]) / 360)
        return lonlat

    def _check(self, geometry: QgsGeometry) -> None:
        if not self.crs.isValid():
            raise InputError(
                f"{self._name} has no coordinate reference system (CRS). Give it one with Assign "
                "projection; longitudes and latitudes are usually EPSG:4326."
            )
        if geometry.type() != self._holds:
            raise InputError(
                f"{self._name} holds {geometry.type().name.lower()} features. Choose a layer of "
                f"{self._holds.name.lower()}s."
            )

    def _transform(self, points: Array) -> Array:
        wgs84 = QgsCoordinateReferenceSystem("EPSG:4326")
        geometry = QgsGeometry()
        flat = points.reshape(-1, 2)
        geometry.fromWkb(shapely.linestrings(np.vstack([flat, flat[:1]])).wkb)
        try:
            geometry.transform(
                QgsCoordinateTransform(self.crs, wgs84, self._run.context.transformContext())
            )
        except QgsCsException:
            return np.full_like(points, np.nan)
        moved = shapely.get_coordinates(shapely.from_wkb(bytes(geometry.asWkb())))
        return moved[:-1].reshape(points.shape)


def read_area(layer: Layer, shape: shapely.Geometry) -> shapely.Geometry:
    """Return a feature's polygons, without their holes, in longitude and latitude."""
    areas = []
    for polygon in polygon_parts(shape).geoms:
        shell, *holes = (_inside(layer, ring) for ring in shapely.get_rings(polygon))
        areas.append(shell - shapely.union_all(holes))
    return shapely.union_all(areas)


def _inside(layer: Layer, ring: shapely.LinearRing) -> shapely.Geometry:
    if layer.crs.isGeographic():
        lonlat = layer.to_lonlat(shapely.get_coordinates(ring))
        if is_ambiguous(lonlat):
            way = (
                "the short way round" if goes_the_short_way(lonlat) else "across the map, as drawn"
            )
            layer.warn(
                f"has an edge that spans over 180 degrees of longitude. It is taken to go {way}. "
                "If it goes the other way, add a vertex in its middle."
            )
        return area_as_drawn(lonlat)
    areas = []
    for loop in polygon_parts(shapely.make_valid(shapely.Polygon(ring))).geoms:
        edge = loop.exterior.segmentize(ring.length / _RING_PIECES)
        points = shapely.get_coordinates([edge, loop.point_on_surface()])
        vectors = to_vectors(*layer.to_lonlat(points).T)
        areas.append(area_around(vectors[:-1], vectors[-1]))
    return shapely.union_all(areas)
