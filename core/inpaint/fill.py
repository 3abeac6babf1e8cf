"""Filling gaps: from known boundaries to proposed ones."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
import shapely

from ..progress import Progress, portion, silent
from .boundaries import Boundaries, Line
from .bridges import bridge
from .consensus import shares_near, support
from .draft import BATCH, full_draft
from .ensemble import Ensemble, linked
from .gaps import Gap
from .joining import count_free_ends
from .limits import check_completions
from .model_file import Model
from .polylines import meetings, merge, vertices_of
from .raster import Mask
from .results import Filling, Settings
from .sampler import Sampler
from .scene import Scene
from .setting import Setting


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


def _fill(
    gap: Gap, setting: Setting, model: Model, settings: Settings, progress: Progress
) -> Filling:
    bridges, scene = bridge(whole := setting.steady())
    # The bundled forecaster has not learnt that a corridor may follow a boundary.
    sampler = Sampler(model.generator, scene.image, scene.facts, alone=scene.is_corridor)
    threshold, count = settings.threshold_or(model.threshold), -(-settings.samples // BATCH)
    first, *later = (portion(progress, k / count, (k + 1) / count) for k in range(count))
    draft = full_draft(sampler, scene, model.threshold, settings, first)
    probability = sampler.forecast
    if probability is None:
        probability = shares_near(draft.networks, scene.window.size)
    ensemble = Ensemble(draft.networks, probability, scene)
    best = ensemble.recommend(draft.strengths).plus(bridges)
    further = (linked(lines, scene) for share in later for lines in draft.more(share))
    alternatives = islice(chain(ensemble.alternatives(), further), settings.samples)
    land = setting.landing(whole)
    border = map(shapely.get_coordinates, merge(shapely.get_parts(scene.border)))
    return Filling(
        gap.number,
        _on_sphere(land(best.lines), scene),
        [support(line, probability) for line in best.lines],
        [_on_sphere(land([*lines, *bridges]), scene) for lines in alternatives],
        scene.window,
        np.where(scene.cells, best.divergence(draft.outputs, threshold), np.nan),
        np.where(scene.cells, probability[:2], np.nan),
        _on_sphere(land.entering, scene),
        int((meetings(scene.anchors, vertices_of(best.lines)) == 0).sum()),
        len(whole.docks),
        scene.is_corridor,
        scene.has_narrows,
        count_free_ends(best.lines, whole),
        scene.is_flanked,
        [scene.window.unproject(points) for points in border],
    )


def _on_sphere(lines: Sequence[Line], scene: Scene) -> list[Line]:
    return [Line(line.kind, scene.window.unproject(line.points)) for line in lines]
