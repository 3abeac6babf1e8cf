"""The maps of the inpainting report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from scipy import ndimage
from scipy.spatial import KDTree

from ..colours import KIND_COLOURS, WEAK
from ..globe import Globe, View, WorldMap
from ..html_page import new_figure
from ..sphere import angle_between, normalize, short_arcs
from .boundaries import KINDS, Boundaries, Line
from .gaps import Gap
from .raster import Mask
from .results import Outcome

_COLUMNS = 4
_GAP, _GAP_EDGE, _LAND = "#fffbe0", "#b3a700", "#6b5b3e"
_LAND_ALPHA = 0.16
_CHANCES = (0.05, 0.2, 0.4, 0.6, 0.8, 1)
#: A view reaches this many times as far as its gap.
_MARGIN = 1.3
#: A gap that reaches further than this is located on a map of the world, not on a globe.
_LARGE = np.radians(55)
#: More arcs than this are thinned, to a grid with so many steps along the view's radius.
_MOST_ARCS, _STEPS = 10_000, 1000
#: A known line this near a gap's edge, as a share of the view's radius, is drawn over the outline.
_ON_EDGE = 0.005
#: No known arc is longer than this.
_ARC = np.radians(1)


@dataclass(frozen=True)
class Backdrop:
    """What all maps show: the known lines, the gaps, and any continents.

    It covers the cap of ``radius`` about the first gap.
    """

    known: Boundaries
    gaps: Sequence[Gap]
    continents: Mask | None
    radius: float = np.pi

    def around(self, gap: Gap, radius: float = 0) -> "Backdrop":
        """Return what is in view about one of the gaps, without detail that is too fine to see."""
        radius = radius or min(_MARGIN * gap.radius + 0.002, (gap.radius + np.pi) / 2)
        centres, radii = zip(*((other.centre, other.radius) for other in self.gaps), strict=True)
        near = angle_between(np.array(centres), gap.centre) < np.add(radii, radius)
        others = [other for other in compress(self.gaps, near) if other is not gap]
        seen = self.known.arcs[:, 0] @ gap.centre >= np.cos(min(radius + _ARC, np.pi))
        known = _thinned(Boundaries(self.known.arcs[seen], self.known.kinds[seen]), radius)
        return Backdrop(known, [gap, *others], self.continents, radius)

    def globe(self, axes: Axes, small: bool = False) -> tuple[Globe, Patch]:
        """Draw it on a globe, and return that with the first gap's patch."""
        view = Globe(axes, self.gaps[0].centre, self.radius, labelled=not small)
        return view, self._draw(view, 0.8 if small else 1.1)

    def world_map(self, axes: Axes) -> WorldMap:
        """Draw it on a map of the world."""
        view = WorldMap(axes)
        self.around(self.gaps[0], np.pi)._draw(view, 0.9)
        return view

    def _draw(self, view: View, width: float) -> Patch:
        for kind, name in reversed(list(enumerate(KINDS))):
            is_kind, style = self.known.kinds == kind, {"color": KIND_COLOURS[name]}
            view.arcs(self.known.arcs[is_kind], lw=width, alpha=0.7, zorder=-0.9, **style)
            if len(border := self.known.arcs[is_kind & self._is_on_edge]):
                view.arcs(border, lw=1.2 * width, zorder=-0.5, **style)
        # The fill hides the lines in a gap and the inner half of its outline, and so the seam
        # along the antimeridian.
        for area in self._areas:
            view.polygon(area, fc="none", ec=_GAP_EDGE, lw=1.6, snap=False, zorder=-0.8)
        first, _ = (view.polygon(a, fc=_GAP, lw=0, snap=False, zorder=-0.7) for a in self._areas)
        if self.continents is not None:
            view.shade(self.continents, _LAND, alpha=_LAND_ALPHA, zorder=-0.6)
        return first

    @cached_property
    def _is_on_edge(self) -> Mask:
        """Which known arcs lie along the edge of a gap, where its outline would hide them."""
        reach = _ON_EDGE * self.radius
        edge = np.concatenate([gap.edge for gap in self.gaps])
        seen = angle_between(edge[:, 0], self.gaps[0].centre) < self.radius + _ARC
        edge, _ = short_arcs(edge[seen], reach)
        distances, _ = KDTree(edge[:, 0]).query(self.known.arcs, distance_upper_bound=reach)
        return np.isfinite(distances).all(axis=1)

    @cached_property
    def _areas(self) -> tuple[shapely.Geometry, shapely.Geometry]:
        """The first gap, and all the others."""
        detail = np.degrees(self.radius) / _STEPS
        first, *others = shapely.simplify([gap.area for gap in self.gaps], detail)
        return first, shapely.GeometryCollection(others)


def world(backdrop: Backdrop, outcomes: Sequence[Outcome], named: Sequence[Outcome]) -> Figure:
    """Draw all gaps with their recommendations, and the numbers of some."""
    figure = new_figure(5.9, layout="none")
    view = backdrop.world_map(figure.add_axes((0, 0.07, 1, 0.93)))
    _draw(view, [line for outcome in outcomes for line in outcome.filling.recommended], 1.8)
    for outcome in named:
        view.label(outcome.gap.centre, outcome.gap.name, weight="bold", zorder=5)
    _legend(figure, backdrop, [])
    return figure


