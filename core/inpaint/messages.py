"""Messages between QGIS and the worker: a line of JSON and then raw arrays, with no code."""

import io
import json
from functools import partial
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
    arrays: list[np.ndarray] = []
    text = json.dumps(message, default=partial(_encode, arrays)).encode()
    return b"".join([text, b"\n", *(array.data for array in arrays)])


def loads(message: bytes) -> dict[str, Any]:
    """Decode a message."""
    stream = io.BytesIO(message)
    return json.loads(stream.readline(), object_hook=partial(_decode, stream))


def _encode(arrays: list[np.ndarray], value: Any) -> dict[str, Any]:
    if isinstance(value, np.ndarray):
        arrays.append(value.ravel())
        return {"$array": value.shape, "type": value.dtype.str}
    if isinstance(value, shapely.Geometry):
        return {"$geometry": value.wkb_hex}
    return {"$record": type(value).__name__, **vars(value)}


def _decode(stream: io.BytesIO, fields: dict[str, Any]) -> Any:
    if "$array" in fields:
        # Arrays are decoded in the order in which they were encoded.
        array = np.empty(fields["$array"], fields["type"])
        stream.readinto(array.data)
        return array
    if "$geometry" in fields:
        return shapely.from_wkb(fields["$geometry"])
    return _RECORDS[fields.pop("$record")](**fields) if "$record" in fields else fields
