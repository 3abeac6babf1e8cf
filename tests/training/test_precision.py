"""Computing in the type that the hardware has."""

import pytest
import torch

from plate_tools.core.training.precision import choose_precision, without_emulation


def muon_step():
    weight = torch.zeros(8, 24)
    weight.grad = torch.randn(8, 24, generator=torch.Generator().manual_seed(0))
    torch.optim.Muon([weight], lr=1).step()
    return weight


def test_muon_takes_the_same_step_in_the_type_that_is_native():
    with without_emulation(torch.device("cpu")):
        step = muon_step()
    assert step.numpy() == pytest.approx(muon_step().numpy(), abs=0.02)
    is_coarse = bool((step == step.bfloat16()).all())
    assert is_coarse == (choose_precision("auto", torch.device("cpu")) == torch.bfloat16)
