"""Filling gaps: from known boundaries to proposed ones."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

import numpy as np
from scipy import ndimage

from ..progress import Progress, portion, silent
from .boundaries import Boundaries, Line
from .consensus import shares_near, support
from .ensemble import Ensemble, linked
from .gaps import Gap
from .joining import join
from .limits import check_completions
from .model_file import Model
from .polylines import meetings, vertices_of
from .raster import Image, Mask, by_kind
from .results import Filling, Settings
from .sampler import Sampler
from .scene import Scene
from .setting import Setting
from .skeleton import trace

#: Samples are drawn so many at a time, and the first batch holds the recommendation.
_ENSEMBLE = 10
#: The blur, in cells, that merges the lines of different samples into one crest.
_BLUR = 1.5


def fill_gaps(
    known: Boundaries,
    gaps: Sequence[Gap],
    model: Model,
    settings: Settings,
    progress: Progress = silent,
    continents: Mask | None = None,
) -> Iterator[Filling]:
    """Propose boundaries for each gap. Known lines inside any of the gaps are ignored.

    ``continents`` is a grid of ``core.world_grid`` that is true on them.
    """
    check_completions(len(gaps), settings.samples)
    for index, gap in enumerate(gaps):
        setting = Setting(known, gap, gaps, model.generator.architecture, continents)
        share = portion(progress, index / len(gaps), (index + 1) / len(gaps))
        yield _fill(gap, setting, model, settings, share)


def vectorize(output: Image, scene: Scene, threshold: float, expected: Image) -> list[Line]:
    """Return the network of lines, in plane coordinates, that a generator's output stands for.

    Breaks are closed along the output's own faint lines and the ``expected`` strengths.
    """
    # Tracing goes on a little past the edge, since a skeleton stops short of its line's end.
    lines = trace(output, threshold, ndimage.binary_dilation(scene.cells, iterations=3))
    return join(lines, scene, by_kind(output / np.float32(2)) + expected)


def _fill(
    gap: Gap, setting: Setting, model: Model, settings: Settings, progress: Progress
) -> Filling:
    scene = setting.steady()
    sampler = Sampler(model.generator, scene.image, scene.facts, scene.is_basin)
    batches = _samples(sampler, settings, progress)
    outputs = next(batches)
    strengths = ndimage.gaussian_filter(by_kind(outputs).mean(axis=0), (0, _BLUR, _BLUR))
    threshold = settings.threshold_or(model.threshold)
    traced = partial(vectorize, scene=scene, threshold=threshold, expected=strengths)
    samples = list(map(traced, outputs))
    probability = sampler.forecast
    if probability is None:
        probability = shares_near(samples, scene.window.size)
    ensemble = Ensemble(samples, probability, scene)
    best = ensemble.recommend(strengths)
    further = (linked(traced(output), scene) for more in batches for output in more)
    alternatives = chain(ensemble.alternatives(), further)
    land = setting.landing(scene)
    return Filling(
        gap.number,
        _on_sphere(land(best.lines), scene),
        [support(line, probability) for line in best.lines],
        [_on_sphere(land(lines), scene) for lines in islice(alternatives, settings.samples)],
        scene.window,
        np.where(scene.cells, best.divergence(outputs, threshold), np.nan),
        np.where(scene.cells, probability[:2], np.nan),
        len(scene.entries),
        int((meetings(scene.anchors, vertices_of(best.lines)) == 0).sum()),
        len(scene.docks),
    )


def _samples(sampler: Sampler, settings: Settings, progress: Progress) -> Iterator[Image]:
    """Yield whole ensembles of outputs, so that none depends on how many are asked for."""
    rng = np.random.default_rng(settings.seed)
    count = -(-settings.samples // _ENSEMBLE)
    for batch in range(count):
        yield sampler.draw(_ENSEMBLE, rng, portion(progress, batch / count, (batch + 1) / count))


def _on_sphere(lines: Sequence[Line], scene: Scene) -> list[Line]:
    return [Line(line.kind, scene.window.unproject(line.points)) for line in lines]
