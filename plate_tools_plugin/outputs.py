"""Writing an algorithm's results: all of them, or none."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any

import shapely
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureSink,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsProcessingException,
    QgsVectorFileWriter,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.errors import InputError
from .algorithm import Run

#: A geometry in EPSG:4326, and the attributes in the order of the fields.
Row = tuple[shapely.Geometry | None, Sequence[Any]]

_FIELD_TYPES = {
    int: QMetaType.Type.Int,
    float: QMetaType.Type.Double,
    str: QMetaType.Type.QString,
    bool: QMetaType.Type.Bool,
}


def make_fields(types: Mapping[str, type]) -> QgsFields:
    """Return QGIS fields for names and Python types."""
    fields = QgsFields()
    for name, kind in types.items():
        fields.append(QgsField(name, _FIELD_TYPES[kind]))
    return fields


class Outputs:
    """A context in which outputs are written; on an error, the files it created are removed.

    Outputs that the user did not ask for are skipped, so pass lazy rows and writers.
    """

    def __init__(self, run: Run) -> None:
        self.results: dict[str, Any] = {}
        self._run = run
        self._created: list[Path] = []

    def __enter__(self) -> "Outputs":
        self._run.check_cancelled()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error is None:
            return
        for path in filter(Path.is_file, self._created):
            if path.suffix.lower() == ".shp":
                QgsVectorFileWriter.deleteShapeFile(str(path))
            path.unlink(missing_ok=True)

    def layer(
        self, name: str, geometry_type: Qgis.WkbType, fields: QgsFields, rows: Iterable[Row]
    ) -> None:
        """Write a vector output."""
        run = self._run
        if not run.given(name):
            return
        features = [_feature(fields, *row) for row in rows]
        self._claim(run.algorithm.parameterAsOutputLayer(run.parameters, name, _unloaded(run)))
        crs = QgsCoordinateReferenceSystem("EPSG:4326")
        sink, self.results[name] = run.algorithm.parameterAsSink(
            run.parameters, name, run.context, fields, geometry_type, crs
        )
        if sink is None:
            raise QgsProcessingException(run.algorithm.invalidSinkError(run.parameters, name))
        if not (sink.addFeatures(features, QgsFeatureSink.Flag.FastInsert) and sink.flushBuffer()):
            raise InputError(
                f"Cannot write {name}: {sink.lastError()}. Choose another destination."
            )

    def raster(self, name: str, write: Callable[[Path], object]) -> None:
        """Write a raster output with a function of its path."""
        self._write(name, self._run.algorithm.parameterAsOutputLayer, write)

    def text(self, name: str, compose: Callable[[], str]) -> None:
        """Write a text file."""
        self._write(
            name,
            self._run.algorithm.parameterAsFileOutput,
            lambda path: path.write_text(compose(), encoding="utf-8"),
        )

    def _write(
        self, name: str, resolve: Callable[..., str], write: Callable[[Path], object]
    ) -> None:
        run = self._run
        if not run.given(name):
            return
        destination = self.results[name] = resolve(run.parameters, name, run.context)
        try:
            write(self._claim(destination))
        except OSError as error:
            raise InputError(f"Cannot write {name}: {error}. Choose another destination.") from None

    def _claim(self, destination: str) -> Path:
        path = Path(destination)
        if not path.exists():
            self._created.append(path)
        return path


def _unloaded(run: Run) -> Any:
    """Return a context in which resolving a destination does not queue a layer for loading."""
    context = type(run.context)()
    context.copyThreadSafeSettings(run.context)
    return context


def _feature(
    fields: QgsFields, shape: shapely.Geometry | None, values: Sequence[Any]
) -> QgsFeature:
    feature = QgsFeature(fields)
    feature.setAttributes(list(values))
    if shape is not None:
        geometry = QgsGeometry()
        geometry.fromWkb(shape.wkb)
        feature.setGeometry(geometry)
    return feature
