"""One run of Fit PEP segments: read, fit, log, and only then write."""

import math
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsField, QgsFields

from ..core.errors import InputError
from ..core.pep import features
from ..core.pep.analysis import Analysis, analyse
from ..core.pep.descriptions import describe_path
from ..core.pep.rot_file import plate_ids, rotation_file
from ..core.pep.settings import Method, Selection, Settings
from ..core.pep.table import Table
from ..core.pep.table_cells import parse_breaks
from ..core.pep.table_columns import Fields
from ..core.pep.table_paths import Kind, Reading, read_paths
from ..core.progress import portion
from ..core.sphere import Array, to_vectors
from .algorithm import Run
from .outputs import Outputs, Row, make_fields
from .pole_layer import read_input

_LAYERS = (
    ("ARCS", Qgis.WkbType.MultiLineString, features.STAGE_FIELDS, features.arcs),
    ("EULER_POLES", Qgis.WkbType.Point, features.STAGE_FIELDS, features.euler_poles),
    ("CHANGE_POINTS", Qgis.WkbType.Point, features.CHANGE_FIELDS, features.change_points),
    ("CONFIDENCE", Qgis.WkbType.MultiPolygon, features.STAGE_FIELDS, features.regions),
)


def fit_segments(run: Run) -> dict[str, Any]:
    """Run the algorithm and return its results."""
    settings, site = _settings(run), _site(run)
    table, input_fields = read_input(run)
    read = read_paths(table, _reading(run))
    _log(run, read.notes, read.warnings)
    fitted = 0.5 if run.given("REPORT") else 0.95
    analysis = analyse(read, settings, portion(run.progress, 0.02, fitted))
    _log(run, [], analysis.skipped)
    for path, fit in analysis.fits:
        _log(run, *describe_path(path, fit))
    if run.given("CONFIDENCE") and not settings.bootstrap:
        _log(run, [], ["CONFIDENCE is empty, because BOOTSTRAP is 0."])
    with Outputs(run) as outputs:
        _write_layers(outputs, analysis, table, input_fields)
        outputs.text("ROTATION_FILE", lambda: _rotations(run, analysis))
        outputs.text("REPORT", lambda: _report(run, analysis, site, fitted))
    run.feedback.setProgress(100)
    numbers = {"SEGMENT_COUNT": analysis.stage_count, "RMS_MISFIT": math.degrees(analysis.rms)}
    return outputs.results | numbers


def _settings(run: Run) -> Settings:
    return Settings(
        method=Method(run.get("Enum", "METHOD")),
        selection=Selection(run.get("Enum", "SELECTION")),
        segments=run.get("Int", "SEGMENTS"),
        penalty=run.get("Double", "PENALTY") if run.given("PENALTY") else None,
        breaks=_breaks(run),
        min_poles=run.get("Int", "MIN_POLES"),
        max_duration=run.get("Double", "MAX_DURATION", math.inf),
        max_rate=run.get("Double", "MAX_RATE", math.inf),
        weighted=run.get("Boolean", "WEIGHTED"),
        bootstrap=run.get("Int", "BOOTSTRAP"),
        seed=run.get("Int", "SEED"),
    )


def _breaks(run: Run) -> tuple[float, ...]:
    value = run.parameters.get("BREAKS")
    # QGIS would read a list, from a script or from JSON, as an empty string.
    if isinstance(value, list | tuple):
        return parse_breaks(",".join(map(str, value)))
    return parse_breaks(run.get("String", "BREAKS"))


def _reading(run: Run) -> Reading:
    chosen = {f.name: run.get("String", f"{f.name.upper()}_FIELD") for f in fields(Fields)}
    return Reading(
        fields=Fields(**chosen),
        kind=Kind(run.get("Enum", "PATH_KIND")),
        find_groups=run.get("Boolean", "FIND_GROUPS"),
        youngest=run.get("Double", "MIN_AGE", 0.0),
        oldest=run.get("Double", "MAX_AGE", math.inf),
    )


def _site(run: Run) -> Array | None:
    if not run.given("SITE"):
        return None
    degrees = QgsCoordinateReferenceSystem("EPSG:4326")
    point = run.algorithm.parameterAsPoint(run.parameters, "SITE", run.context, degrees)
    if not abs(point.y()) <= 90:
        raise InputError(
            f"SITE has a latitude of {point.y():g}, outside -90 to 90. Give longitude,latitude."
        )
    return to_vectors(point.x(), point.y())


def _log(run: Run, notes: list[str], warnings: list[str]) -> None:
    for note in notes:
        run.feedback.pushInfo(note)
    for warning in warnings:
        run.feedback.pushWarning(warning)


def _write_layers(outputs: Outputs, analysis: Analysis, table: Table, inputs: QgsFields) -> None:
    for name, geometry, types, rows in _LAYERS:
        outputs.layer(name, geometry, make_fields(types), rows(analysis))
    residuals = _residual_rows(analysis, table)
    outputs.layer("RESIDUALS", Qgis.WkbType.Point, _residual_fields(inputs), residuals)


def _residual_fields(inputs: QgsFields) -> QgsFields:
    merged = make_fields(features.RESIDUAL_FIELDS)
    for field, name in zip(inputs, features.kept_names(inputs.names()), strict=True):
        # A new field, without the constraints of the input's.
        kind = (field.type(), field.typeName(), field.length(), field.precision())
        merged.append(QgsField(name, *kind, subType=field.subType()))
    return merged


def _residual_rows(analysis: Analysis, table: Table) -> Iterator[Row]:
    for point, values, row in features.residuals(analysis):
        yield point, [*values, *table.rows[row]]


def _rotations(run: Run, analysis: Analysis) -> str:
    first = run.get("Int", "PLATE_ID") if run.given("PLATE_ID") else None
    groups = [path.group for path, _ in analysis.fits]
    plates = plate_ids(groups, first)
    named = (f"{p} ({g})" if g else str(p) for p, g in zip(plates, groups, strict=True))
    run.feedback.pushInfo(f"Moving plates in the rotation file: {', '.join(named)}.")
    return rotation_file(analysis, plates)


def _report(run: Run, analysis: Analysis, site: Array | None, start: float) -> str:
    # Matplotlib is slow to import, and only the report needs it.
    from ..core.pep.report import report_page

    return report_page(analysis, site, portion(run.progress, start, 0.99))
