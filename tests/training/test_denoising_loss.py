"""What the denoising loss shows a generator, and what it asks of it."""

import pytest
import torch

from plate_tools.core.inpaint.raster import FACTS, INPUT_CHANNELS
from plate_tools.core.inpaint.sampler import blind_chances
from plate_tools.core.training.examples import Batch
from plate_tools.core.training.loss import denoising_loss

KNOWN, TOLD = torch.ones(8, INPUT_CHANNELS, 16, 16), torch.ones(8, FACTS)


@pytest.mark.parametrize(("share", "count"), [(0.25, 2), (0.5, 4), (0.625, 5)])
def test_the_blind_share_of_windows_is_shown_as_in_a_forecast(share, count):
    shown = []

    def generator(known, facts, noisy, sigma):
        shown.append((noisy, sigma))
        return noisy, torch.zeros(8, 3, 8, 8)

    batch = Batch(KNOWN, TOLD, torch.ones(8, 2, 16, 16), torch.ones(8, 3, 16, 16, dtype=bool))
    denoising_loss(generator, batch, torch.Generator().manual_seed(0), share)
    generator.forecaster = None
    blind_chances(generator, KNOWN[:1], TOLD[:1])
    (noisy, sigma), (blank, blind) = shown
    same = (noisy == blank).flatten(1).all(dim=1) & (sigma == blind)
    assert same.sum() == count
    assert sigma[~same].min() < 4 < 7 < sigma[~same].max()
