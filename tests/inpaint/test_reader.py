"""A generator with a reader, which looks at the known lines once for all steps of denoising."""

import numpy as np
import pytest
import torch

from plate_tools.core.inpaint.architecture import Architecture
from plate_tools.core.inpaint.network import Generator
from plate_tools.core.inpaint.raster import FACTS, INPUT_CHANNELS
from plate_tools.core.inpaint.sampler import Sampler

KNOWN = np.random.default_rng(0).random((INPUT_CHANNELS, 16, 16), np.float32)
TOLD = np.ones(FACTS, np.float32)


@pytest.fixture
def generator():
    torch.manual_seed(0)
    generator = Generator(
        Architecture(16, (32,), reader_widths=(32, 32), reader_blocks=(1, 2))
    ).eval()
    for weight in generator.parameters():
        torch.nn.init.normal_(weight, std=0.08)
    return generator


def test_the_reader_runs_once_and_each_sample_gets_what_it_found_in_that_samples_view(generator):
    readings, steps = [], []
    generator.reader.register_forward_pre_hook(lambda _, inputs: readings.append(len(inputs[0])))
    generator.register_forward_pre_hook(lambda _, inputs: steps.append(inputs))
    sampler = Sampler(generator, KNOWN, TOLD)
    sampler.draw(10, np.random.default_rng(0))
    sampler.draw(10, np.random.default_rng(1))
    assert readings == [8]
    known, facts, _, _, context = steps[-1]
    with torch.inference_mode():
        torch.testing.assert_close(context, generator.reader(known, facts)[0], atol=1e-4, rtol=0)


def test_the_forecast_of_a_mirrored_window_is_the_mirrored_forecast(generator):
    forecast, mirrored = (Sampler(generator, x.copy(), TOLD).forecast for x in (KNOWN, KNOWN.mT))
    assert np.abs(forecast - forecast.mT).max() > 0.01
    assert mirrored == pytest.approx(forecast.mT, abs=1e-5)
