"""The known lines that a proposal completes, with the fields of their own layers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from qgis.core import Qgis, QgsField, QgsFields
from qgis.PyQt.QtCore import QMetaType

from ..core.inpaint.boundaries import KINDS
from ..core.inpaint.remainder import Remainder
from ..core.inpaint.results import Outcome
from ..core.lonlat import line_parts, on_seam
from ..core.sphere import to_vectors
from .algorithm import Run
from .layer_shapes import Layer
from .outputs import Row, make_fields

#: The output has its own ``kind``, and a GeoPackage its own columns of the other two names.
_TAKEN = ("kind", "fid", "geom")


def known_lines(
    run: Run, kinds: Mapping[str, int], outcomes: Sequence[Outcome]
) -> tuple[QgsFields, Iterator[Row]]:
    """Return the fields and rows of what lies outside the gaps, or is a border of one."""
    given = filter(run.given, kinds)
    layers = [(KINDS[kinds[name]], Layer(run, name, Qgis.GeometryType.Line)) for name in given]
    fields = _shared_fields([layer for _, layer in layers])
    return fields, _rows(layers, fields, outcomes)


def _shared_fields(layers: Sequence[Layer]) -> QgsFields:
    """Return ``kind`` and then each field once, of a type that holds the values of all layers."""
    fields: dict[str, QgsField] = {}
    for field in (field for layer in layers for field in layer.fields):
        # It gets no length, since a longer value from another layer would be refused.
        plain = QgsField(field.name(), field.type(), subType=field.subType())
        first = fields.setdefault(name := field.name().lower(), plain)
        if first.type() != field.type():
            common = float if first.isNumeric() and field.isNumeric() else str
            fields[name] = make_fields({first.name(): common})[0]
    shared = make_fields({"kind": str})
    shared.append([field for name, field in fields.items() if name not in _TAKEN])
    return shared


def _rows(
    layers: Sequence[tuple[str, Layer]], fields: QgsFields, outcomes: Sequence[Outcome]
) -> Iterator[Row]:
    remainder, own = Remainder(outcomes), fields.toList()[1:]
    for kind, layer in layers:
        places = [(layer.fields.lookupField(field.name()), field) for field in own]
        features = list(layer.features())
        shapes, owners = _on_map(layer, [shape for shape, _ in features])
        for at, rest in zip(owners, remainder.of(shapes), strict=True):
            layer.check_cancelled()
            if rest:
                yield rest, [kind, *(_value(features[at][1], *place) for place in places)]


def _value(values: Sequence[Any], place: int, field: QgsField) -> Any:
    """Return a feature's value for a field. QGIS makes text of anything but a list or a map."""
    value = values[place] if place >= 0 else None
    is_mixed = isinstance(value, list | dict) and field.type() == QMetaType.Type.QString
    return str(value) if is_mixed else value


def _on_map(layer: Layer, shapes: Sequence[shapely.Geometry]) -> tuple[np.ndarray, np.ndarray]:
    """Return the shapes that have lines, on great circles and without seams, and their places."""
    parts, owners = shapely.get_parts(np.array(shapes, object), return_index=True)
    points, part = shapely.get_coordinates(parts, return_index=True)
    points, is_step = layer.to_lonlat(points), part[:-1] == part[1:]
    is_step[is_step] = ~on_seam(np.stack([points[:-1], points[1:]], axis=1)[is_step])
    if not is_step.any():
        return parts[:0], owners[:0]
    layer.check_cancelled()
    follows = np.append(False, is_step)
    is_used = follows | np.append(is_step, False)
    lines, run = line_parts(to_vectors(*points[is_used].T), np.cumsum(~follows[is_used]) - 1)
    is_drawn, owners = shapely.length(lines) > 0, owners[part[is_used & ~follows]][run]
    places, numbers = np.unique(owners[is_drawn], return_inverse=True)
    return shapely.multilinestrings(lines[is_drawn], indices=numbers), places
