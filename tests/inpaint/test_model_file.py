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
from plate_tools.core.inpaint.model_file import BUNDLED, Model, kept_model, read_model, write_model
from plate_tools.core.inpaint.network import Generator
from plate_tools.core.inpaint.paper_network import PaperArchitecture, PaperGenerator
from plate_tools.core.sphere import to_vectors
from plate_tools.core.training.snapshots import read_snapshots

STORED = Path(__file__).with_name("stored")
TINY = Architecture(size=16, widths=(32, 32))
RAMP = torch.linspace(0, 1, 8 * 256).reshape(1, 8, 16, 16)
#: Models of earlier versions ignore the last channels.
KNOWN = torch.cat([RAMP[:, :7], RAMP[:, 2:5]], dim=1)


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


def test_a_compact_model_takes_about_a_byte_for_each_weight(tmp_path):
    written = Generator(
        Architecture(16, (32,), forecaster_widths=(32, 96), forecaster_blocks=(2, 2))
    )
    write_model(tmp_path / "m", Model(written, 0.4, {}), compact=True)
    found = read_model(tmp_path / "m").generator
    assert found.architecture == written.architecture
    for ours, theirs in zip(found.parameters(), written.parameters(), strict=True):
        assert (ours - theirs).abs().max() <= theirs.abs().max() / 250
    assert (tmp_path / "m").stat().st_size < 1.25 * sum(x.numel() for x in found.parameters())


def test_a_model_is_kept_until_its_file_changes(tiny):
    (path, model), cpu = tiny, torch.device("cpu")
    assert kept_model(path, cpu) is kept_model(path, cpu)
    write_model(path, Model(model.generator, 0.7, model.training))
    assert kept_model(path, cpu).threshold == 0.7
    path.unlink()
    with pytest.raises(ModelFileError, match="There is no file"):
        kept_model(path, cpu)


def test_the_bundled_model_is_small_and_saw_only_the_training_split():
    assert BUNDLED.stat().st_size < 10e6
    data = read_model().training["data"]
    ages = np.concatenate([entry["ages_ma"] for entry in data])
    assert [bool(entry["ages_ma"]) for entry in data] == [True] * 4 + [False] * 2
    assert ages.min() >= 60
    assert not ((ages > 700) & (ages < 860)).any()


def shape(**changes):
    fields = {"name": "denoising-unet", "size": 16, "widths": [32, 32], "blocks": 1} | changes
    return {"architecture": json.dumps(fields)}


