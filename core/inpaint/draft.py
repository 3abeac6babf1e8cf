"""Sampling a generator in one scene, and tracing the samples into networks."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import ndimage

from ..curves import length_of
from ..progress import Progress, portion, silent
from .boundaries import OTHER, Line
from .expectation import BREADTH
from .joining import join
from .raster import Image, by_kind
from .results import Settings
from .sampler import Sampler
from .scene import Scene
from .skeleton import trace

#: Samples are drawn so many at a time, so that none depends on how many are asked for.
BATCH = 10
#: The blur, in cells, that merges the lines of different samples into one crest.
_BLUR = 1.5
#: The shares of the expected length at which samples are fully urged, and not at all.
_SHARES = (0.65, 0.9)
#: Unless a ridge or a trench is this likely somewhere, the gap may well be one plate.
_LIKELY = 0.6
#: A corridor holds most of a line but little of the probability beside it, so too little is wanted.
_CORRIDOR_URGE = 0.5


class Draft:
    """A first batch of samples, which holds the recommendation.

    Attributes
    ----------
    outputs, networks
        The generator's outputs, and the lines that were traced from each.
    strengths
        The blurred mean of the outputs, by kind.
    """

    def __init__(
        self,
        sampler: Sampler,
        scene: Scene,
        threshold: float,
        seed: int,
        progress: Progress = silent,
        urge: float = 0.0,
    ) -> None:
        self._cells = scene.cells
        self._draw = partial(sampler.draw, BATCH, np.random.default_rng(seed), urge=urge)
        self.outputs = self._draw(progress)
        mean = by_kind(self.outputs).mean(axis=0)
        self.strengths = ndimage.gaussian_filter(mean, (0, _BLUR, _BLUR))
        self._trace = partial(vectorize, scene=scene, threshold=threshold, expected=self.strengths)
        self.networks = list(map(self._trace, self.outputs))

    def more(self, progress: Progress) -> Iterator[list[Line]]:
        """Yield the networks of another batch."""
        return map(self._trace, self._draw(progress))

    def shortfall(self, forecast: Image) -> float:
        """Return the urge that makes up for the ridge and trench that the networks lack.

        The two kinds count together, since urging one alone would crowd out the other.
        """
        chances = forecast[:OTHER, self._cells]
        if chances.max() < _LIKELY:
            return 0.0
        held = sum(length_of(x.points) for lines in self.networks for x in lines if x.kind != OTHER)
        return float(np.interp(held / BATCH / (chances.sum() / BREADTH), _SHARES, (1, 0)))


def full_draft(
    sampler: Sampler, scene: Scene, usual: float, settings: Settings, progress: Progress
) -> Draft:
    """Return a draft, which in a basin is drawn again if it holds too little.

    Lines there hang on no known one, so far more of them fade or are pruned. That is judged at the
    model's ``usual`` threshold, or urging would undo the user's own.
    """
    threshold, urge = settings.threshold_or(usual), _CORRIDOR_URGE * scene.is_corridor
    if scene.is_basin and sampler.forecast is not None:
        trial = Draft(sampler, scene, usual, settings.seed, portion(progress, 0, 0.5))
        urge, progress = max(urge, trial.shortfall(sampler.forecast)), portion(progress, 0.5, 1)
        if not urge and threshold == usual:
            return trial
    return Draft(sampler, scene, threshold, settings.seed, progress, urge)


def vectorize(output: Image, scene: Scene, threshold: float, expected: Image) -> list[Line]:
    """Return the network of lines, in plane coordinates, that a generator's output stands for.

    Breaks are closed along the output's own faint lines and the ``expected`` strengths.
    """
    # Tracing goes on a little past the edge, since a skeleton stops short of its line's end.
    lines = trace(output, threshold, ndimage.binary_dilation(scene.cells, iterations=3))
    return join(lines, scene, by_kind(output / np.float32(2)) + expected)
