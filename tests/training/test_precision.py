"""Computing in the type that the hardware has."""

import pytest
import torch

from plate_tools.core.training.precision import without_emulation


def muon_step():
    weight = torch.zeros(8, 24)
    weight.grad = torch.randn(8, 24, generator=torch.Generator().manual_seed(0))
    torch.optim.Muon([weight], lr=1).step()
    return weight


@pytest.mark.parametrize("is_native", [False, True])
def test_muon_takes_the_same_step_and_in_bfloat16_only_if_that_is_native(monkeypatch, is_native):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: is_native)
    with without_emulation(torch.device("cpu")):
        step = muon_step()
    assert step.numpy() == pytest.approx(muon_step().numpy(), abs=0.02)
    assert (step == step.bfloat16()).all() == is_native
