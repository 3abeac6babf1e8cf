"""Messages between QGIS and the worker: one line of JSON each, with no code in them."""

import base64
import json
from typing import Any

import numpy as np
import shapely

from .boundaries import Boundaries, Line
from .gaps import Gap
from .results import Card, Filling, OwnCompletion, Scores, Settings
from .window import Window

_RECORDS = {
    record.__name__: record
    for record in (Boundaries, Card, Filling, Gap, Line, OwnCompletion, Scores, Settings, Window)
}


def dumps(message: dict[str, Any]) -> bytes:
    """Encode a message that may hold arrays, geometries and the records of inpainting."""
    return json.dumps(message, default=_encode).encode() + b"\n"


def loads(line: bytes) -> dict[str, Any]:
    """Decode a message."""
    return json.loads(line, object_hook=_decode)


def _encode(value: Any) -> dict[str, Any]:
    if isinstance(value, np.ndarray):
        content = base64.b64encode(value.tobytes()).decode()
        return {"$array": content, "type": value.dtype.str, "shape": value.shape}
    if isinstance(value, shapely.Geometry):
        return {"$geometry": value.wkb_hex}
    return {"$record": type(value).__name__, **vars(value)}


def _decode(fields: dict[str, Any]) -> Any:
    if "$array" in fields:
        content = bytearray(base64.b64decode(fields["$array"]))
        return np.frombuffer(content, fields["type"]).reshape(fields["shape"])
    if "$geometry" in fields:
        return shapely.from_wkb(fields["$geometry"])
    return _RECORDS[fields.pop("$record")](**fields) if "$record" in fields else fields
