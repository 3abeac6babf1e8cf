"""Writing an algorithm's results: all of them, or none."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np
import shapely
from osgeo import ogr
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureSink,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingUtils,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.staging import Staging
from .algorithm import Run
from .destinations import (
    check_databases,
    database_files,
    is_file,
    layer_destination,
    with_extension,
    writing,
)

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
    """A context in which outputs are written. They appear when it ends without an error.

    Files are written aside and then moved into place, so a run that fails or is cancelled leaves
    earlier files as they were. Memory layers and database tables are written last. Outputs that
    the user did not ask for are skipped, so pass lazy rows and writers.
    """

    def __init__(self, run: Run) -> None:
        self.results: dict[str, Any] = {}
        self._run = run
        self._staging = Staging()
        self._direct: list[Callable[[], None]] = []
        self._databases: list[Path] = []

    def __enter__(self) -> "Outputs":
        self._run.check_cancelled()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with self._staging:
            if error is None:
                self._run.check_cancelled()
                check_databases(self._databases, self._staging)
                for write in self._direct:
                    write()
                with writing("the results"):
                    self._staging.commit()

    def layer(
        self, name: str, geometry_type: Qgis.WkbType, fields: QgsFields, rows: Iterable[Row]
    ) -> None:
        """Write a vector output. NaN becomes NULL."""
        run = self._run
        if not run.given(name):
            return
        features = [_feature(fields, *row) for row in rows]
        shape = (fields, geometry_type, QgsCoordinateReferenceSystem("EPSG:4326"))
        destination = layer_destination(run, name)
        if is_file(destination):
            options = getattr(run.parameters[name], "createOptions", {})
            self._stage(
                name,
                lambda *call: with_extension(run.algorithm.parameterAsOutputLayer(*call)),
                lambda path: _write_file(path, run.context, shape, options, features),
            )
        else:
            self._databases += database_files(destination)
            self._direct.append(lambda: self._write_sink(name, shape, features))

    def raster(self, name: str, write: Callable[[Path], object]) -> None:
        """Write a raster output with a function of its path."""
        self._stage(name, self._run.algorithm.parameterAsOutputLayer, write)

    def text(self, name: str, compose: Callable[[], str]) -> None:
        """Write a text file."""
        self._stage(
            name,
            self._run.algorithm.parameterAsFileOutput,
            lambda path: path.write_text(compose(), encoding="utf-8"),
        )

    def _stage(
        self, name: str, resolve: Callable[..., str], write: Callable[[Path], object]
    ) -> None:
        run = self._run
        if run.given(name):
            run.check_cancelled()
            destination = self.results[name] = resolve(run.parameters, name, run.context)
            with writing(f"{name} to {destination}"):
                write(self._staging.stand_in(Path(destination)))

    def _write_sink(self, name: str, shape: tuple[Any, ...], features: list[QgsFeature]) -> None:
        run = self._run
        with writing(name):
            sink, self.results[name] = run.algorithm.parameterAsSink(
                run.parameters, name, run.context, *shape
            )
            _fill(sink, features)


def _write_file(
    path: Path,
    context: QgsProcessingContext,
    shape: tuple[Any, ...],
    options: Mapping[str, Any],
    features: list[QgsFeature],
) -> None:
    options = {"fileEncoding": "UTF-8", **options}
    sink, written = QgsProcessingUtils.createFeatureSink(str(path), context, *shape, options)
    _fill(sink, features)
    del sink
    if path.suffix.lower() == ".json":
        # QGIS adds .geojson to the name.
        Path(written).replace(path)
    # Some drivers report nothing when the disk fills up, so the file is read back.
    if _count_shapes(path) < sum(not feature.geometry().isEmpty() for feature in features):
        raise OSError("the file is incomplete, so the disk may be full")


def _count_shapes(path: Path) -> int:
    """Count a file's features that have their geometry. A QGIS layer would keep the file open."""
    with ogr.ExceptionMgr(useExceptions=True), suppress(RuntimeError):
        file = ogr.Open(str(path)) or []
        return sum(
            feature.GetGeomFieldCount() == 0 or feature.GetGeometryRef() is not None
            for layer in file
            for feature in layer
        )
    return 0


def _fill(sink: QgsFeatureSink | None, features: list[QgsFeature]) -> None:
    if sink is None:
        raise OSError("QGIS cannot create it")
    if not (sink.addFeatures(features, QgsFeatureSink.Flag.FastInsert) and sink.flushBuffer()):
        raise OSError(sink.lastError())


def _feature(
    fields: QgsFields, shape: shapely.Geometry | None, values: Sequence[Any]
) -> QgsFeature:
    feature = QgsFeature(fields)
    feature.setAttributes([_attribute(value) for value in values])
    if shape is not None:
        geometry = QgsGeometry()
        geometry.fromWkb(shape.wkb)
        feature.setGeometry(geometry)
    return feature


def _attribute(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value
