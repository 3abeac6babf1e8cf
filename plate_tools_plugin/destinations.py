"""Where outputs go, and refusing those that cannot be written before any work is done."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsDataSourceUri,
    QgsField,
    QgsFields,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterDestination,
    QgsProcessingUtils,
    QgsRasterFileWriter,
    QgsVectorFileWriter,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.errors import InputError
from ..core.staging import Staging
from .algorithm import Run
from .sources import Source, sources_of

#: Memory layers, database tables, named layers of a file, and GDAL's virtual files.
_NOT_A_FILE = re.compile(r"\w{2,}:|/vsi|.*\|")
_TABLE_OF_FILE = re.compile(r"(?:ogr|spatialite):(?://)?(dbname=.*)")
#: Formats that hold every output, and need no trial.
_PROVEN = (".gpkg", ".shp", ".geojson", ".json")
_SHAPES = {
    Qgis.ProcessingSourceType.VectorPoint: Qgis.WkbType.Point,
    Qgis.ProcessingSourceType.VectorLine: Qgis.WkbType.MultiLineString,
    Qgis.ProcessingSourceType.VectorPolygon: Qgis.WkbType.MultiPolygon,
}


def check_destinations(run: Run) -> None:
    """Raise if an output's folder or format will not do. Nothing is left behind."""
    with Staging() as staging:
        databases, sources = [], sources_of(run)
        tables: set[tuple[Path, str]] = set()
        for output in run.algorithm.destinationParameterDefinitions():
            if run.given(name := output.name()):
                destination = layer_destination(run, name)
                databases += database_files(destination)
                with writing(f"{name} to {destination}"):
                    _claim_table(destination, sources, tables)
                    if is_file(destination):
                        _try(run, name, destination, staging, sources)
        check_databases(databases, staging)


def check_databases(files: list[Path], staging: Staging) -> None:
    """Raise if a file that gets a table has no folder, or is replaced by another output."""
    for file in files:
        with writing(f"a table to {file}"):
            staging.check(file)


@contextmanager
def writing(what: str) -> Iterator[None]:
    """Turn a failure to write into a message for the user."""
    try:
        yield
    except (OSError, QgsProcessingException) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(". ")
        cause = re.sub(r"\.plate_tools-\w+.new.", "", cause)
        raise InputError(f"Cannot write {what}: {cause}. Choose another destination.") from None


def layer_destination(run: Run, name: str) -> str:
    """Return where an output goes; nothing if it is appended to an existing layer."""
    value = run.parameters[name]
    if isinstance(value, QgsProcessingOutputLayerDefinition) and value.useRemapping():
        return ""
    return run.algorithm.parameterAsOutputLayer(run.parameters, name, _aside(run))


def is_file(destination: str) -> bool:
    """Tell whether a destination is a whole file."""
    return bool(destination) and not _NOT_A_FILE.match(destination)


def database_files(destination: str) -> list[Path]:
    """Return the file that a destination is a table of, if there is one."""
    return [Path(table.database()) for table in _tables(destination)]


def with_extension(destination: str) -> str:
    """Return the file that QGIS writes: a GeoPackage where the extension names no format."""
    extension = Path(destination).suffix
    is_known = extension and QgsVectorFileWriter.driverForExtension(extension)
    return destination if is_known else f"{destination}.gpkg"


def _aside(run: Run) -> QgsProcessingContext:
    """Return a context in which resolving a destination does not queue it for loading."""
    context = QgsProcessingContext()
    context.copyThreadSafeSettings(run.context)
    return context


def _tables(destination: str) -> list[QgsDataSourceUri]:
    return [QgsDataSourceUri(match[1])] if (match := _TABLE_OF_FILE.match(destination)) else []


def _claim_table(destination: str, sources: list[Source], taken: set[tuple[Path, str]]) -> None:
    for uri in _tables(destination):
        table = Path(uri.database()).resolve(), uri.table().casefold()
        if names := [source.name for source in sources if source.is_table(*table)]:
            raise OSError(f"it would replace the table that {names[0]} is read from")
        if table in taken:
            raise OSError("another output goes to the same table")
        taken.add(table)


def _try(run: Run, name: str, destination: str, staging: Staging, sources: list[Source]) -> None:
    output = run.algorithm.parameterDefinition(name)
    is_vector = isinstance(output, QgsProcessingParameterFeatureSink)
    file = with_extension(destination) if is_vector else destination
    if file != destination and (extension := Path(destination).suffix)[1:].isalpha():
        raise OSError(f"{extension} is no vector format, as .gpkg, .shp and .geojson are")
    if names := [source.name for source in sources if source.is_file(Path(file))]:
        raise OSError(f"it would replace the file that {names[0]} is read from")
    path = staging.stand_in(Path(file))
    if is_vector and path.suffix.lower() not in _PROVEN:
        _try_layer(run, path, _SHAPES[output.dataType()])
    elif isinstance(output, QgsProcessingParameterRasterDestination):
        _try_raster(path)


def _try_layer(run: Run, path: Path, shape: Qgis.WkbType) -> None:
    fields = QgsFields()
    fields.append(QgsField("number", QMetaType.Type.Int))
    crs = QgsCoordinateReferenceSystem("EPSG:4326")
    _, written = QgsProcessingUtils.createFeatureSink(str(path), _aside(run), fields, shape, crs)
    if (suffix := Path(written.partition("|")[0]).suffix).lower() != path.suffix.lower():
        raise OSError(f"QGIS writes this format only as {suffix}")


def _try_raster(path: Path) -> None:
    from osgeo import gdal

    driver = gdal.GetDriverByName(QgsRasterFileWriter.driverForExtension(path.suffix))
    types = driver and driver.GetMetadataItem(gdal.DMD_CREATIONDATATYPES)
    if "Float32" not in (types or "") or driver.ShortName == "VRT":
        raise OSError(f"'{path.suffix}' is no raster format that holds fractions, as .tif does")