def recommendation(backdrop: Backdrop, outcome: Outcome) -> Figure:
    """Draw where a gap is, and its recommended completion close up."""
    figure, gap, filling = new_figure(5.7, layout="none"), outcome.gap, outcome.filling
    left, right = _panels(figure, 1, 2, bottom=0.07, top=1)
    if gap.radius > _LARGE:
        far: View = backdrop.world_map(left)
    else:
        far = backdrop.around(gap, np.pi / 2).globe(left)[0]
        if gap.radius < 0.05:
            far.points(gap.centre, s=260, fc="none", ec="k", zorder=4)
    _draw(far, filling.recommended, 1.6)
    near = backdrop.around(gap).globe(right)[0]
    for is_weak, dashes in ((False, "solid"), (True, (0, (1.6, 1.6)))):
        supported = zip(filling.recommended, filling.support, strict=True)
        _draw(near, [x for x, support in supported if (support < WEAK) == is_weak], 2.6, dashes)
    weak = Line2D([], [], c="k", lw=2, ls=(0, (1.6, 1.2)), label=f"Support under {WEAK}")
    _legend(figure, backdrop, [weak])
    return figure


def completions(backdrop: Backdrop, gap: Gap, titled: dict[str, list[Line]]) -> Figure:
    """Draw completions side by side."""
    columns = min(max(len(titled), 3), _COLUMNS)
    rows = -(-len(titled) // columns)
    height = rows * (11 / columns + 0.35)
    figure = new_figure(height, layout="none")
    panels = _panels(
        figure, rows, columns, bottom=0, top=1 - 0.35 / height, hspace=0.35 * columns / 11
    )
    close = backdrop.around(gap)
    for axes, (title, lines) in zip(panels, titled.items(), strict=False):
        _draw(close.globe(axes, small=True)[0], lines, 1.9)
        axes.set_title(title, fontsize=10, y=1, pad=3)
    for axes in panels[len(titled) :]:
        axes.remove()
    return figure


def probability(backdrop: Backdrop, outcome: Outcome) -> Figure:
    """Draw the chance of a ridge, and of a trench, near each place in a gap."""
    figure, filling = new_figure(5.5, layout="none"), outcome.filling
    # Contours join the middles of cells, so they need values a little past the gap's edge.
    away, nearest = ndimage.distance_transform_edt(
        np.isnan(filling.probability[0]), return_indices=True
    )
    close = backdrop.around(outcome.gap)
    for kind, axes in enumerate(_panels(figure, 1, 2, bottom=0.13, top=1)):
        view, patch = close.globe(axes)
        chance = np.where(away < 2, filling.probability[kind][tuple(nearest)], np.nan)
        ramp = LinearSegmentedColormap.from_list("", ["white", KIND_COLOURS[KINDS[kind]]])
        x, y = np.moveaxis(view.project(filling.window.middles()), -1, 0)
        colours = ramp(np.linspace(0.16, 1, len(_CHANCES) - 1))
        bands = axes.contourf(x, y, chance.clip(0, 1), _CHANCES, colors=colours, zorder=-0.5)
        bands.set_clip_path(patch)
        alike = [line.points for line in filling.recommended if line.kind == kind]
        view.lines(alike, colors="k", linewidths=0.9, zorder=3)
        bar = figure.add_axes((0.11 + kind / 2, 0.09, 0.28, 0.025))
        label = f"Chance of a {KINDS[kind]} nearby"
        figure.colorbar(bands, bar, orientation="horizontal", label=label, format="{x:.0%}")
    return figure


def _panels(figure: Figure, rows: int, columns: int, **margins: float) -> list[Axes]:
    spacing = {"left": 0, "right": 1, "wspace": 0.02, **margins}
    return list(figure.subplots(rows, columns, squeeze=False, gridspec_kw=spacing).flat)


def _thinned(known: Boundaries, radius: float) -> Boundaries:
    """Snap very many arcs to a fine grid, and drop those that shrink to a point."""
    if len(known.arcs) <= _MOST_ARCS:
        return known
    snapped = np.rint(known.arcs * (_STEPS / radius))
    kept = (snapped[:, 0] != snapped[:, 1]).any(axis=1)
    return Boundaries(normalize(snapped[kept]), known.kinds[kept])


def _draw(view: View, lines: Sequence[Line], width: float, dashes: Any = "solid") -> None:
    for kind, name in reversed(list(enumerate(KINDS))):
        if alike := [line.points for line in lines if line.kind == kind]:
            style = {"linestyles": dashes, "capstyle": "round", "zorder": 3}
            view.lines(alike, colors=KIND_COLOURS[name], linewidths=width, **style)


def _legend(figure: Figure, backdrop: Backdrop, more: list[Line2D]) -> None:
    kinds = [Line2D([], [], c=c, lw=2.6, label=name.title()) for name, c in KIND_COLOURS.items()]
    known = Line2D([], [], c="k", lw=1.1, alpha=0.7, label="Known")
    areas = [Patch(fc=_GAP, ec=_GAP_EDGE, label="Gap")]
    if backdrop.continents is not None:
        areas.append(Patch(fc=_LAND, alpha=_LAND_ALPHA, label="Continent"))
    handles = [*kinds, known, *more, *areas]
    figure.legend(handles=handles, loc="lower center", ncol=len(handles), frameon=False)
