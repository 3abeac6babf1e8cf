"""The figures of the PEP report."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LogNorm, to_rgba
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from ..colours import ACCENT, age_colours
from ..globe import Globe, WorldMap, circles
from ..html_page import new_figure
from ..sphere import Array, angle_between
from .features import region_geometry
from .results import PathFit
from .site import paleolatitudes, site_speeds

_MOST_CIRCLES = 200
_MOST_CELLS = 400
_SMALLEST_COST = 1e-12


def maps(fit: PathFit) -> Figure:
    """Draw the path on a globe, and the Euler poles on a world map."""
    figure = _figure(4.9, left=0.05, right=0.05, bottom=0.05, wspace=0.02)
    left, right = figure.subplots(1, 2, width_ratios=[4, 5.4])
    _draw_path(left, fit)
    _draw_axes(right, fit)
    return figure


def through_time(fit: PathFit, site: Array | None) -> Figure:
    """Draw the misfits and the rates against age, and the motion of a site if there is one."""
    figure = _figure(3 if site is None else 5.6, wspace=0.17)
    panels = figure.subplots(1 if site is None else 2, 2, sharex=True, squeeze=False)
    _draw_misfits(panels[0, 0], fit)
    _draw_rates(panels[0, 1], fit)
    if site is not None:
        _draw_site(panels[1, 0], panels[1, 1], fit, site)
    for axes in panels.flat:
        _mark_change_points(axes, fit)
    for axes in panels[-1]:
        axes.set_xlabel("Age (Ma)")
    return figure


def search(fit: PathFit) -> Figure:
    """Draw the cost matrix, the change points against lambda, and the elbow curve."""
    figure = _figure(3.4, wspace=0.45)
    matrix, penalties, elbow = figure.subplots(1, 3, width_ratios=[1.25, 1, 1])
    _draw_costs(matrix, fit)
    _draw_penalties(penalties, fit)
    _draw_elbow(elbow, fit)
    return figure


def _figure(
    height: float, wspace: float, left: float = 0.8, right: float = 0.15, bottom: float = 0.55
) -> Figure:
    """Return a figure with margins in inches. Automatic layout would draw everything twice."""
    figure = new_figure(height, "none")
    width = figure.get_figwidth()
    top = 1 - 0.35 / height
    figure.subplots_adjust(left / width, bottom / height, 1 - right / width, top, wspace)
    return figure


def _plain_log_ticks(axis: Axis) -> None:
    """Tick a logarithmic axis with few plain numbers; typeset powers and minor ticks are slow."""
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1,) if high > 30 * low else (1, 2, 5), numticks=5))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())


def _colours(fit: PathFit) -> list[str]:
    return age_colours(len(fit.stages))


def _pole_style(fit: PathFit) -> dict[str, Any]:
    """Return the style of the poles: the colours of their stages, and hollow for outliers."""
    colours = np.array([to_rgba(colour) for colour in _colours(fit)])[fit.residuals.stage]
    faces = np.where(fit.residuals.outlier[:, None], 1.0, colours)
    size = 20 if len(colours) <= _MOST_CIRCLES else 5
    return {"facecolors": faces, "edgecolors": colours, "s": size, "linewidths": 0.8, "zorder": 3}


def _draw_path(axes: Axes, fit: PathFit) -> None:
    poles, arcs = fit.poles, [stage.arc() for stage in fit.stages]
    globe = Globe.around(axes, np.vstack([poles.vectors, *arcs]))
    if len(poles.ages) <= _MOST_CIRCLES:
        known = (poles.a95 > 0) & (poles.a95 < np.pi / 2)
        globe.lines(circles(poles.vectors[known], poles.a95[known]), colors="0.7", linewidths=0.5)
    globe.points(poles.vectors, **_pole_style(fit))
    for arc, colour in zip(arcs, _colours(fit), strict=True):
        globe.lines([arc], colors="white", linewidths=3.6, zorder=4)
        globe.lines([arc], colors=colour, linewidths=2.2, zorder=4)
    corners = np.array([arc[0] for arc in arcs] + [arcs[-1][-1]])
    globe.points(corners, marker="D", s=22, facecolors="white", edgecolors="black", zorder=5)
    _label_ages(globe, corners, _stage_ends(fit))
    axes.set_title("Path, with ages in Ma")


def _label_ages(globe: Globe, corners: Array, ages: list[float]) -> None:
    """Label the ends of the stages, except where there is no room."""
    labelled: list[int] = []
    halo = withStroke(linewidth=2.5, foreground="white")
    for k, age in enumerate(ages):
        if np.all(angle_between(corners[labelled], corners[k]) > 0.09 * globe.radius):
            labelled.append(k)
            text = f"{round(age, 1 if age < 10 else 0):g}"
            globe.label(corners[k], text, fontsize=9, zorder=6, path_effects=[halo])


def _draw_axes(axes: Axes, fit: PathFit) -> None:
    world = WorldMap(axes)
    for number, (stage, colour) in enumerate(zip(fit.stages, _colours(fit), strict=True), 1):
        if stage.region is not None:
            fill = to_rgba(colour, 0.35 if stage.resolved else min(0.3 / len(fit.stages), 0.12))
            world.polygon(region_geometry(stage.region), fc=fill, ec=colour, lw=0.6)
        face = "white" if stage.resolved is False else colour
        world.points(stage.axis, marker="*", s=110, facecolors=face, edgecolors=colour, zorder=4)
        world.label(stage.axis, str(number), color=colour, fontweight="bold", zorder=5)
    axes.set_title("Euler poles in the plate frame, by stage")


def _stage_ends(fit: PathFit) -> list[float]:
    return [fit.stages[0].age_young, *(stage.age_old for stage in fit.stages)]


def _mark_change_points(axes: Axes, fit: PathFit) -> None:
    for change in fit.change_points:
        axes.axvline(change.age, color="0.5", lw=0.7, zorder=1)
        if np.isfinite(change.age_interval).all():
            axes.axvspan(*change.age_interval, color="0.5", alpha=0.12, lw=0, zorder=0)


def _draw_misfits(axes: Axes, fit: PathFit) -> None:
    axes.scatter(fit.poles.ages, np.degrees(fit.residuals.misfit), **_pole_style(fit))
    axes.set(title="Residuals", ylabel="Misfit (degrees)", ylim=(0, None))


def _draw_rates(axes: Axes, fit: PathFit) -> None:
    for stage, colour in zip(fit.stages, _colours(fit), strict=True):
        span = [stage.age_young, stage.age_old]
        axes.fill_between(span, *np.degrees(stage.rate_interval), color=colour, alpha=0.25, lw=0)
        axes.plot(span, np.degrees([stage.rate] * 2), color=colour, lw=2)
    axes.set(title="Rates", ylabel="Degrees/Myr", ylim=(0, 1.05 * axes.get_ylim()[1]))


def _draw_site(left: Axes, right: Axes, fit: PathFit, site: Array) -> None:
    ends = _stage_ends(fit)
    ages = np.union1d(np.linspace(ends[0], ends[-1], 300), ends)
    left.plot(ages, paleolatitudes(fit, site, ages), color="black")
    left.set(title="Paleolatitude of the site", ylabel="Degrees north")
    right.hlines(site_speeds(fit, site), ends[:-1], ends[1:], colors=_colours(fit), lw=2)
    right.set(title="Speed of the site", ylabel="cm/yr", ylim=(0, 1.1 * right.get_ylim()[1]))


def _draw_costs(axes: Axes, fit: PathFit) -> None:
    every = -(-len(fit.search.ages) // _MOST_CELLS)
    ages, costs = fit.search.ages[::every], fit.search.costs[::every, ::every]
    costs = np.ma.masked_invalid(np.maximum(costs, _SMALLEST_COST))
    if costs.count():
        top = max(costs.max(), 10 * _SMALLEST_COST)
        scale = LogNorm(np.clip(costs.min(), 1e-5 * top, 0.1 * top), top)
        mesh = axes.pcolormesh(ages, ages, costs, norm=scale, shading="nearest", cmap="viridis")
        _plain_log_ticks(axes.figure.colorbar(mesh, label="Square radians").ax.yaxis)
    ends = _stage_ends(fit)
    axes.scatter(ends[1:], ends[:-1], facecolors="white", edgecolors="black", s=25, clip_on=False)
    axes.set(title="Cost matrix", xlabel="Old end (Ma)", ylabel="Young end (Ma)")


def _draw_penalties(axes: Axes, fit: PathFit) -> None:
    ranges = [(chain, chain.penalties) for chain in fit.search.chains if chain.penalties]
    limits = [p for _, pair in ranges for p in pair if _SMALLEST_COST < p < np.inf] or [1.0]
    low, high = min(limits) / 3, max(limits) * 3
    lines = []
    for chain, pair in ranges:
        start, end = np.clip(pair, low, high)
        lines += [(age, start, end) for age in chain.breaks]
        if chain.count == len(fit.stages):
            axes.axvspan(start, end, color=ACCENT, alpha=0.25, lw=0)
    axes.hlines(*np.reshape(lines, (-1, 3)).T, color="black", lw=1.2)
    axes.set(xscale="log", xlim=(low, high), ylim=fit.search.ages[[0, -1]])
    axes.set(title="Change points against lambda", xlabel="Lambda", ylabel="Age (Ma)")
    _plain_log_ticks(axes.xaxis)


def _draw_elbow(axes: Axes, fit: PathFit) -> None:
    costs = {chain.count: max(chain.cost, _SMALLEST_COST) for chain in fit.search.chains}
    axes.plot(list(costs), list(costs.values()), ".-", color="0.3", lw=1)
    if max(costs.values(), default=0) > 20 * min(costs.values(), default=0):
        axes.set_yscale("log")
        _plain_log_ticks(axes.yaxis)
    others = [chain.count for chain in fit.search.alternatives]
    for counts, label, face in (([len(fit.stages)], "Chosen", ACCENT), (others, "Next", "w")):
        if marked := [count for count in counts if count in costs]:
            heights = [costs[count] for count in marked]
            axes.plot(marked, heights, "o", mfc=face, mec=ACCENT, ms=8, label=label)
            axes.legend(loc="upper right", frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(title="Elbow curve", xlabel="Number of stages", ylabel="Cost (square radians)")
