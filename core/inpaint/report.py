"""The HTML report of inpainting."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..html_page import Html, bullets, element, heading, page, paragraph, picture, table
from ..progress import Progress, silent
from ..sphere import EARTH_RADIUS_KM, to_lonlat
from . import report_figures as figures
from .architecture import NEARBY
from .borders import LONG_BORDER
from .boundaries import Boundaries
from .card import card_section, expectations
from .gaps import Gap, solid_angle
from .notes import distance_text, warnings_on
from .raster import Mask
from .report_figures import Backdrop
from .results import Card, Outcome, OwnCompletion, Settings, kilometres

#: So many gaps, the largest, get maps of their own, and so many of their alternatives are drawn.
MOST_GAPS, MOST_ALTERNATIVES = 5, 12
_COLUMNS = (
    *("Gap", "Longitude", "Latitude", "Size (km)", "Proposed (km)"),
    *("Known lines continued", "Plausibility"),
)
_OWN_COLUMNS = ("Your plausibility", "Your distance")
_PLAUSIBILITY = (
    "Plausibility, from 0 to 1, is how much a completion and its surroundings look like a real "
    "network of plate boundaries to a discriminator. It exposes lines that miss their ends, change "
    "kind or lead nowhere. It is not the chance that a completion is right: many can be plausible."
)
_CREDIT = (
    "The method follows Gillooly, Coltice and Wolf (2019), An anticipation experiment for plate "
    "tectonics, Tectonics 38, doi:10.1029/2018TC005427."
)


@dataclass(frozen=True)
class Inputs:
    """What a run was given. ``layers`` has the name of each parameter's layer."""

    layers: dict[str, str]
    known: Boundaries
    continents: Mask | None
    settings: Settings


def report_page(
    inputs: Inputs, card: Card, outcomes: Sequence[Outcome], progress: Progress = silent
) -> str:
    """Return the report. Only the largest gaps are drawn one by one, so its size is bounded."""
    progress(0)
    backdrop = Backdrop(inputs.known, [outcome.gap for outcome in outcomes], inputs.continents)
    sizes = [_size_km(outcome.gap) for outcome in outcomes]
    drawn = sorted(sorted(range(len(sizes)), key=lambda k: -sizes[k])[:MOST_GAPS])
    parts = [_summary(outcomes, sizes, drawn), paragraph(_PLAUSIBILITY)]
    if len(outcomes) > 1:
        parts.append(_overview(backdrop, outcomes, [outcomes[k] for k in drawn]))
    for done, k in enumerate(drawn):
        parts.append(heading(f"Gap {outcomes[k].gap.name}", id=f"gap-{k + 1}"))
        for part in _section(backdrop, outcomes[k], card, sizes[k]):
            parts.append(part)
            progress(done / len(drawn))
    parts += [heading("The model"), *card_section(card)]
    parts += [heading("Settings"), _settings(inputs, card), paragraph(_CREDIT)]
    return page("Proposed plate boundaries", parts)


def _size_km(gap: Gap) -> float:
    return math.sqrt(solid_angle(gap.area)) * EARTH_RADIUS_KM


def _summary(outcomes: Sequence[Outcome], sizes: Sequence[float], drawn: Sequence[int]) -> Html:
    has_own = any(outcome.scores.own for outcome in outcomes)
    rows = []
    for k, (outcome, size) in enumerate(zip(outcomes, sizes, strict=True)):
        filling, own, name = outcome.filling, outcome.scores.own, outcome.gap.name
        mine = [f"{own.score:.2f}", distance_text(own.distances[0])] if own else [""] * 2 * has_own
        row = [
            element("a", name, href=f"#gap-{k + 1}") if k in drawn else name,
            *(f"{round(float(degrees), 1) + 0:.1f}" for degrees in to_lonlat(outcome.gap.centre)),
            f"{size:,.0f}",
            f"{kilometres(filling.recommended):,.0f}",
            f"{filling.entries - filling.loose_ends} of {filling.entries}",
            f"{outcome.scores.recommended:.2f}",
        ]
        rows.append(row + mine)
    return element("div", table(_COLUMNS + _OWN_COLUMNS * has_own, rows), class_="long")


def _overview(backdrop: Backdrop, outcomes: Sequence[Outcome], drawn: Sequence[Outcome]) -> Html:
    caption = f"All {len(outcomes):,} gaps with their recommended completions."
    if len(drawn) < len(outcomes):
        caption += f" The {len(drawn)} largest follow. To see another, select it and run again."
    return picture(figures.world(backdrop, outcomes, drawn), caption)


