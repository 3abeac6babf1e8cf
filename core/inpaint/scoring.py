"""Scoring the proposals for a gap, and the user's own lines in it."""

from collections.abc import Sequence

from ..curves import evenly
from .architecture import NEARBY
from .boundaries import Boundaries, Line
from .discriminator import Scorer
from .entries import ALONG
from .gaps import Gap
from .own_lines import Trace, is_completion, lines_inside
from .plausibility import ScoringCanvas, Surroundings
from .results import Filling, OwnCompletion, Scores
from .setting import Setting


def score_filling(
    known: Boundaries, gap: Gap, gaps: Sequence[Gap], filling: Filling, scorer: Scorer
) -> Scores:
    """Score the filling of one of ``gaps``. Known lines inside it are the user's own completion."""
    scene = Setting(known, gap, gaps, ScoringCanvas()).as_drawn()
    window, proposals = scene.window, [filling.recommended, *filling.alternatives]
    entering, *flat = (
        [Line(x.kind, window.project(x.points)) for x in lines]
        for lines in (filling.entering, *proposals)
    )
    # Whether a line enters can hang on the last digits, so the generator's entries are taken.
    around = Surroundings.of(scene).entered_by(entering)
    # A border lies on the edge, where rounding decides whether it is inside.
    clear = scene.area - scene.border.buffer(ALONG, quad_segs=2) if scene.border else scene.area
    inside = lines_inside(*window.segments(known), clear)
    if not is_completion(inside, scene.area, window.cell):
        recommended, *alternatives = scorer.score(around, flat)
        return Scores(recommended, alternatives, None)
    own, recommended, *alternatives = scorer.score(around, [inside, *flat])
    lines = [Line(x.kind, window.unproject(evenly(x.points, 0.5))) for x in inside]
    trace, *traces = (Trace(each, window.cell) for each in (lines, *proposals))
    distances = [trace.distance(other) for other in traces]
    agreements = [trace.agreement(other, NEARBY * filling.window.cell) for other in traces]
    return Scores(recommended, alternatives, OwnCompletion(lines, own, distances, agreements))
