"""Messages between QGIS and the worker: one line of JSON each, with no code in them."""

import binascii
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
#: The contents of arrays come last, as one text, so that the JSON library need not go through them.
_CONTENTS = b', "$contents": "'


def dumps(message: dict[str, Any]) -> bytes:
    """Encode a message that may hold arrays, geometries and the records of inpainting."""
    contents = bytearray()
    text = json.dumps(message, default=partial(_encode, contents)).encode()
    return b"".join([text[:-1], _CONTENTS, contents, b'"}\n'])


def loads(line: bytes) -> dict[str, Any]:
    """Decode a message."""
    if (end := line.find(_CONTENTS)) < 0:
        return json.loads(line)
    contents = memoryview(line)[end + len(_CONTENTS) :]
    return json.loads(line[:end] + b"}", object_hook=partial(_decode, contents))


def _encode(contents: bytearray, value: Any) -> dict[str, Any]:
    if isinstance(value, np.ndarray):
        start = len(contents)
        contents += binascii.b2a_base64(value.tobytes(), newline=False)
        return {"$array": (start, len(contents)), "type": value.dtype.str, "shape": value.shape}
    if isinstance(value, shapely.Geometry):
        return {"$geometry": value.wkb_hex}
    return {"$record": type(value).__name__, **vars(value)}


def _decode(contents: memoryview, fields: dict[str, Any]) -> Any:
    if "$array" in fields:
        content = bytearray(binascii.a2b_base64(contents[slice(*fields["$array"])]))
        return np.frombuffer(content, fields["type"]).reshape(fields["shape"])
    if "$geometry" in fields:
        return shapely.from_wkb(fields["$geometry"])
    return _RECORDS[fields.pop("$record")](**fields) if "$record" in fields else fields
