"""One run of Inpaint plate boundaries: layers to the worker, and its answers to layers."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ..core.errors import InputError
from ..core.inpaint.boundaries import KINDS, OTHER, RIDGE, TRENCH, Line
from ..core.inpaint.grid import write_raster
from ..core.inpaint.results import Filling, Settings
from ..core.lonlat import line_geometry
from ..core.sphere import EARTH_RADIUS_KM, line_length, to_lonlat
from .algorithm import Run
from .boundary_layers import read_boundaries, read_gaps
from .inpaint_boundaries import InpaintBoundaries as Names
from .outputs import Outputs, Row, make_fields
from .worker_client import borrow_worker

_LINE_FIELDS = {"kind": str, "gap": int, "length_km": float}


def inpaint(run: Run) -> dict[str, Any]:
    """Fill the gaps, then write the outputs."""
    request = _request(run)
    fillings = []
    with borrow_worker(run.check_cancelled) as worker:
        for reply in worker.ask(request, run.check_cancelled):
            if "note" in reply:
                run.feedback.pushInfo(reply["note"])
            elif "progress" in reply:
                run.progress(0.95 * reply["progress"])
            else:
                fillings.append(reply["filling"])
                _describe(run, fillings[-1])
    return _write(run, fillings)


def _request(run: Run) -> dict[str, Any]:
    settings = Settings(
        run.get("Int", Names.SAMPLES),
        run.get("Int", Names.SEED),
        run.get("Double", Names.THRESHOLD) if run.given(Names.THRESHOLD) else None,
    )
    known = read_boundaries(run, {Names.RIDGES: RIDGE, Names.TRENCHES: TRENCH, Names.OTHER: OTHER})
    if (known.kinds == OTHER).all():
        raise InputError(
            "There are no known ridges or trenches to continue. Give a layer with lines as "
            "RIDGES, as TRENCHES, or both, and check its filter and selection."
        )
    model = run.get("File", Names.MODEL)
    return {
        "known": known,
        "gaps": read_gaps(run, Names.GAP),
        "settings": settings,
        "model": str(Path(model).absolute()) if model else None,
        "device": Names.DEVICES[run.get("Enum", Names.DEVICE)][0],
    }


def _describe(run: Run, filling: Filling) -> None:
    length = sum(map(_kilometres, filling.recommended))
    lon, lat = to_lonlat(filling.window.frame[2])
    run.feedback.pushInfo(
        f"Gap {filling.gap}, about longitude {lon:.0f} and latitude {lat:.0f}: {length:,.0f} km of "
        f"boundaries proposed, on cells of {filling.window.cell * EARTH_RADIUS_KM:.0f} km."
    )
    if not filling.entries:
        run.feedback.pushWarning(
            f"No known line reaches gap {filling.gap} from outside, so there is nothing to "
            "continue. If some should, draw them up to its edge, and check each layer's CRS."
        )
    elif filling.loose_ends:
        run.feedback.pushWarning(
            f"Of the {filling.entries} known lines that enter gap {filling.gap}, the recommended "
            f"completion leaves {filling.loose_ends} without a continuation."
        )


def _write(run: Run, fillings: Sequence[Filling]) -> dict[str, Any]:
    lines = Qgis.WkbType.MultiLineString
    images = [(filling.window, filling.divergence) for filling in fillings]
    with Outputs(run) as outputs:
        fields = make_fields(_LINE_FIELDS | {"support": float})
        outputs.layer(Names.OUTPUT, lines, fields, _recommended(fillings))
        fields = make_fields(_LINE_FIELDS | {"sample": int})
        outputs.layer(Names.ALTERNATIVES, lines, fields, _alternatives(run, fillings))
        outputs.raster(Names.DIVERGENCE, lambda path: write_raster(path, images))
    return outputs.results


def _recommended(fillings: Sequence[Filling]) -> Iterator[Row]:
    for filling in fillings:
        for line, support in zip(filling.recommended, filling.support, strict=True):
            yield _row(filling, line, round(support, 3))


def _alternatives(run: Run, fillings: Sequence[Filling]) -> Iterator[Row]:
    for filling in fillings:
        for sample, lines in enumerate(filling.alternatives, start=1):
            run.check_cancelled()
            yield from (_row(filling, line, sample) for line in lines)


def _row(filling: Filling, line: Line, last: float) -> Row:
    return line_geometry(line.points), [KINDS[line.kind], filling.gap, _kilometres(line), last]


def _kilometres(line: Line) -> float:
    return line_length(line.points) * EARTH_RADIUS_KM
