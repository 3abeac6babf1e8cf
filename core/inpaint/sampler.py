"""Drawing outputs from a generator by removing noise in a few steps."""

import numpy as np
import torch

from ..progress import Progress, silent
from .network import Generator
from .raster import Image
from .scene import Scene

#: The noise levels that a sample passes through.
SIGMAS = np.geomspace(24, 0.6, 8)


def sample(
    generator: Generator,
    scene: Scene,
    start: Image,
    sigmas: np.ndarray = SIGMAS,
    progress: Progress = silent,
) -> Image:
    """Turn a batch of images with noise of ``sigmas[0]`` into clean outputs.

    This integrates the probability flow with the second-order multistep rule of DPM-Solver++
    (Lu et al. 2022), for noise levels in geometric progression.
    """
    device = generator.position.device
    with torch.inference_mode():
        noisy = torch.from_numpy(start).to(device)
        known = torch.from_numpy(scene.image).to(device).expand(len(start), -1, -1, -1)
        facts = torch.from_numpy(scene.facts).to(device).expand(len(start), -1)
        ones = torch.ones(len(start), device=device)
        previous = None
        for step, sigma in enumerate(sigmas.tolist()):
            progress(step / len(sigmas))
            estimate = generator(known, facts, noisy, sigma * ones).clamp(-1, 1)
            heading = estimate if previous is None else 1.5 * estimate - 0.5 * previous
            noisy = torch.lerp(heading, noisy, sigmas[1] / sigmas[0])
            previous = estimate
        return estimate.cpu().numpy()
