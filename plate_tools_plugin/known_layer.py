"""The known lines that a proposal completes, with the fields of their own layers."""

from collections.abc import Iterator, Mapping, Sequence

import shapely
from qgis.core import Qgis, QgsField, QgsFields

from ..core.inpaint.boundaries import KINDS
from ..core.inpaint.results import Outcome
from ..core.lonlat import line_geometry
from ..core.sphere import to_vectors
from .algorithm import Run
from .layer_shapes import Layer
from .outputs import Row, make_fields

#: A line within so many degrees of a border is that border.
_HAIR = 0.005


def known_lines(
    run: Run, kinds: Mapping[str, int], outcomes: Sequence[Outcome]
) -> tuple[QgsFields, Iterator[Row]]:
    """Return the fields and rows of what lies outside the gaps, or is a border of one."""
    given = filter(run.given, kinds)
    layers = [(KINDS[kinds[name]], Layer(run, name, Qgis.GeometryType.Line)) for name in given]
    fields = _shared_fields([layer for _, layer in layers])
    return fields, _rows(layers, fields, outcomes)


def _shared_fields(layers: Sequence[Layer]) -> QgsFields:
    """Return ``kind`` and then each field once. One whose type differs between layers is text."""
    fields: dict[str, QgsField] = {}
    for field in (field for layer in layers for field in layer.fields):
        # It gets no length, since a longer value from another layer would be refused.
        plain = QgsField(field.name(), field.type(), subType=field.subType())
        first = fields.setdefault(field.name().lower(), plain)
        if first.type() != field.type():
            fields[field.name().lower()] = make_fields({first.name(): str})[0]
    shared = make_fields({"kind": str})
    # A GeoPackage refuses a second row with the same fid.
    shared.append([field for name, field in fields.items() if name not in ("kind", "fid")])
    return shared


def _rows(
    layers: Sequence[tuple[str, Layer]], fields: QgsFields, outcomes: Sequence[Outcome]
) -> Iterator[Row]:
    hidden = shapely.union_all(list(map(_hidden, outcomes)))
    shapely.prepare(hidden)
    for kind, layer in layers:
        places = [layer.fields.lookupField(name) for name in fields.names()[1:]]
        for shape, values in layer.features():
            if rest := _outside(_on_map(layer, shape), hidden):
                # Rounding gives back the vertices as they were, and keeps two copies alike.
                rest = shapely.transform(rest, lambda points: points.round(9))
                yield rest, [kind, *(values[at] if at >= 0 else None for at in places)]


def _hidden(outcome: Outcome) -> shapely.Geometry:
    border = shapely.GeometryCollection(list(map(line_geometry, outcome.filling.border)))
    return outcome.gap.area - border.buffer(_HAIR, quad_segs=2)


def _on_map(layer: Layer, shape: shapely.Geometry) -> shapely.MultiLineString:
    parts = (part for part in shapely.get_parts(shape) if part.length)
    lines = (to_vectors(*layer.to_lonlat(shapely.get_coordinates(part)).T) for part in parts)
    return shapely.MultiLineString([part for line in lines for part in line_geometry(line).geoms])


def _outside(lines: shapely.MultiLineString, hidden: shapely.Geometry) -> shapely.MultiLineString:
    """Cut lines at an area. One that ends on a border would leave a stub there."""
    if not hidden.intersects(lines):
        return lines
    parts = shapely.get_parts(lines - hidden)
    return shapely.MultiLineString(list(parts[shapely.length(parts) > 4 * _HAIR]))
