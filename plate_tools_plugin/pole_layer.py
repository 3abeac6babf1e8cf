"""Reading the input of Fit PEP segments, a layer or a text file, as a table."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import (
    NULL,
    Qgis,
    QgsFeature,
    QgsFeatureRequest,
    QgsField,
    QgsFields,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProviderRegistry,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.errors import InputError
from ..core.pep.limits import check_table
from ..core.pep.table import HEADER_ROWS, PLACEHOLDER, Header, Table, filled_width, find_header
from ..core.pep.table_columns import Fields, choose_columns
from ..core.pep.table_names import header_score
from ..core.pep.table_text import read_table
from .algorithm import Run
from .pole_parameters import text_file
from .pole_points import with_points

#: Formats whose field names are only their first row, which may be a title or data.
_SHEETS = ("CSV", "XLSX", "XLS", "ODS", "Delimited text file")
_CHECK_EVERY = 2000
_PREVIEW_ROWS = 2000


def read_input(run: Run) -> tuple[Table, QgsFields]:
    """Return the table of INPUT, and the fields of its columns."""
    if (path := text_file(run.parameters.get("INPUT"), run.context)) is not None:
        table, fields = _read_file(path)
        # QGIS knows how to read the points of a CSV file that it has exported itself.
        if "WKT" not in table.names or path.suffix.lower() != ".csv":
            return table, fields
    source = run.algorithm.parameterAsSource(run.parameters, "INPUT", run.context)
    if source is None:
        raise InputError(
            f"QGIS cannot open INPUT ({run.parameters.get('INPUT')}). "
            "Give a vector layer, a spreadsheet or a text table that exists and is not empty."
        )
    check_table(source.featureCount(), len(source.fields()))
    layer = run.algorithm.parameterAsVectorLayer(_plain(run.parameters), "INPUT", run.context)
    if (path := _misread_csv(source, layer)) is not None:
        return _read_file(path)
    return _read_layer(run, source, layer)


def usual_fields(layer: QgsVectorLayer) -> dict[str, str]:
    """Return the fields that a run would take for age and A95, where that is sure and quick."""
    features = list(islice(layer.getFeatures(), _PREVIEW_ROWS))
    table = _table(layer, layer.fields().names(), features)[0]
    if len(features) == _PREVIEW_ROWS or not any(table.names):
        return {}
    points = np.zeros((len(table.rows), 2)) if layer.isSpatial() else None
    try:
        columns = choose_columns(replace(table, points=points), Fields())
    except InputError:
        return {}
    found = {"AGE_FIELD": columns.age, "A95_FIELD": columns.a95}
    return {name: table.field_name(k) for name, k in found.items() if k is not None}


def _read_file(path: Path) -> tuple[Table, QgsFields]:
    table = read_table(path)
    return table, _text_fields(table)


def _misread_csv(source: QgsProcessingFeatureSource, layer: QgsVectorLayer | None) -> Path | None:
    """Return the file of an unfiltered CSV layer that lost cells by taking a wrong header."""
    if layer is None or layer.storageType() != "CSV" or layer.isSpatial() or layer.subsetString():
        return None
    if header_score(source.fields().names()) or len(source.allFeatureIds()) < layer.featureCount():
        return None
    path = Path(QgsProviderRegistry.instance().decodeUri("ogr", layer.source())["path"])
    whole = read_table(path) if path.is_file() else Table([], [], [])
    lost = len(whole.names) > len(layer.fields()) or len(whole.rows) > layer.featureCount()
    return path if lost else None


def _plain(parameters: dict[str, Any]) -> dict[str, Any]:
    value = parameters["INPUT"]
    is_definition = isinstance(value, QgsProcessingFeatureSourceDefinition)
    return {"INPUT": value.source if is_definition else value}


def _text_fields(table: Table) -> QgsFields:
    fields = QgsFields()
    for column in range(len(table.names)):
        name = table.label(column)
        name = name if fields.indexOf(name) < 0 else f"{name}_{column + 1}"
        fields.append(QgsField(name, QMetaType.Type.QString))
    return fields


def _read_layer(
    run: Run, source: QgsProcessingFeatureSource, layer: QgsVectorLayer | None
) -> tuple[Table, QgsFields]:
    table, features, has_header = _table(layer, source.fields().names(), _features(run, source))
    table = with_points(table, run, source.sourceCrs(), features)
    return table, _text_fields(table) if has_header else source.fields()


def _table(
    layer: QgsVectorLayer | None, field_names: list[str], features: list[QgsFeature]
) -> tuple[Table, list[QgsFeature], bool]:
    """Return the table, the feature of each row, and whether some features were its header."""
    is_sheet = layer is not None and layer.storageType() in _SHEETS and not layer.isSpatial()
    plain = Header(field_names, 0, ""), set[int]()
    header, header_ids = _sheet_header(layer, field_names) if is_sheet else plain
    pairs = ((f, _cells(f)) for f in features if f.id() not in header_ids)
    kept = [(f, cells) for f, cells in pairs if f.hasGeometry() or filled_width(cells)]
    features, rows = [f for f, _ in kept], [cells for _, cells in kept]
    ids = [f.id() for f in features]
    return (
        Table(header.names, rows, ids, field_names, title=header.title),
        features,
        bool(header_ids),
    )


def _features(run: Run, source: QgsProcessingFeatureSource) -> list[QgsFeature]:
    unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
    iterator, features = source.getFeatures(QgsFeatureRequest(), unchecked), []
    while batch := list(islice(iterator, _CHECK_EVERY)):
        run.check_cancelled()
        features += batch
        # Under a filter expression, QGIS does not know the count beforehand.
        check_table(len(features), len(source.fields()))
    return features


def _cells(feature: QgsFeature) -> list[Any]:
    return [None if value == NULL else value for value in feature.attributes()]


def _sheet_header(layer: QgsVectorLayer, field_names: list[str]) -> tuple[Header, set[int]]:
    """Return a sheet's header and the ids of its rows above the data, whatever is filtered."""
    if layer.subsetString():
        registry, provider = QgsProviderRegistry.instance(), layer.providerType()
        parts = registry.decodeUri(provider, layer.source()) | {"subset": None}
        layer = QgsVectorLayer(registry.encodeUri(provider, parts), "", provider)
    top = [f for f in islice(layer.getFeatures(), HEADER_ROWS) if filled_width(_cells(f))]
    first = ["" if PLACEHOLDER.fullmatch(name) else name for name in field_names]
    names, start, title = find_header([first, *map(_cells, top)])
    names += [""] * (len(field_names) - len(names))
    return Header(names, start, title), {feature.id() for feature in top[: max(start - 1, 0)]}
