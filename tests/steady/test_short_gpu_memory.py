"""Samples stay the same on a GPU, and in the smaller batches for one that is short of memory."""

from pathlib import Path

import numpy as np
import pytest
import torch

from plate_tools.core.errors import SetupError
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.raster import FACTS, INPUT_CHANNELS
from plate_tools.core.inpaint.sampler import Sampler

STORED = Path(__file__).parents[1] / "inpaint" / "stored"


def sampler_of(generator):
    known = np.ones((INPUT_CHANNELS, *[generator.architecture.size] * 2), np.float32)
    return Sampler(generator, known, np.ones(FACTS, np.float32))


def draw(generator, count=8):
    return sampler_of(generator).draw(count, np.random.default_rng(0))


def with_room_for(samples, generator):
    """Make a generator fail as it does on a GPU that holds only so many samples."""

    def check(_, inputs):
        if len(inputs[0]) > samples:
            raise torch.OutOfMemoryError

    generator.register_forward_pre_hook(check)
    return generator


@pytest.mark.parametrize("name", ["model-1", "model-2"])
def test_smaller_batches_give_the_same_samples(name):
    generator = read_model(STORED / f"{name}.safetensors").generator
    expected = draw(generator, 7)
    torch.testing.assert_close(draw(with_room_for(2, generator), 7), expected, atol=1e-3, rtol=0)


def test_convolutions_are_not_rounded_while_samples_are_drawn():
    generator, seen = read_model(STORED / "model-2.safetensors").generator, set()
    convolutions = torch.backends.cudnn.conv
    before = convolutions.fp32_precision
    generator.register_forward_pre_hook(lambda *_: seen.add(convolutions.fp32_precision))
    draw(generator)
    assert (seen, convolutions.fp32_precision) == ({"ieee"}, before)


def test_no_room_for_one_sample_is_named():
    with pytest.raises(SetupError, match=r"too little free memory.* device to CPU"):
        draw(with_room_for(0, read_model(STORED / "model-2.safetensors").generator))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")
def test_a_gpu_with_less_memory_than_the_whole_batch_takes():
    generator = read_model().generator.cuda()
    torch.cuda.reset_peak_memory_stats()
    expected = draw(generator, 256)
    share = torch.cuda.max_memory_allocated() / torch.cuda.mem_get_info()[1]
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(0.7 * share)
    try:
        found = draw(generator, 256)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert np.abs(found - expected).mean() < 0.01
