"""Model files hold all that is needed, and a bad one is refused before it is used."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from plate_tools.core.errors import ModelFileError
from plate_tools.core.inpaint.architecture import Architecture
from plate_tools.core.inpaint.model_file import BUNDLED, Model, read_model, write_model
from plate_tools.core.inpaint.network import Generator
from plate_tools.core.sphere import to_vectors
from plate_tools.core.training.snapshots import read_snapshots

STORED = Path(__file__).with_name("stored")
TINY = Architecture(size=16, widths=(32, 32))


@pytest.fixture
def tiny(tmp_path):
    path = tmp_path / "tiny.safetensors"
    model = Model(Generator(TINY), 0.4, {"data": [{"source": "Müller"}]})
    write_model(path, model)
    return path, model


def test_a_model_comes_back_as_written(tiny):
    path, written = tiny
    model = read_model(path)
    assert (model.threshold, model.training) == (written.threshold, written.training)
    assert model.generator.architecture == TINY
    torch.testing.assert_close(
        model.generator.state_dict(), written.generator.state_dict(), atol=1e-3, rtol=1e-3
    )


def test_the_bundled_model_is_small_and_saw_only_the_training_split():
    assert BUNDLED.stat().st_size < 10e6
    data = read_model().training["data"]
    ages = np.concatenate([entry["ages_ma"] for entry in data])
    assert len(data) == 4
    assert ages.min() >= 60
    assert not ((ages > 700) & (ages < 860)).any()


def shape(**changes):
    fields = {"name": "denoising-unet", "size": 16, "widths": [32, 32], "blocks": 1} | changes
    return {"architecture": json.dumps(fields)}


@pytest.mark.parametrize(
    ("header", "weights", "cause"),
    [
        ({"format_version": "3"}, {}, "format version 3.*Upgrade"),
        ({"format": "pt"}, {}, "does not name this format"),
        ({"threshold": "7"}, {}, "threshold 7"),
        ({"threshold": "{"}, {}, "damaged"),
        (shape(name="transformer"), {}, "'transformer' is unknown"),
        (shape(widths=[32, 2**30]), {}, "width is 1073741824"),
        (shape(widths=[32, 64]), {}, "do not fit its architecture"),
        (shape(blocks=2), {}, "damaged"),
        ({}, {"stem.bias": np.full(32, np.nan, np.float16)}, "stem.bias are not all finite"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tiny, header, weights, cause):
    path, _ = tiny
    with safe_open(path, "numpy") as file:
        metadata = file.metadata()
    changed = path.with_name("changed.safetensors")
    save_file(load_file(path) | weights, changed, metadata | header)
    with pytest.raises(ModelFileError, match=cause):
        read_model(changed)


def test_a_stored_model_of_version_1_still_gives_its_recorded_output():
    generator = read_model(STORED / "model-1.safetensors").generator
    ramp = torch.linspace(0, 1, 8 * 256).reshape(1, 8, 16, 16)
    output, _ = generator(ramp[:, :7], torch.ones(1, 4), ramp[:, 6:], torch.ones(1))
    assert output[0, :, 3, 5].tolist() == pytest.approx([1.66056, -0.63890], abs=1e-4)


def test_stored_data_of_version_1_still_opens():
    (snapshot,) = read_snapshots(STORED / "data-1.safetensors", "train")
    assert (snapshot.source, snapshot.age, snapshot.boundaries.kinds.tolist()) == (
        "toy",
        5,
        [1] * 3,
    )
    assert snapshot.boundaries.arcs[-1, 1] == pytest.approx(to_vectors(2.5, 0), abs=1e-6)