@pytest.mark.parametrize(
    ("header", "weights", "cause"),
    [
        ({"format_version": "5"}, {}, "format version 5.*Upgrade"),
        ({"format": "pt"}, {}, "does not name this format"),
        ({"format": "plate-tools-data"}, {}, "this format, but plate-tools-data"),
        ({"threshold": "7"}, {}, "threshold 7"),
        ({"threshold": "{"}, {}, "damaged"),
        (shape(name="transformer"), {}, "'transformer' is unknown"),
        (shape(widths=[32, 2**30]), {}, "width is 1073741824"),
        (shape(widths=[32, 64]), {}, "do not fit its architecture"),
        (shape(blocks=2), {}, "damaged"),
        (shape(forecaster_widths=[2**30], forecaster_blocks=[1]), {}, "width is 1073741824"),
        (shape(forecaster_widths=[32], forecaster_blocks=[10**9]), {}, "blocks is 1000000000"),
        ({}, {"stem.bias": np.ones(32, np.int8)}, "damaged.*stem.bias.unit"),
        ({}, {"stem.bias": np.full(32, np.nan, np.float16)}, "stem.bias are not all finite"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tiny, header, weights, cause):
    path, _ = tiny
    with pytest.raises(ModelFileError, match=cause):
        read_changed(path, header, weights, path.with_name("changed.safetensors"))


def read_changed(path, header, weights, changed):
    with safe_open(path, "numpy") as file:
        metadata = file.metadata()
    save_file(load_file(path) | weights, changed, metadata | header)
    return read_model(changed)


def paper_shape(**changes):
    fields = {"name": "paper-unet", "size": 16, "width": 2, "continents": True} | changes
    return {"architecture": json.dumps(fields)}


@pytest.mark.parametrize(
    ("header", "weights", "cause"),
    [
        (paper_shape(width=2**30), {}, "width is 1073741824"),
        (paper_shape(size=2**20), {}, "size is 1048576"),
        (paper_shape(continents=2**40), {}, "must be true or false"),
        (paper_shape(discrete=True), {}, "do not fit its architecture"),
        (paper_shape(widths=[32]), {}, "damaged.*widths"),
        ({"format_version": "1"}, {}, "damaged"),
        ({}, {"up.1.2.running_var": np.array([1, -1], np.float32)}, "variances .* are negative"),
    ],
)
def test_a_bad_file_of_the_papers_network_is_refused(tmp_path, header, weights, cause):
    with pytest.raises(ModelFileError, match=cause):
        read_changed(STORED / "model-2-paper.safetensors", header, weights, tmp_path / "changed")


def test_statistics_beyond_half_precision_come_back_exactly(tmp_path):
    generator = PaperGenerator(PaperArchitecture(size=16, width=2, discrete=True))
    norm = generator.up[1][2]
    norm.running_var.copy_(torch.tensor([1e6, 1e-9]))
    norm.num_batches_tracked.fill_(100_001)
    write_model(tmp_path / "paper", Model(generator, 0.4, {}))
    found = read_model(tmp_path / "paper").generator
    assert found.architecture == generator.architecture
    buffers = (dict(network.named_buffers()) for network in (found, generator))
    torch.testing.assert_close(*buffers, rtol=0, atol=0)


def test_a_stored_model_of_version_1_still_gives_its_recorded_output():
    generator = read_model(STORED / "model-1.safetensors").generator
    output, _ = generator(KNOWN, torch.ones(1, 4), RAMP[:, 6:], torch.ones(1))
    assert output[0, :, 3, 5].tolist() == pytest.approx([1.66056, -0.63890], abs=1e-4)


def test_a_stored_model_of_version_2_still_gives_its_recorded_output():
    generator = read_model(STORED / "model-2.safetensors").generator
    output, odds = generator(KNOWN, torch.ones(1, 4), RAMP[:, 6:], torch.ones(1))
    assert output[0, :, 3, 5].tolist() == pytest.approx([0.06673, -0.41165], abs=1e-4)
    assert odds[0, :, 3, 5].tolist() == pytest.approx([-0.57465, 0.30594, -0.56256], abs=1e-4)


def test_a_stored_model_of_version_3_still_gives_its_recorded_output():
    generator = read_model(STORED / "model-3.safetensors").generator
    output, _ = generator(KNOWN, torch.ones(1, 4), RAMP[:, 6:], torch.ones(1))
    assert output[0, :, 3, 5].tolist() == pytest.approx([0.03341, -0.62132], abs=1e-4)


def test_a_stored_model_of_version_4_still_gives_its_recorded_output():
    generator = read_model(STORED / "model-4.safetensors").generator
    output, _ = generator(KNOWN, torch.ones(1, 4), RAMP[:, 6:], torch.ones(1))
    odds = generator.forecaster(KNOWN, torch.ones(1, 4))
    assert output[0, :, 3, 5].tolist() == pytest.approx([-0.64733, -0.45489], abs=1e-4)
    assert odds[0, :, 3, 5].tolist() == pytest.approx([-0.97048, 1.24606, 1.06742], abs=1e-4)


def test_a_stored_paper_model_of_version_2_still_gives_its_recorded_samples():
    generator = read_model(STORED / "model-2-paper.safetensors").generator
    outputs = generator.sample(KNOWN, torch.ones(1, 4), 2, np.random.default_rng(0))
    assert outputs[:, 0, 3, 5].tolist() == pytest.approx([-0.00804, -0.12419], abs=1e-4)


def test_stored_data_of_version_1_still_opens():
    (snapshot,) = read_snapshots(STORED / "data-1.safetensors", "train")
    assert (snapshot.source, snapshot.age, snapshot.boundaries.kinds.tolist()) == (
        "toy",
        5,
        [1] * 3,
    )
    assert snapshot.boundaries.arcs[-1, 1] == pytest.approx(to_vectors(2.5, 0), abs=1e-6)


def test_the_bundled_model_is_within_10_mb_and_holds_its_accuracy_for_the_report():
    sizes = [row["side_km"] for row in read_model().training["quality"]]
    assert (min(sizes), max(sizes)) == (300, 19_000)
    assert BUNDLED.stat().st_size <= 10**7
