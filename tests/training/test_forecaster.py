"""A second U-Net, which shares the forecast with the first."""

from pathlib import Path

import numpy as np
import pytest
import torch
from training_runs import CPU, tiny

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.architecture import Architecture
from plate_tools.core.inpaint.model_file import Model, read_model, write_model
from plate_tools.core.inpaint.network import Generator
from plate_tools.core.inpaint.raster import FACTS, INPUT_CHANNELS
from plate_tools.core.inpaint.sampler import Sampler
from plate_tools.core.training.loop import train
from plate_tools.core.training.plan import Routine

STORED = Path(__file__).parents[1] / "inpaint/stored"
KNOWN = np.random.default_rng(0).random((INPUT_CHANNELS, 32, 32), np.float32)
TOLD = np.ones(FACTS, np.float32)
SMALL = Architecture(32, (32,), forecaster_widths=(32,), forecaster_blocks=(1,))


def randomised(architecture):
    torch.manual_seed(0)
    generator = Generator(architecture).eval()
    for weight in generator.parameters():
        torch.nn.init.normal_(weight, std=0.08)
    return generator


def changed_by(recipe, architecture, folder):
    """Train from a model; return the result, and which of its networks moved or are new."""
    start, output = folder / "start.safetensors", folder / "end.safetensors"
    write_model(start, Model(randomised(architecture), 0.35, {"recipe": "denoising"}))
    plan = tiny(recipe, start=start, steps=2, options={"rate": 0.02})
    train(plan, output, CPU, Routine(validate_every=0))
    before, after = (read_model(path).generator.state_dict() for path in (start, output))
    moved = {
        "forecaster" if name.startswith("forecaster") else "denoiser"
        for name, weight in after.items()
        if name not in before or not torch.equal(weight, before[name])
    }
    return read_model(output), moved


def test_the_forecast_is_the_mean_of_the_two_chances():
    generator = Generator(SMALL).eval()
    for network, chance in ((generator, 0.2), (generator.forecaster, 0.9)):
        torch.nn.init.constant_(network.forecast.bias, np.log(chance / (1 - chance)))
    assert Sampler(generator, KNOWN, TOLD).forecast == pytest.approx(0.55, abs=1e-6)
    assert Sampler(generator, KNOWN, TOLD, alone=True).forecast == pytest.approx(0.2, abs=1e-6)


def test_the_forecast_of_a_turned_window_is_the_turned_forecast():
    generator, turn = randomised(SMALL), lambda x: np.rot90(x, axes=(1, 2)).copy()
    forecast, turned = (Sampler(generator, x, TOLD).forecast for x in (KNOWN, turn(KNOWN)))
    assert np.abs(forecast - turn(forecast)).max() > 0.01
    assert turned == pytest.approx(turn(forecast), abs=1e-5)


def test_its_recipe_adds_one_and_leaves_the_denoiser(tmp_path):
    model, moved = changed_by("forecaster", Architecture(32, (32,)), tmp_path)
    assert moved == {"forecaster"}
    assert model.generator.forecaster.forecast.weight.any()
    assert model.training["started_from"] == {"recipe": "denoising"}


@pytest.mark.parametrize(
    ("recipe", "networks"),
    [("forecaster", {"forecaster"}), ("denoising", {"forecaster", "denoiser"})],
)
def test_fine_tuning_keeps_it_and_trains_it(tmp_path, recipe, networks):
    model, moved = changed_by(recipe, SMALL, tmp_path)
    assert (model.generator.architecture, moved) == (SMALL, networks)


@pytest.mark.parametrize("start", [None, STORED / "model-1.safetensors"])
def test_it_needs_a_generator_that_forecasts(tmp_path, start):
    with pytest.raises(InputError, match=r"denoising recipe.*--start-from"):
        train(tiny("forecaster", start=start), tmp_path / "model", CPU)


def test_a_window_that_is_too_small_for_it_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"size of 24.*multiple of 16"):
        changed_by("forecaster", Architecture(24, (32,)), tmp_path)
