"""Muon for the hidden layers and AdamW for the rest, with one schedule."""

from typing import Any

import torch

from ..inpaint.network import Generator
from .precision import without_emulation

#: The share of the rate for the last layers. At the full rate, their jitter drowns faint lines.
_HEAD_SHARE = 0.04
_HEADS = ("head", "forecast")
_WARM_UP, _COOL_DOWN = 0.01, 0.8


class Optimizer:
    """Updates a generator in channels-last layout."""

    def __init__(self, generator: Generator, rate: float) -> None:
        self._generator = generator
        hidden = {
            name: parameter
            for name, parameter in generator.named_parameters()
            if name.startswith(("encoder", "decoder", "down", "up"))
            and parameter.ndim > 1
            and "modulation" not in name
        }
        rest = [
            parameter
            for name, parameter in generator.named_parameters()
            if name not in hidden and not name.startswith(_HEADS)
        ]
        heads = [p for name, p in generator.named_parameters() if name.startswith(_HEADS)]
        # Muon takes matrices only, so it is given views that share the kernels' memory.
        self._pairs = [(p, _as_matrix(p.detach())) for p in hidden.values()]
        matrices = [matrix for _, matrix in self._pairs]
        self._parts = [
            torch.optim.Muon(matrices, rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, rate, betas=(0.9, 0.99), weight_decay=0),
            torch.optim.AdamW(heads, _HEAD_SHARE * rate, weight_decay=0),
        ]

    def step(self, progress: float) -> None:
        """Apply and clear the gradients, ``progress`` (0 to 1) of the way through the run."""
        torch.nn.utils.clip_grad_norm_(self._generator.parameters(), 0.3)
        for parameter, matrix in self._pairs:
            matrix.grad = None if parameter.grad is None else _as_matrix(parameter.grad)
        share = min(progress / _WARM_UP, 1, 0.01 + (1 - progress) / _COOL_DOWN)
        # Muon casts to bfloat16, which takes longer than the rest of a step where it is emulated.
        with without_emulation(self._generator.position.device):
            for part in self._parts:
                part.param_groups[0]["lr"] = share * part.defaults["lr"]
                part.step()
        self._generator.zero_grad()

    def state_dict(self) -> list[dict[str, Any]]:
        """Return the state to checkpoint."""
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        """Restore a checkpointed state."""
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


def _as_matrix(weight: torch.Tensor) -> torch.Tensor:
    return weight.movedim(1, -1).view(len(weight), -1)
