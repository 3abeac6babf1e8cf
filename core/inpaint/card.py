"""A model's card, and what to expect of it, from its header. Any part of that may be missing."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from ..html_page import Html, bullets, heading, paragraph, table
from .results import Card

#: A gap may be this many times larger or smaller than those measured, and count as their size.
_STRETCH = 1.2
#: The most rows that are taken from one list or record of a header, and characters from one value.
_MOST_ROWS, _MOST_TEXT = 50, 300
_MOST_STAGES = 20
_LIMITS = (
    "A completion is a hypothesis, not an observation. It rests on the lines around the gap and "
    "on any continents, and on no plate motions, ages or geology.",
    "A plate or a trench that lies wholly inside the gap cannot be found.",
    "Detail smaller than a cell, such as the steps of a ridge, is not resolved.",
    "Boundaries in deep-time plate models are themselves interpretations. A model that learnt from "
    "them repeats their makers' habits, and its agreement with them at the ages above proves "
    "nothing.",
)
_MEASURES = (
    "F1 joins the share of proposed ridges and trenches that lie near a true one of their kind "
    "with the share of true ones that are found; 1 is perfect. EMD is the earth mover's distance "
    "from the truth in diagonals of the gap; 0 is perfect. Straight links join the nearest loose "
    "ends. A gap's size is the square root of its area. Single gaps differ widely from the mean."
)


@dataclass(frozen=True)
class Quality:
    """The mean accuracy of a model, and of straight links, in gaps of one size."""

    side_km: float
    f1: float
    links_f1: float
    emd: float
    links_emd: float
    cases: float


def expectations(card: Card, side_km: float) -> Iterator[str]:
    """Yield what each set of measurements in a model's header says of a gap's size."""
    tables = _quality(card)
    if not tables:
        yield "This model's file holds no measurements, so its accuracy is unknown at any size."
    for data, rows in tables.items():
        least, most = rows[0].side_km, rows[-1].side_km
        if not least / _STRETCH <= side_km <= most * _STRETCH:
            sizes = f"{least:,.0f}" + f" to {most:,.0f}" * (most > least)
            yield f"On {data}, only gaps of {sizes} km were measured: this size is unknown."
            continue
        sides, *columns = np.array([list(vars(row).values()) for row in rows]).T
        f1, links_f1, emd, links_emd, _ = (
            np.interp(np.log(side_km), np.log(sides), column) for column in columns
        )
        yield (
            f"On {data}, gaps of about this size have a mean F1 of {f1:.2f} (straight links: "
            f"{links_f1:.2f}) and a mean EMD of {emd:.2f} (straight links: {links_emd:.2f})."
            + " That is no better than straight links."
            * bool(f1 <= links_f1 and emd >= links_emd)
        )


def card_section(card: Card) -> Iterator[Html]:
    """Yield the card of a model."""
    name = f"The file {card.file}" if card.file else "The generator bundled with Plate Tools"
    yield paragraph(f"{name}, with {card.parameters:,} parameters. Its header says the following.")
    yield heading("Accuracy by size of gap", 3)
    yield from _accuracy(card)
    stages = list(_stages(card))
    yield heading("Data and credit", 3)
    sources: dict[str, set[float]] = defaultdict(set)
    for row in (row for stage in stages for row in _records(stage.get("data"))):
        ages = row["ages_ma"] if isinstance(row.get("ages_ma"), list) else []
        sources[_text(row.get("source"))].update(filter(_is_amount, ages))
    rows = [(source, _span(ages)) for source, ages in sources.items()]
    yield table(["Trained on", "Ages"], rows) if rows else paragraph("No data are named.")
    yield heading("Training", 3)
    yield bullets([_settings(stage) for stage in stages] or ["There is no record."])
    yield heading("Limits", 3)
    yield bullets(_LIMITS)


def _accuracy(card: Card) -> Iterator[Html]:
    header = ["Data", "Size (km)", "F1", "F1, links", "EMD", "EMD, links", "Gaps"]
    rows = [
        [data, f"{side:,.0f}", *(f"{value:.2f}" for value in measures), f"{cases:,.0f}"]
        for data, measured in _quality(card).items()
        for side, *measures, cases in (vars(row).values() for row in measured)
    ]
    if rows:
        yield from (table(header, rows), paragraph(_MEASURES))
    else:
        yield paragraph("No measurements are recorded. Judge it with 'plate-tools evaluate'.")


def _quality(card: Card) -> dict[str, list[Quality]]:
    """Return the whole rows of the header's table for each set of data, smallest gaps first."""
    tables = defaultdict(list)
    for row in _records(next(_stages(card), {}).get("quality")):
        values: list[Any] = [row.get(field.name) for field in fields(Quality)]
        if all(map(_is_amount, values)) and row["side_km"] > 0:
            tables[_text(row.get("data"))].append(Quality(*values))
    return {data: sorted(rows, key=lambda row: row.side_km) for data, rows in tables.items()}


def _stages(card: Card) -> Iterator[dict[str, Any]]:
    """Yield the record of a model's training, and those of the models that it started from."""
    record = json.loads(card.training)
    for _ in range(_MOST_STAGES):
        if isinstance(record, dict) and record:
            yield record
            record = record.get("started_from")


def _settings(stage: dict[str, Any]) -> str:
    options = stage["options"] if isinstance(stage.get("options"), dict) else {}
    hidden = ("data", "quality", "started_from", "options", "run")
    pairs = [(name, value) for name, value in (stage | options).items() if name not in hidden]
    text = "; ".join(f"{_text(name)}: {_text(value)}" for name, value in pairs[:_MOST_ROWS])
    return (text or "No settings") + ". It started from the model below" * ("started_from" in stage)


def _span(ages: set[float]) -> str:
    return f"{len(ages):,} from {min(ages):g} to {max(ages):g} Ma" if ages else ""


def _records(value: Any) -> list[dict[str, Any]]:
    rows = value[:_MOST_ROWS] if isinstance(value, list) else []
    return [row for row in rows if isinstance(row, dict)]


def _is_amount(value: Any) -> bool:
    return isinstance(value, int | float) and 0 <= value < 1e12


def _text(value: Any) -> str:
    text = "unnamed" if value is None else str(value)
    return text[:_MOST_TEXT] + "…" * (len(text) > _MOST_TEXT)
