"""Updating a recipe's networks, in mixed precision and over all ranks."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from .precision import choose_precision
from .ranks import Ranks
from .recipe import Part, Recipe


class Learner:
    """Takes the steps of a recipe, and holds all the state that they change."""

    def __init__(self, recipe: Recipe, ranks: Ranks, precision: str) -> None:
        self.recipe, self._ranks = recipe, ranks
        self.dtype = choose_precision(precision, ranks.device)
        self._scaler = torch.GradScaler(ranks.device.type, enabled=self.dtype == torch.float16)
        self._networks = nn.ModuleList(part.network for part in recipe.parts)
        self._losses: list[nn.Module] = [_Loss(part) for part in recipe.parts]
        if ranks.count > 1:
            self._losses = [DistributedDataParallel(loss) for loss in self._losses]
        self._updates = [_Update(part) for part in recipe.parts]

    def step(self, batch: Any, seed: int, progress: float) -> dict[str, float]:
        """Update each part once, and return the losses, as means over the ranks."""
        rng = self._begin(seed, training=True)
        losses: dict[str, Tensor] = {}
        for loss, update in zip(self._losses, self._updates, strict=True):
            with self._autocast():
                terms = loss(batch, rng)
            own = update.param_groups[0]["params"]
            self._scaler.scale(next(iter(terms.values()))).backward(inputs=own)
            self._scaler.step(update, progress)
            update.zero_grad()
            losses |= terms
        self._scaler.update()
        values = self._ranks.mean(torch.stack([term.detach().float() for term in losses.values()]))
        return dict(zip(losses, values.tolist(), strict=True))

    def losses(self, batch: Any, seed: int) -> dict[str, float]:
        """Return this rank's losses without learning, and leave the networks in evaluation mode."""
        rng = self._begin(seed, training=False)
        with torch.no_grad(), self._autocast():
            terms = [part.loss(batch, rng) for part in self.recipe.parts]
        return {name: float(value) for term in terms for name, value in term.items()}

    def is_finite(self) -> bool:
        """Return whether every weight is a finite number."""
        return all(weight.isfinite().all() for weight in self._networks.state_dict().values())

    def state_dict(self) -> dict[str, Any]:
        """Return the state to checkpoint. Randomness has none: every step is seeded."""
        return {
            "networks": self._networks.state_dict(),
            "optimizers": [part.optimizer.state_dict() for part in self.recipe.parts],
            "scaler": self._scaler.state_dict(),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """Restore a checkpointed state, which may be from a run in another precision."""
        self._networks.load_state_dict(state["networks"])
        for part, stored in zip(self.recipe.parts, state["optimizers"], strict=True):
            part.optimizer.load_state_dict(stored)
        if state["scaler"]:
            self._scaler.load_state_dict(state["scaler"])

    def _begin(self, seed: int, training: bool) -> torch.Generator:
        self._networks.train(training)
        torch.manual_seed(seed + 1)  # Dropout draws from the global generators.
        return torch.Generator().manual_seed(seed)

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self._ranks.device.type, self.dtype, self.dtype != torch.float32)


class _Loss(nn.Module):
    """A part's loss as one forward pass, which is what ``DistributedDataParallel`` can follow."""

    def __init__(self, part: Part) -> None:
        super().__init__()
        self.network, self._loss = part.network, part.loss

    def forward(self, batch: Any, rng: torch.Generator) -> dict[str, Tensor]:
        return self._loss(batch, rng)


class _Update(torch.optim.Optimizer):
    """A part's optimizer as one of torch's, which is what ``GradScaler`` can unscale and skip."""

    def __init__(self, part: Part) -> None:
        super().__init__([p for p in part.network.parameters() if p.requires_grad], {})
        self._optimizer = part.optimizer

    def step(self, progress: float) -> None:  # type: ignore[override]
        self._optimizer.step(progress)