def _section(backdrop: Backdrop, outcome: Outcome, card: Card, size: float) -> Iterator[Html]:
    cell = outcome.filling.window.cell * EARTH_RADIUS_KM
    nearby = f"{NEARBY * cell:,.0f} km"
    yield bullets(list(warnings_on(outcome)), warnings=True)
    caption = (
        "The recommended completion, with the known lines around it. A line's support tells how "
        f"likely it is that a boundary of its kind lies within {nearby}."
        if outcome.filling.recommended
        else "The recommended completion is empty: no boundary is expected in this gap."
    )
    yield picture(figures.recommendation(backdrop, outcome), caption)
    yield heading("What to expect", 3)
    share = size**2 / (4 * math.pi * EARTH_RADIUS_KM**2)
    yield paragraph(
        f"The gap is as large as a square of {size:,.0f} km"
        + f", or {share:.0%} of the globe" * (share >= 0.01)
        + f", and was filled on cells of {cell:.0f} km."
    )
    if outcome.filling.is_corridor:
        yield paragraph("The accuracy in square gaps does not apply to gaps as narrow as this.")
    else:
        yield bullets(list(expectations(card, size)))
    if outcome.filling.docks > LONG_BORDER:
        yield paragraph(
            "This gap was drawn along known lines, which say less than lines that enter. Expect a "
            "lower accuracy than in a square gap, and rely on the probability more than on a line."
        )
    yield heading("Alternatives", 3)
    yield _alternatives(backdrop, outcome)
    yield heading("Probability", 3)
    caption = (
        f"The chance of a ridge, and of a trench, within {nearby}. Black lines are recommended."
    )
    yield picture(figures.probability(backdrop, outcome), caption)
    if own := outcome.scores.own:
        yield heading("Your own completion", 3)
        yield from _own(backdrop, outcome, own, nearby)


def _alternatives(backdrop: Backdrop, outcome: Outcome) -> Html:
    alternatives, scores = outcome.filling.alternatives, outcome.scores.alternatives
    if not any(alternatives):
        return paragraph("No alternative has a boundary in this gap.")
    titled = {
        f"{k + 1}: plausibility {scores[k]:.2f}": lines
        for k, lines in enumerate(alternatives[:MOST_ALTERNATIVES])
    }
    which = f"The first {len(titled)} of {len(scores):,}" if len(scores) > len(titled) else "The"
    caption = f"{which} sampled completions. Where they differ, the known lines do not decide."
    return picture(figures.completions(backdrop, outcome.gap, titled), caption)


def _own(backdrop: Backdrop, outcome: Outcome, own: OwnCompletion, nearby: str) -> Iterator[Html]:
    filling, scores = outcome.filling, outcome.scores
    yield paragraph(
        f"Your layers have {kilometres(own.lines):,.0f} km of lines inside the gap, which the "
        f"generator was not shown. Their plausibility is {own.score:.2f}."
    )
    names = ["Recommended", *(f"Alternative {k + 1}" for k in range(len(scores.alternatives)))]
    best = max(range(1, len(names)), key=own.agreements.__getitem__)
    titled = {"Yours": own.lines, names[0]: filling.recommended}
    titled[names[best]] = filling.alternatives[best - 1]
    caption = "Your lines, the recommendation, and the alternative that agrees best with yours."
    yield picture(figures.completions(backdrop, outcome.gap, titled), caption)
    columns = names, [scores.recommended, *scores.alternatives], own.distances, own.agreements
    rows = [
        [name, f"{score:.2f}", distance_text(distance), f"{agreement:.2f}"]
        for name, score, distance, agreement in zip(*columns, strict=True)
    ]
    header = ["Proposal", "Plausibility", "Distance from yours", "Agreement with yours"]
    yield element("div", table(header, rows), class_="long")
    yield paragraph(
        "Distance is the mean from the lines of each to the nearest of the other, of any kind. "
        f"Agreement, from 0 to 1, is the F1 of lines that have one of their kind within {nearby}."
    )


def _settings(inputs: Inputs, card: Card) -> Html:
    rows = inputs.layers | {
        "SAMPLES": inputs.settings.samples,
        "SEED": inputs.settings.seed,
        "THRESHOLD": f"{card.threshold:g}",
        "MODEL": card.file or "bundled",
        "DEVICE": card.device,
    }
    return table(["Parameter", "Value"], rows.items())
