"""Filling gaps: from known boundaries to proposed ones."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage
from scipy.spatial.distance import cdist

from ..progress import Progress, portion, silent
from .boundaries import Boundaries, Line
from .consensus import ENSEMBLE, recommend, support
from .gaps import Gap
from .joining import join
from .model_file import Model
from .raster import OUTPUT_CHANNELS, Image
from .results import Filling, Settings
from .sampler import SIGMAS, sample
from .scene import EXACT, Scene, make_scene
from .skeleton import trace


def fill_gaps(
    known: Boundaries,
    gaps: Sequence[Gap],
    model: Model,
    settings: Settings,
    progress: Progress = silent,
) -> Iterator[Filling]:
    """Propose boundaries for each gap. Known lines inside any of the gaps are ignored."""
    for index, gap in enumerate(gaps):
        scene = make_scene(known, gap, gaps, model.generator.architecture)
        share = portion(progress, index / len(gaps), (index + 1) / len(gaps))
        yield _fill(gap, scene, model, settings, share)


def vectorize(output: Image, scene: Scene, threshold: float) -> list[Line]:
    """Return the network of lines, in plane coordinates, that a generator's output stands for."""
    # Tracing goes on a little past the edge, since a skeleton stops short of its line's end.
    return join(trace(output, threshold, ndimage.binary_dilation(scene.cells, iterations=3)), scene)


def _fill(gap: Gap, scene: Scene, model: Model, settings: Settings, progress: Progress) -> Filling:
    threshold = settings.threshold or model.threshold
    batches = _samples(scene, model, settings, progress)
    outputs = next(batches)
    ensemble = [vectorize(output, scene, threshold) for output in outputs]
    further = [vectorize(output, scene, threshold) for batch in batches for output in batch]
    chosen, output = recommend(outputs, ensemble, scene)
    return Filling(
        gap.number,
        _on_sphere(chosen, scene),
        support(chosen, ensemble),
        [_on_sphere(lines, scene) for lines in (ensemble + further)[: settings.samples]],
        scene.window,
        np.where(scene.cells, output[0], np.nan),
        len(scene.entries),
        _loose_ends(chosen, scene),
    )


def _samples(scene: Scene, model: Model, settings: Settings, progress: Progress) -> Iterator[Image]:
    """Yield whole ensembles of outputs, so that none depends on how many are asked for."""
    rng = np.random.default_rng(settings.seed)
    shape = (ENSEMBLE, OUTPUT_CHANNELS, *scene.cells.shape)
    count = -(-settings.samples // ENSEMBLE)
    for batch in range(count):
        noise = rng.standard_normal(shape, np.float32) * float(SIGMAS[0])
        share = portion(progress, batch / count, (batch + 1) / count)
        yield sample(model.generator, scene.image, scene.window.cell, noise, progress=share)


def _on_sphere(lines: Sequence[Line], scene: Scene) -> list[Line]:
    return [Line(line.kind, scene.window.unproject(line.points)) for line in lines]


def _loose_ends(lines: Sequence[Line], scene: Scene) -> int:
    vertices = np.vstack([np.empty((0, 2)), *(line.points for line in lines)])
    return sum(not (cdist([e.point], vertices) < 10 * EXACT).any() for e in scene.entries)
