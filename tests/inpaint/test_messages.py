"""What QGIS and the worker send each other arrives unchanged."""

import json

import numpy as np
import pytest

from plate_tools.core.inpaint.messages import dumps, loads


def test_arrays_keep_their_values_types_and_order():
    arrays = [np.arange(6.0).reshape(2, 3).T, np.empty((0, 2, 3)), np.array([True, False])]
    for sent, got in zip(arrays, loads(dumps({"arrays": arrays}))["arrays"], strict=True):
        np.testing.assert_array_equal(got, sent, strict=True)


@pytest.mark.parametrize("text", ['a, "$contents": "b', "two\nlines", "Müller"])
def test_any_text_stays_in_one_line_of_json(text):
    line = dumps({"model": text, "known": np.ones(2)})
    assert line.count(b"\n") == 1
    assert loads(line)["model"] == json.loads(line)["model"] == text


def test_an_error_that_was_sent_without_numpy_is_read():
    assert loads(b'{"error": "No NumPy."}\n') == {"error": "No NumPy."}
