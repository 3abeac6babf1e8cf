"""From the networks traced from one batch of samples to the recommendation and the alternatives."""

from collections.abc import Iterator, Sequence

from .boundaries import Line
from .consensus import Contest
from .easing import dragged, ease
from .expectation import Expectation
from .hairpins import meandering
from .joining import count_flaws, courses_of, node
from .raster import Image
from .reversals import link_reversals, reversals
from .scene import Scene
from .variants import Variants

#: So many of the best samples are eased, and the recommendation is the best after that.
_FINALISTS = 4
#: So many alternatives are chosen together, however many are asked for.
_CHOSEN = 8
#: What each flaw, reversal and cell of meandering costs a completion in expected F1.
_FLAW, _REVERSAL, _MEANDER = 0.05, 0.02, 0.01


class Ensemble:
    """Some sampled networks, judged by the chance that each kind is near each cell."""

    def __init__(self, samples: Sequence[Sequence[Line]], probability: Image, scene: Scene) -> None:
        self._scene, self._expectation = scene, Expectation(probability, scene.cells)
        self._networks = [Variants.of(lines, scene.area, probability) for lines in samples]
        self._charges = [_charge(lines, scene) for lines in samples]
        self._contest = Contest(self._networks, self._charges, self._expectation)

    def recommend(self, divergences: Image) -> tuple[list[Line], Image]:
        """Return the best network, and its sample's divergence, changed as its lines were."""
        finalists = self._contest.best(_FINALISTS)
        drawn = [self._lines(*choice) for choice in finalists]
        eased = ease(drawn, self._expectation, self._scene)
        charges = [self._charges[at] for at, _ in finalists]
        final = Contest(list(map(Variants.only, eased)), charges, self._expectation)
        winner = final.best(1)[0][0]
        at, variant = finalists[winner]
        divergence = self._networks[at].divergence(variant, divergences[at])
        return eased[winner], dragged(divergence, drawn[winner], eased[winner], self._scene)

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
    flaws, reversed_ends = count_flaws(lines, scene), reversals(lines, scene).sum()
    excess = meandering(courses_of(lines, scene))
    return _FLAW * flaws + _REVERSAL * reversed_ends / 2 + _MEANDER * excess
