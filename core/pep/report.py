"""The HTML report of a PEP analysis."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..html_page import Html, bullets, element, heading, page, paragraph, picture, table
from ..progress import Progress, portion, silent
from ..sphere import Array
from . import report_figures as figures
from .analysis import Analysis
from .descriptions import describe_place
from .results import RESOLVED_WITHIN, PathFit, Stage
from .settings import Settings

_SIGNIFICANT = 0.05
#: The figures of a path take over half a megabyte.
_MOST_DRAWN = 100
_NOT_DRAWN = f"Only the first {_MOST_DRAWN} paths have figures. Select fewer to see this one."
_CONVENTIONS = (
    "Stage 1 is the youngest. Each stage is a right-handed rotation about its Euler pole that "
    "carries the younger pole to the older one, in the plate's present-day frame. Forward in time, "
    "the plate turns in that same sense about the mantle-frame pole.",
    "The total rotation R(t) of the rotation file carries the fitted pole of age t back to the "
    "spin axis or the hotspot. The mantle-frame pole is the Euler pole moved by R at the young "
    "end of its stage.",
    f"An axis is resolved when its 95% region lies within {math.degrees(RESOLVED_WITHIN):.0f} "
    "degrees of it. Do not rely on the axis, the rate or the paleolongitudes of other stages.",
    "True polar wander is not removed: any that is in the poles is counted as plate motion. So is "
    "any drift of a hotspot.",
)
_CREDIT = (
    "Small circles and the search for change points follow Gallo, Sapienza and Domeier (2022), "
    "Computers & Geosciences, doi:10.1016/j.cageo.2022.105150."
)
_MAPS = (
    "The path and its Euler poles. Left: the poles, coloured by stage, with their A95 circles, "
    "the fitted arcs and the ends of the stages; outliers are hollow. Right: the axes with their "
    "95% regions; hollow stars are not resolved."
)
_TIME = (
    "Residuals and rates through time. Coloured bands are 95% intervals of the rates; grey lines "
    "and bands are the change points and their 95% intervals."
)
_SITE = " The site's speed includes motion in longitude, so it is only as sure as the axis."
_SEARCH = (
    "The search for stages. Left: the misfit of each segment fitted alone; dots are the chosen "
    "stages. Middle: the change points of the least-cost chain at each penalty; the band marks "
    "the chosen count if some penalty gives it. Right: the cost of the best chain of each length."
)
_STAGE_COLUMNS = (
    *("Stage", "Ages (Ma)", "Euler pole", "In the mantle frame", "Angle (°)", "Rate (°/Myr)"),
    *("Rate, 95%", "Poles", "RMS (°)", "Axis resolved", "Small circle better than great circle"),
)


def report_page(analysis: Analysis, site: Array | None = None, progress: Progress = silent) -> str:
    """Return the report. ``site`` is the present position of a place on the plate."""
    parts = list(_overview(analysis))
    drawn = min(len(analysis.fits), _MOST_DRAWN)
    for k, (path, fit) in enumerate(analysis.fits):
        parts.append(heading(path.group or "The path", id=f"path-{k + 1}"))
        if k < drawn:
            step = portion(progress, k / drawn, (k + 1) / drawn)
            parts += _section(fit, *_pictures(fit, site, step))
        else:
            parts += _section(fit, paragraph(_NOT_DRAWN), Html(), Html())
    settings = _settings(analysis.fits[0][1].settings, site)
    parts += [heading("Settings"), table(["Setting", "Value"], settings)]
    parts += [heading("Conventions"), bullets(_CONVENTIONS), paragraph(_CREDIT)]
    return page("Paleomagnetic Euler pole analysis", parts)


def _overview(analysis: Analysis) -> Iterator[Html]:
    header = ["Path", "Poles", "Ages (Ma)", "Stages", "Axes resolved", "RMS misfit (°)"]
    rows = [
        [element("a", path.group or "The path", href=f"#path-{k}"), *_totals(fit)]
        for k, (path, fit) in enumerate(analysis.fits, 1)
    ]
    yield table(header, rows)
    yield bullets(analysis.read.notes)
    yield bullets(analysis.read.warnings + analysis.skipped, warnings=True)


def _totals(fit: PathFit) -> list[object]:
    resolved = [stage.resolved for stage in fit.stages]
    return [
        len(fit.poles.ages),
        _span(fit.poles.ages[[0, -1]], 1),
        len(fit.stages),
        "not tested" if None in resolved else sum(map(bool, resolved)),
        f"{math.degrees(fit.rms):.2f}",
    ]


def _pictures(fit: PathFit, site: Array | None, progress: Progress) -> Iterator[Html]:
    yield picture(figures.maps(fit), _MAPS)
    progress(1 / 3)
    yield picture(figures.through_time(fit, site), _TIME + _SITE * (site is not None))
    progress(2 / 3)
    yield picture(figures.search(fit), _SEARCH)
    progress(1)


def _section(fit: PathFit, maps: Html, through_time: Html, search: Html) -> Iterator[Html]:
    yield bullets(fit.warnings, warnings=True)
    yield maps
    yield table(_STAGE_COLUMNS, [[k, *_stage_row(stage)] for k, stage in enumerate(fit.stages, 1)])
    yield _change_points(fit)
    yield through_time
    yield heading("What was chosen, and why", 3)
    yield bullets(fit.notes)
    yield search
    yield _alternatives(fit)


def _stage_row(stage: Stage) -> list[object]:
    p = stage.small_circle_p
    return [
        _span((stage.age_young, stage.age_old), 1),
        describe_place(stage.axis),
        describe_place(stage.mantle_axis),
        f"{math.degrees(stage.angle):.1f}",
        f"{math.degrees(stage.rate):.2f}",
        _span(np.degrees(stage.rate_interval), 2),
        stage.n_poles,
        f"{math.degrees(stage.rms):.2f}",
        {True: "yes", False: element("b", "no"), None: "not tested"}[stage.resolved],
        "not tested" if math.isnan(p) else f"{'yes' if p < _SIGNIFICANT else 'no'} (p = {p:.2g})",
    ]


def _change_points(fit: PathFit) -> Html:
    rows = [
        [f"{k} and {k + 1}", f"{c.age:.1f}", _span(c.age_interval, 1), describe_place(c.position)]
        for k, c in enumerate(fit.change_points, 1)
    ]
    header = ["Change point between stages", "Age (Ma)", "Age, 95%", "Position"]
    return table(header, rows) if rows else Html()


def _alternatives(fit: PathFit) -> Html:
    fitted = tuple(point.age for point in fit.change_points)
    chosen = [replace(c, breaks=fitted) for c in fit.search.chains if c.count == len(fit.stages)]
    ranked = [("Chosen", c) for c in chosen] + [("Next best", c) for c in fit.search.alternatives]
    rows = [
        [rank, chain.count, _ages(chain.breaks), f"{chain.cost:.3g}", f"{chain.score:.4g}"]
        for rank, chain in ranked
    ]
    found = "Change points (Ma); rough for the next best"
    return table(["Chain", "Stages", found, "Cost", "Score (lowest wins)"], rows)


def _settings(settings: Settings, site: Array | None) -> list[tuple[str, object]]:
    bounds = [
        f"{v:g}" if v < math.inf else "none" for v in (settings.max_duration, settings.max_rate)
    ]
    return [
        ("Method", settings.method.name.replace("_", " ").lower()),
        ("Rule for the number of stages", settings.selection.name.replace("ELBOW", "elbow")),
        ("Fixed number of stages", settings.segments or "none"),
        ("Penalty (square radians)", "none" if settings.penalty is None else settings.penalty),
        ("Fixed change points (Ma)", _ages(settings.breaks)),
        ("Fewest poles in a stage", settings.fewest_poles),
        ("Longest stage (Myr)", bounds[0]),
        ("Fastest rotation (degrees/Myr)", bounds[1]),
        ("Weighted by A95", "yes" if settings.weighted else "no"),
        ("Resamples", settings.bootstrap),
        ("Seed", settings.seed),
        ("Reference site", "none" if site is None else describe_place(site)),
    ]


def _span(ends: Sequence[float] | Array, decimals: int) -> str:
    return "" if math.isnan(ends[0]) else f"{ends[0]:.{decimals}f} to {ends[1]:.{decimals}f}"


def _ages(ages: Sequence[float]) -> str:
    return ", ".join(f"{age:.1f}" for age in ages) or "none"
