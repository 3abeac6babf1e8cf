"""What the log and the report say of each gap, and the numbers that sum up a run."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from ..sphere import EARTH_RADIUS_KM, to_lonlat
from .gaps import Gap, solid_angle
from .results import Outcome, kilometres

#: The log lists so many alternatives of a gap.
_LISTED = 16
#: Few true completions have a lower plausibility.
_DOUBTFUL = 0.1


def notes_on(outcome: Outcome) -> Iterator[str]:
    """Yield what was proposed for a gap, and how the user's own lines compare."""
    filling, scores, name = outcome.filling, outcome.scores, outcome.gap.name
    lon, lat = (round(float(degrees)) for degrees in to_lonlat(outcome.gap.centre))
    yield (
        f"Gap {name}, about longitude {lon} and latitude {lat}: "
        f"{kilometres(filling.recommended):,.0f} km of boundaries proposed, on cells of "
        f"{filling.window.cell * EARTH_RADIUS_KM:.0f} km, with a plausibility of "
        f"{scores.recommended:.2f}."
    )
    if filling.docks:
        yield f"Known lines border on gap {name} or touch it, and proposed ones may end on them."
    if own := scores.own:
        recommended, *alternatives = map(distance_text, own.distances[: _LISTED + 1])
        more = ", ..." * (len(scores.alternatives) > _LISTED)
        yield (
            f"Your own {kilometres(own.lines):,.0f} km of lines in gap {name} were not "
            f"shown to the generator. Their plausibility is {own.score:.2f}. Mean distance from "
            f"the recommendation: {recommended}; from each alternative: "
            f"{', '.join(alternatives)}{more}."
        )


def warnings_on(outcome: Outcome) -> Iterator[str]:
    """Yield what the user should check in a gap."""
    filling, name = outcome.filling, outcome.gap.name
    # The lesser parts of a sea are lakes, which no line need reach.
    if not (filling.entries or filling.docks or outcome.gap.part > 1):
        yield (
            f"No known line reaches gap {name} from outside, so there is nothing to "
            "continue. If some should, draw them up to its edge, and check each layer's CRS."
        )
    if filling.is_corridor or filling.has_narrows:
        yield (
            f"{'Gap' if filling.is_corridor else 'A long part of gap'} {name} is only a few cells "
            "wide. If the known lines can do without a boundary along it, one may be left out, "
            "whatever the probability says. If you know that one runs there, draw it among the "
            "known lines and take that stretch out of the gap."
        )
    if filling.is_flanked:
        yield (
            f"Gap {name} runs close beside another. Each is filled alone, so a boundary near the "
            "strip between them may be drawn in both. If the strip is not mapped, join them."
        )
    if filling.free_ends:
        yield (
            f"In gap {name}, recommended lines stop short of any other line in {filling.free_ends} "
            f"{'place' if filling.free_ends == 1 else 'places'}. Where the gap, or known ground "
            "within it, is far narrower than a cell, widen it or fill the gap in smaller pieces."
        )
    if filling.loose_ends:
        yield (
            f"Of the {filling.entries} known lines that enter gap {name}, the recommended "
            f"completion leaves {filling.loose_ends} without a continuation."
        )
    if outcome.scores.recommended < _DOUBTFUL:
        yield (
            f"The recommended completion of gap {name} looks unlike real boundaries. "
            "Compare the alternatives, or try another SEED."
        )


def distance_text(angle: float) -> str:
    """Return the distance from a proposal, which has none if it is empty."""
    return "no lines" if math.isnan(angle) else f"{angle * EARTH_RADIUS_KM:,.0f} km"


def totals(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    """Return the number outputs: sums and means over the gaps that have a value."""
    owns = [(x.gap, x.scores.own) for x in outcomes if x.scores.own]
    return {
        "TOTAL_LENGTH": sum(kilometres(outcome.filling.recommended) for outcome in outcomes),
        "LOOSE_ENDS": sum(outcome.filling.loose_ends for outcome in outcomes),
        "SCORE": _mean((outcome.gap, outcome.scores.recommended) for outcome in outcomes),
        "OWN_SCORE": _mean((gap, own.score) for gap, own in owns),
        "OWN_DISTANCE": _mean((gap, own.distances[0] * EARTH_RADIUS_KM) for gap, own in owns),
    }


def _mean(values: Iterable[tuple[Gap, float]]) -> float | None:
    """Return the mean over features, within each of which the parts count by their areas."""
    features = defaultdict(list)
    for gap, value in values:
        if not math.isnan(value):
            features[gap.number].append((value, solid_angle(gap.area) if gap.part else 1))
    means = [fmean(*zip(*parts, strict=True)) for parts in features.values()]
    return fmean(means) if means else None
