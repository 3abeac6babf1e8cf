"""Filling gaps: from known boundaries to proposed ones."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from scipy import ndimage

from ..progress import Progress, portion, silent
from .boundaries import Boundaries, Line
from .consensus import ENSEMBLE, Ensemble
from .easing import ease
from .gaps import Gap
from .joining import count_flaws, finish, join
from .limits import check_completions
from .model_file import Model
from .polylines import meetings, vertices_of
from .raster import Image, Mask, by_kind
from .results import Filling, Settings
from .sampler import sample
from .scene import Scene, make_scene
from .skeleton import trace

#: The recommendation is the best of so many completions, however many are asked for.
_CONTENDERS = 8
#: What each flaw costs a completion in merit.
_FLAW = 0.1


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
        scene = make_scene(known, gap, gaps, model.generator.architecture, continents)
        share = portion(progress, index / len(gaps), (index + 1) / len(gaps))
        yield _fill(gap, scene, model, settings, share)


def vectorize(output: Image, scene: Scene, threshold: float, expected: Image) -> list[Line]:
    """Return the network of lines, in plane coordinates, that a generator's output stands for.

    Breaks are closed along the output's own faint lines and the ``expected`` strengths.
    """
    # Tracing goes on a little past the edge, since a skeleton stops short of its line's end.
    lines = trace(output, threshold, ndimage.binary_dilation(scene.cells, iterations=3))
    return join(lines, scene, by_kind(output / np.float32(2)) + expected)


def _fill(gap: Gap, scene: Scene, model: Model, settings: Settings, progress: Progress) -> Filling:
    threshold = settings.threshold_or(model.threshold)
    batches = _samples(scene, model, settings, progress)
    outputs, forecast = next(batches)
    ensemble = Ensemble(outputs, forecast, threshold, scene.cells)
    ranked = outputs[ensemble.ranking()]
    wanted = islice(
        chain(ranked, (x for more, _ in batches for x in more)), max(settings.samples, _CONTENDERS)
    )
    samples = [vectorize(output, scene, threshold, ensemble.strengths) for output in wanted]
    recommended, divergence = _recommend(samples, ranked, ensemble, scene)
    return Filling(
        gap.number,
        _on_sphere(recommended, scene),
        [ensemble.support(line) for line in recommended],
        [_on_sphere(lines, scene) for lines in samples[: settings.samples]],
        scene.window,
        np.where(scene.cells, divergence, np.nan),
        np.where(scene.cells, ensemble.probability[:2], np.nan),
        len(scene.entries),
        int((meetings(scene.anchors, vertices_of(recommended)) == 0).sum()),
    )


def _recommend(
    samples: Sequence[list[Line]], outputs: Image, ensemble: Ensemble, scene: Scene
) -> tuple[list[Line], Image]:
    """Return the sample of most merit, eased towards the consensus, and its divergence."""
    merits = [ensemble.merit(x) - _FLAW * count_flaws(x, scene) for x in samples[:_CONTENDERS]]
    best = int(np.argmax(merits))
    lines, divergence = ease(samples[best], outputs[best, 0], ensemble.likelihood, scene)
    return finish(lines, scene, ensemble.strengths), divergence


def _samples(
    scene: Scene, model: Model, settings: Settings, progress: Progress
) -> Iterator[tuple[Image, Image | None]]:
    """Yield whole ensembles of outputs, so that none depends on how many are asked for."""
    rng = np.random.default_rng(settings.seed)
    count = -(-settings.samples // ENSEMBLE)
    for batch in range(count):
        share = portion(progress, batch / count, (batch + 1) / count)
        yield sample(model.generator, scene.image, scene.facts, ENSEMBLE, rng, share)


def _on_sphere(lines: Sequence[Line], scene: Scene) -> list[Line]:
    return [Line(line.kind, scene.window.unproject(line.points)) for line in lines]
