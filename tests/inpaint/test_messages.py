"""What QGIS and the worker send each other arrives unchanged."""

import io

import numpy as np
import pytest

from plate_tools.core.inpaint.messages import dumps, loads
from plate_tools.core.inpaint.pipes import read_messages, write_message


def test_arrays_keep_their_values_types_and_order():
    arrays = [np.arange(6.0).reshape(2, 3).T, np.empty((0, 2, 3)), np.array([True, False])]
    for sent, got in zip(arrays, loads(dumps({"arrays": arrays}))["arrays"], strict=True):
        np.testing.assert_array_equal(got, sent, strict=True)


@pytest.mark.parametrize("text", ['a, "$array": "b', "two\nlines", "Müller"])
def test_any_text_stays_text(text):
    message = loads(dumps({"model": text, "known": np.ones(2)}))
    assert (message["model"], message["known"].tolist()) == (text, [1, 1])


def test_only_whole_messages_come_out_of_a_pipe():
    pipe, sent = io.BytesIO(), [b"\nplate-tools 3\nabc\r\n\x00", b"{}"]
    pipe.write(b'{"printed": "at start-up"}\nand not ended')
    for message in [*sent, b"cut short"]:
        write_message(pipe, message)
    assert list(read_messages(io.BytesIO(pipe.getvalue()[:-1]))) == sent


def test_an_error_that_was_sent_without_numpy_is_read():
    assert loads(b'{"error": "No NumPy."}') == {"error": "No NumPy."}
