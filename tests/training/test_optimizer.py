"""Muon for many weights at once, against torch's for one at a time."""

import pytest
import torch

from plate_tools.core.training.optimizer import Muon

SHAPES = [(8, 24), (8, 24), (24, 8), (8, 4, 3, 3)]


def as_matrix(weight):
    return weight.movedim(1, -1).flatten(1).clone()


@pytest.mark.parametrize("is_native", [False, True])
def test_muon_takes_the_steps_of_torchs(monkeypatch, is_native):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: is_native)
    torch.manual_seed(0)
    ours = [torch.randn(shape).movedim(1, -1).contiguous().movedim(-1, 1) for shape in SHAPES]
    theirs = list(map(as_matrix, ours))
    optimizers = Muon(ours, 1), torch.optim.Muon(theirs, 1, 0.05, adjust_lr_fn="match_rms_adamw")
    for _ in range(3):
        for own, other in zip(ours, theirs, strict=True):
            own.grad = torch.randn_like(own)
            other.grad = as_matrix(own.grad)
        for optimizer in optimizers:
            optimizer.step()
    torch.testing.assert_close(list(map(as_matrix, ours)), theirs, atol=0.06, rtol=0)
