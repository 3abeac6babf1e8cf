"""Muon for the hidden layers and AdamW for the rest, with one schedule."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

from ..inpaint.unet import UNet, is_hidden
from .precision import choose_precision

#: The share of the rate for the last layers. At the full rate, their jitter drowns faint lines.
_HEAD_SHARE = 0.04
_HEADS = {"head", "forecast"}
_WARM_UP, _COOL_DOWN = 0.01, 0.8
_MOMENTUM, _DECAY = 0.95, 0.05
#: The odd polynomial of Jordan et al. (2024). Five rounds bring singular values near 1.
_QUINTIC, _ROUNDS = (3.4445, -4.775, 2.0315), 5


class Optimizer:
    """Updates a U-Net in channels-last layout."""

    def __init__(self, network: UNet, rate: float) -> None:
        self._network = network
        hidden, heads, rest = groups = [], [], []  # type: ignore[var-annotated]
        for name, parameter in network.named_parameters():
            is_head = _HEADS.intersection(name.split("."))
            groups[0 if is_hidden(name, parameter) else 1 if is_head else 2].append(parameter)
        self._parts = [
            Muon(hidden, rate),
            torch.optim.AdamW(rest, rate, betas=(0.9, 0.99), weight_decay=0),
            torch.optim.AdamW(heads, _HEAD_SHARE * rate, weight_decay=0),
        ]

    def step(self, progress: float) -> None:
        """Apply the gradients, ``progress`` (0 to 1) of the way through the run."""
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 0.3)
        share = min(progress / _WARM_UP, 1, 0.01 + (1 - progress) / _COOL_DOWN)
        for part in self._parts:
            part.param_groups[0]["lr"] = share * part.defaults["lr"]
            part.step()

    def state_dict(self) -> list[dict[str, Any]]:
        """Return the state to checkpoint."""
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        """Restore a checkpointed state."""
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


class Muon(torch.optim.Optimizer):
    """Muon, with steps as large as AdamW's, for matrices and channels-last kernels.

    Weights of one shape are updated together. One by one, as torch does it, a GPU would wait.
    """

    def __init__(self, weights: list[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        """Apply the gradients."""
        (group,) = self.param_groups
        alike = defaultdict(list)
        for weight in group["params"]:
            alike[weight.shape].append(weight)
        for weights in alike.values():
            matrices = list(map(_as_matrix, weights))
            slopes = torch.stack([_as_matrix(weight.grad) for weight in weights])
            state = self.state[weights[0]]
            mean = state["mean"] = slopes.lerp(state.get("mean", 0 * slopes), _MOMENTUM)
            steps = _orthogonal(slopes.lerp(mean, _MOMENTUM)) * (0.2 * max(mean.shape[1:]) ** 0.5)
            torch._foreach_mul_(matrices, 1 - group["lr"] * _DECAY)
            torch._foreach_add_(matrices, steps.unbind(), alpha=-group["lr"])


def _orthogonal(matrices: Tensor) -> Tensor:
    """Return matrices with the same singular vectors, and singular values near 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT.contiguous()
    x = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    if choose_precision("auto", x.device) == torch.bfloat16:
        x = x.bfloat16()
    a, b, c = _QUINTIC
    for _ in range(_ROUNDS):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=b, alpha=c), x, beta=a)
    return x.float()


def _as_matrix(weight: Tensor) -> Tensor:
    return weight.movedim(1, -1).view(len(weight), -1)
