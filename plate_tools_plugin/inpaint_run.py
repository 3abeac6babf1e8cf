"""One run of Inpaint plate boundaries: layers to the worker, and its answers to layers."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ..core.errors import InputError
from ..core.inpaint.boundaries import KINDS, OTHER, RIDGE, TRENCH, Line
from ..core.inpaint.continents import continent_grid, share_of_sphere
from ..core.inpaint.grid import write_raster
from ..core.inpaint.limits import check_completions
from ..core.inpaint.notes import notes_on, totals, warnings_on
from ..core.inpaint.raster import Mask
from ..core.inpaint.results import Card, Filling, Outcome, Settings, kilometres
from ..core.lonlat import line_geometry
from ..core.progress import Progress, portion
from .algorithm import Run
from .boundary_layers import read_area, read_boundaries, read_gaps
from .inpaint_boundaries import InpaintBoundaries as Names
from .known_layer import known_lines
from .layer_shapes import Layer
from .outputs import Outputs, Row, make_fields
from .worker_client import borrow_worker

_KINDS = {Names.RIDGES: RIDGE, Names.TRENCHES: TRENCH, Names.OTHER: OTHER}
_LINE_FIELDS = {"kind": str, "gap": int, "length_km": float}


def inpaint(run: Run) -> dict[str, Any]:
    """Fill the gaps, then write the outputs."""
    request = _request(run)
    filled = 0.7 if run.given(Names.REPORT) else 0.95
    card, outcomes = _ask(run, request, portion(run.progress, 0, filled))
    with Outputs(run) as outputs:
        _write_layers(run, outputs, outcomes)
        outputs.text(Names.REPORT, lambda: _report(run, request, card, outcomes, filled))
    run.feedback.setProgress(100)
    return outputs.results | totals(outcomes)


def _request(run: Run) -> dict[str, Any]:
    settings = Settings(
        run.get("Int", Names.SAMPLES),
        run.get("Int", Names.SEED),
        run.get("Double", Names.THRESHOLD) if run.given(Names.THRESHOLD) else None,
    )
    known = read_boundaries(run, _KINDS)
    gaps = read_gaps(run, Names.GAP, known)
    check_completions(len(gaps), settings.samples)
    if (known.kinds == OTHER).all():
        raise InputError(
            "There are no known ridges or trenches to continue. Give a layer with lines as "
            "RIDGES, as TRENCHES, or both, and check its filter and selection."
        )
    model = run.get("File", Names.MODEL)
    return {
        "known": known,
        "gaps": gaps,
        "continents": read_continents(run) if run.given(Names.CONTINENTS) else None,
        "settings": settings,
        "model": str(Path(model).absolute()) if model else None,
        "device": Names.DEVICES[run.get("Enum", Names.DEVICE)][0],
    }


def read_continents(run: Run) -> Mask | None:
    """Return the layer of continents as a world grid, unless it covers no cell."""
    layer = Layer(run, Names.CONTINENTS, Qgis.GeometryType.Polygon)
    land = continent_grid(read_area(layer, shape) for shape in layer.shapes())
    if not land.any():
        layer.warn(
            "has no polygon of half a degree or more, so continents are taken to be unknown. "
            "Check its filter, its selection and its CRS."
        )
        return None
    run.feedback.pushInfo(f"Continents cover {share_of_sphere(land):.0%} of the globe.")
    return land


def _ask(run: Run, request: dict[str, Any], progress: Progress) -> tuple[Card, list[Outcome]]:
    outcomes: list[Outcome] = []
    with borrow_worker(run.check_cancelled) as worker:
        replies = worker.ask(request, run.check_cancelled)
        card = next(replies)["card"]
        run.feedback.pushInfo(
            f"Running {card.file or 'the bundled generator'} on {card.device}, with a threshold "
            f"of {card.threshold:g}."
        )
        if request["continents"] is not None and not card.reads_continents:
            run.feedback.pushWarning(
                f"{card.file} was trained without continents, so CONTINENTS has no effect. "
                "Leave MODEL empty for the bundled generator, which uses them."
            )
        for reply in replies:
            if "progress" in reply:
                progress(reply["progress"])
            else:
                gap = request["gaps"][len(outcomes)]
                outcomes.append(Outcome(gap, _needed(run, reply["filling"]), reply["scores"]))
                run.feedback.pushInfo("\n".join(notes_on(outcomes[-1])))
                for warning in warnings_on(outcomes[-1]):
                    run.feedback.pushWarning(warning)
    return card, outcomes


def _needed(run: Run, filling: Filling) -> Filling:
    """Drop what no output will use, so that many gaps and samples take little memory."""
    users = {
        "alternatives": (Names.ALTERNATIVES, Names.REPORT),
        "border": (Names.KNOWN,),
        "divergence": (Names.DIVERGENCE,),
        "probability": (Names.PROBABILITY, Names.REPORT),
    }
    unused = (field for field, outputs in users.items() if not any(map(run.given, outputs)))
    return replace(filling, **{field: copy(getattr(filling, field)[:0]) for field in unused})


def _write_layers(run: Run, outputs: Outputs, outcomes: Sequence[Outcome]) -> None:
    lines, fillings = Qgis.WkbType.MultiLineString, [outcome.filling for outcome in outcomes]
    fields = make_fields(_LINE_FIELDS | {"support": float})
    outputs.layer(Names.OUTPUT, lines, fields, _recommended(fillings))
    fields = make_fields(_LINE_FIELDS | {"sample": int, "score": float})
    outputs.layer(Names.ALTERNATIVES, lines, fields, _alternatives(run, outcomes))
    areas = ((outcome.gap.area, [outcome.gap.number]) for outcome in outcomes)
    outputs.layer(Names.AREA, Qgis.WkbType.MultiPolygon, make_fields({"gap": int}), areas)
    if run.given(Names.KNOWN):
        outputs.layer(Names.KNOWN, lines, *known_lines(run, _KINDS, outcomes))
    flows = [(filling.window, filling.divergence[None]) for filling in fillings]
    outputs.raster(Names.DIVERGENCE, lambda path: write_raster(path, flows, ["divergence"]))
    chances = [(filling.window, filling.probability) for filling in fillings]
    outputs.raster(Names.PROBABILITY, lambda path: write_raster(path, chances, KINDS[:2]))


def _recommended(fillings: Sequence[Filling]) -> Iterator[Row]:
    for filling in fillings:
        for line, support in zip(filling.recommended, filling.support, strict=True):
            yield _row(filling, line, round(support, 3))


def _alternatives(run: Run, outcomes: Sequence[Outcome]) -> Iterator[Row]:
    for outcome in outcomes:
        scored = zip(outcome.filling.alternatives, outcome.scores.alternatives, strict=True)
        for sample, (lines, score) in enumerate(scored, start=1):
            run.check_cancelled()
            yield from (_row(outcome.filling, line, sample, round(score, 4)) for line in lines)


def _row(filling: Filling, line: Line, *more: float) -> Row:
    return line_geometry(line.points), [KINDS[line.kind], filling.gap, kilometres([line]), *more]


def _report(
    run: Run, request: dict[str, Any], card: Card, outcomes: Sequence[Outcome], start: float
) -> str:
    # Matplotlib is slow to import, and only the report needs it.
    from ..core.inpaint.report import Inputs, report_page

    layers = {
        name: run.algorithm.parameterAsSource(run.parameters, name, run.context).sourceName()
        for name in (Names.RIDGES, Names.TRENCHES, Names.OTHER, Names.CONTINENTS, Names.GAP)
        if run.given(name)
    }
    inputs = Inputs(layers, request["known"], request["continents"], request["settings"])
    return report_page(inputs, card, outcomes, portion(run.progress, start, 0.99))
