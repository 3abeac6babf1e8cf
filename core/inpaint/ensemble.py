"""From the networks traced from one batch of samples to the recommendation and the alternatives."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from scipy.spatial import KDTree

from ..sphere import EARTH_RADIUS_KM
from .boundaries import Line
from .consensus import Contest
from .easing import ease
from .expectation import Expectation
from .hairpins import meandering
from .joining import count_flaws, courses_of, finish, node
from .polylines import cells_of, segments_and_kinds, shapes_of
from .raster import Image, by_kind, profiles
from .reversals import link_reversals, reversals
from .scene import Scene
from .variants import Variants
from .wedges import count_wedges

#: So many of the best samples are eased, and the recommendation is the best after that.
_FINALISTS = 4
#: So many alternatives are chosen together, however many are asked for.
_CHOSEN = 8
#: What each flaw or wedge, reversal and cell of meandering costs a completion in expected F1.
_FLAW, _REVERSAL, _MEANDER = 0.05, 0.02, 0.01
#: What a plate wholly inside the gap costs. No known line speaks for it, and F1 is as high without.
_PLATE = 0.03
#: Easing has spoilt a network if it adds this much to those costs.
_SPOILT = 0.005
#: An alternative may call an unsure ridge or trench a fault, to have less of it. On cells larger
#: than this, and in a corridor, that fault would run for thousands of kilometres.
_COARSE = 150 / EARTH_RADIUS_KM


@dataclass(frozen=True)
class Recommendation:
    """The finished lines, the position of their sample, and its lines before and after easing."""

    lines: list[Line]
    sample: int
    drawn: Sequence[Line]
    eased: Sequence[Line]

    def plus(self, more: Sequence[Line]) -> "Recommendation":
        """Return it with some lines that were neither sampled nor eased."""
        lines, drawn, eased = ([*x, *more] for x in (self.lines, self.drawn, self.eased))
        return Recommendation(lines, self.sample, drawn, eased)

    def divergence(self, outputs: Image, least: float) -> Image:
        """Return the lines' divergence: as strong as their sample drew them, or at ``least``."""
        strengths = by_kind(outputs[self.sample]).max(axis=0)
        drawn, eased, finished = (
            segments_and_kinds(lines)[0].mean(axis=1)
            for lines in (self.drawn, self.eased, self.lines)
        )
        # Easing keeps every segment, but finishing adds and drops some.
        peaks = strengths[cells_of(drawn[KDTree(eased).query(finished)[1]])].clip(least)
        return profiles(*segments_and_kinds(self.lines), len(strengths), peaks)[0]


class Ensemble:
    """Some sampled networks, judged by the chance that each kind is near each cell."""

    def __init__(self, samples: Sequence[Sequence[Line]], probability: Image, scene: Scene) -> None:
        width = 2 * scene.cells.sum() / scene.area.length if scene.is_corridor else math.inf
        self._scene, self._expectation = scene, Expectation(probability, scene.cells, width)
        is_strict = scene.is_corridor or scene.window.cell > _COARSE
        self._networks = [Variants.of(x, scene.area, probability, is_strict) for x in samples]
        self._charges = [_charge(lines, scene) for lines in samples]
        self._contest = Contest(self._networks, self._charges, self._expectation)

    def recommend(self, strengths: Image) -> Recommendation:
        """Return the best network that easing does not spoil. ``strengths`` is as in ``join``."""
        scene, finalists = self._scene, self._contest.best(_FINALISTS)
        drawn = [self._lines(*choice) for choice in finalists]
        eased = ease(drawn, self._expectation, scene)
        charges = [self._charges[at] for at, _ in finalists]
        final = Contest(list(map(Variants.only, eased)), charges, self._expectation)
        for place, _ in final.best(_FINALISTS):
            lines = finish(eased[place], scene, strengths)
            if _charge(lines, scene) < _charge(drawn[place], scene) + _SPOILT:
                return Recommendation(lines, finalists[place][0], drawn[place], eased[place])
        lines = finish(drawn[0], scene, strengths)
        return Recommendation(lines, finalists[0][0], drawn[0], drawn[0])

    def alternatives(self) -> Iterator[Sequence[Line]]:
        """Yield a network of each sample: first those that were chosen to cover the rest."""
        chosen = dict(self._contest.spread(_CHOSEN))
        for at in range(len(self._networks)):
            chosen.setdefault(at, 0)
        return (self._lines(*choice) for choice in chosen.items())

    def _lines(self, at: int, variant: int) -> Sequence[Line]:
        network, scene = self._networks[at], self._scene
        return linked(node(network.lines(variant), scene) if variant else network.original, scene)


def linked(lines: Sequence[Line], scene: Scene) -> Sequence[Line]:
    """Return a network without reversals, unless other boundaries are not mapped."""
    if scene.is_complete and reversals(lines, scene).any():
        return node(link_reversals(lines, scene), scene)
    return lines


def _charge(lines: Sequence[Line], scene: Scene) -> float:
    flaws = count_flaws(lines, scene) + count_wedges(lines)
    reversed_ends, excess = reversals(lines, scene).sum(), meandering(courses_of(lines, scene))
    plates = len(shapely.polygonize(list(shapes_of(lines))).geoms)
    return _FLAW * flaws + _REVERSAL * reversed_ends / 2 + _MEANDER * excess + _PLATE * plates
