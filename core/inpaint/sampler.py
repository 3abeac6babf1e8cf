"""Drawing outputs from a generator by removing noise in a few steps."""

import numpy as np
import torch

from ..progress import Progress, silent
from .network import Generator
from .raster import OUTPUT_CHANNELS, Image
from .scene import Scene

#: The noise levels that a sample passes through. More steps sharpen lines without moving them.
_SIGMAS = np.geomspace(20, 1.2, 5)
#: Slightly less noise than in training gives fewer stray lines at little cost in variety.
_TEMPERATURE = 0.9


def sample(
    generator: Generator,
    scene: Scene,
    count: int,
    rng: np.random.Generator,
    progress: Progress = silent,
) -> Image:
    """Draw outputs for a scene. The noise is NumPy's, so it is the same on every device.

    This integrates the probability flow with the second-order multistep rule of DPM-Solver++
    (Lu et al. 2022), for noise levels in geometric progression.
    """
    device = generator.position.device
    noise = rng.standard_normal((count, OUTPUT_CHANNELS, *scene.cells.shape), np.float32)
    with torch.inference_mode():
        noisy = torch.from_numpy(noise).to(device) * (_TEMPERATURE * _SIGMAS[0])
        known = torch.from_numpy(scene.image).to(device).expand(count, -1, -1, -1)
        facts = torch.from_numpy(scene.facts).to(device).expand(count, -1)
        previous = None
        for step, sigma in enumerate(_SIGMAS.tolist()):
            progress(step / len(_SIGMAS))
            level = torch.full((count,), sigma, device=device)
            estimate = generator(known, facts, noisy, level).clamp(-1, 1)
            heading = estimate if previous is None else 1.5 * estimate - 0.5 * previous
            noisy = torch.lerp(heading, noisy, _SIGMAS[1] / _SIGMAS[0])
            previous = estimate
        return estimate.cpu().numpy()
