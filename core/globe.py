"""Drawing on a globe or a world map, with Matplotlib alone. Both views keep areas."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from .polygons import polygon_parts
from .sphere import Array, angle_between, normalize, tangent_basis, to_lonlat, to_vectors
from .world_grid import read_grid

_GRID: dict[str, Any] = {"colors": "0.85", "linewidths": 0.6, "zorder": 0}
_GRID_LABEL: dict[str, Any] = {"color": "0.45", "fontsize": 8, "zorder": 1}
_SEA = "#f7f9fb"
#: A step this long on the page is a jump across the rim, in radii of the sphere.
_JUMP = 0.7


class View:
    """Draws unit vectors on axes, in the projection of a subclass."""

    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        self.rim: Any = None
        axes.set_aspect("equal")
        axes.set_axis_off()

    def project(self, points: Array) -> Array:
        """Return the page coordinates of unit vectors, shape (..., 2)."""
        raise NotImplementedError

    def points(self, points: Array, **style: Any) -> PathCollection:
        """Draw markers; the style is that of ``scatter``."""
        return self.axes.scatter(*self.project(np.atleast_2d(points)).T, **style)

    def lines(self, lines: Iterable[Array], **style: Any) -> LineCollection:
        """Draw densified lines; the style is that of ``LineCollection``."""
        pieces = []
        for line in map(self.project, lines):
            jumps = np.linalg.norm(np.diff(line, axis=0), axis=1) > _JUMP
            pieces += np.split(line, np.flatnonzero(jumps) + 1)
        drawn = LineCollection(pieces, **style)
        self.axes.add_collection(drawn, autolim=False)
        drawn.set_clip_path(self.rim)
        return drawn

    def arcs(self, arcs: Array, **style: Any) -> None:
        """Draw short arcs, shape (n, 2, 3); the style is that of ``Line2D``."""
        ends = self.project(arcs)
        ends = ends[np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1) < _JUMP / 3]
        x, y = np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2).T
        line = Line2D(x, y, solid_capstyle="round", snap=False, **style)
        self.axes.add_artist(line).set_clip_path(self.rim)

    def polygon(self, shape: shapely.Geometry, **style: Any) -> Any:
        """Fill polygons in EPSG:4326; the style is that of ``PathPatch``."""
        paths = [Path(ring, closed=True) for ring in self._rings(shape)]
        patch = self.axes.add_artist(PathPatch(Path.make_compound_path(*paths), **style))
        if self.rim:
            patch.set_clip_path(self.rim)
        return patch

    def shade(self, grid: np.ndarray, colour: str, **style: Any) -> None:
        """Tint the places where a grid of ``core.world_grid`` is true."""
        (left, right), (bottom, top) = self.axes.get_xlim(), self.axes.get_ylim()
        side = int(0.7 * self.axes.bbox.width)
        page = np.meshgrid(np.linspace(left, right, side), np.linspace(top, bottom, side))
        image = np.full((side, side, 4), to_rgba(colour), np.float32)
        image[..., 3] = np.clip(3 * read_grid(grid, self._unproject(*page)) - 1, 0, 1)
        drawn = self.axes.imshow(
            image, extent=(left, right, bottom, top), interpolation="bilinear", **style
        )
        drawn.set_clip_path(self.rim)

    def label(self, point: Array, text: str, **style: Any) -> None:
        """Write plain text beside a point."""
        x, y = self.project(point)
        offset: dict[str, Any] = {"xytext": (4, 4), "textcoords": "offset points"}
        self.axes.annotate(text, (x, y), parse_math=False, **offset, **style).set_in_layout(False)

    def _unproject(self, x: Array, y: Array) -> Array:
        """Return the unit vectors of page coordinates."""
        raise NotImplementedError

    def _rings(self, shape: shapely.Geometry) -> list[Array]:
        """Return the rings of polygons on the page, with the inside on their right."""
        raise NotImplementedError

    def _graticule(self, lons: Array, lats: Array) -> None:
        sweep = np.linspace(-1, 1, 721) * (1 - 1e-9)
        meridians = [to_vectors(lon, 90 * sweep) for lon in lons]
        self.lines(meridians + [to_vectors(180 * sweep, lat) for lat in lats], **_GRID)


class Globe(View):
    """The cap of a given angular radius about a centre, north up, in Lambert's projection."""

    def __init__(self, axes: Axes, centre: Array, radius: float, labelled: bool = True) -> None:
        super().__init__(axes)
        self.centre, self.radius = centre, min(radius, 0.97 * np.pi)
        reach = 2 * np.sin(self.radius / 2)
        self.rim = axes.add_patch(Circle((0, 0), reach, fc=_SEA, ec="0.4", zorder=-1))
        axes.set(xlim=(-1.02 * reach, 1.02 * reach), ylim=(-1.02 * reach, 1.02 * reach))
        self._fit_graticule(labelled)

    @classmethod
    def around(cls, axes: Axes, points: Array) -> "Globe":
        """Return a globe that shows all the points."""
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        centre = normalize(middle) if middle.any() else points[0]
        return cls(axes, centre, 1.15 * float(angle_between(points, centre).max()) + np.radians(1))

    def project(self, points: Array) -> Array:
        scale = np.sqrt(2 / np.maximum(1 + points @ self.centre, 1e-12))
        return scale[..., None] * (points @ np.transpose(tangent_basis(self.centre)))

    def _unproject(self, x: Array, y: Array) -> Array:
        return _from_lambert(x, y) @ np.array([self.centre, *tangent_basis(self.centre)])

    def _rings(self, shape: shapely.Geometry) -> list[Array]:
        step = min(np.degrees(self.radius) / 20, 1)
        rings = _placed_rings(shape, step, lambda lon, lat: self.project(to_vectors(lon, lat)))
        if shapely.intersects_xy(shape, *to_lonlat(-self.centre)):
            # The antipode is a circle around the whole page.
            rings.append(np.array([[-3.0, -3], [-3, 3], [3, 3], [3, -3], [-3, -3]]))
        return rings

    def _fit_graticule(self, labelled: bool) -> None:
        lon, lat = map(float, to_lonlat(self.centre))
        radius = np.degrees(self.radius)
        polar = abs(lat) + radius >= 90
        half = (
            180 if polar else np.degrees(np.arcsin(np.sin(self.radius) / np.cos(np.radians(lat))))
        )
        lats = _ticks(max(lat - radius, -90), min(lat + radius, 90))
        lons = np.arange(-180.0, 180, 30) if polar else _ticks(lon - half, lon + half)
        lats = lats[np.abs(lats) < 90]
        self._graticule(lons, lats)
        if not labelled:
            return
        # The labels keep to one meridian and one parallel, away from the middle.
        meridian = lons[np.argmin(np.abs(lons - lon))]
        parallel = lats[np.argmin(np.abs(lats - lat + np.copysign(0.45 * radius, lat)))]
        for value in lats[lats != parallel]:
            self._mark(to_vectors(meridian, value), _degrees(value, "NS"))
        for value in lons:
            self._mark(to_vectors(value, parallel), _degrees((value + 180) % 360 - 180, "EW"))

    def _mark(self, point: Array, text: str) -> None:
        if angle_between(point, self.centre) < 0.88 * self.radius:
            self.label(point, text, **_GRID_LABEL)


class WorldMap(View):
    """The whole sphere about Greenwich, in Hammer's projection."""

    def __init__(self, axes: Axes) -> None:
        super().__init__(axes)
        axes.set(xlim=(-2.86, 2.86), ylim=(-1.45, 1.45))
        self.rim = self.polygon(shapely.box(-180, -90, 180, 90), fc=_SEA, ec="0.4", zorder=-1)
        self._graticule(np.arange(-120.0, 180, 60), np.arange(-60.0, 90, 30))
        for lon in range(-120, 180, 60):
            self.label(to_vectors(lon, 0), _degrees(lon, "EW"), **_GRID_LABEL)
        for lat in (-60, -30, 30, 60):
            self.label(to_vectors(0, lat), _degrees(lat, "NS"), **_GRID_LABEL)

    def project(self, points: Array) -> Array:
        return _hammer(*to_lonlat(points))

    def _unproject(self, x: Array, y: Array) -> Array:
        half, lat = to_lonlat(_from_lambert(x / 2, y))
        return to_vectors(2 * half, lat)

    def _rings(self, shape: shapely.Geometry) -> list[Array]:
        return _placed_rings(shape, 2, _hammer)


def circles(centres: Array, radii: Array) -> Array:
    """Return small circles as closed lines, shape (n, 49, 3)."""
    east, north = tangent_basis(centres[:, None])
    bearings, radii = np.linspace(0, 2 * np.pi, 49)[:, None], radii[:, None, None]
    rim = np.cos(bearings) * east + np.sin(bearings) * north
    return np.cos(radii) * centres[:, None] + np.sin(radii) * rim


def _hammer(lon: Array, lat: Array) -> Array:
    x, y, z = np.moveaxis(to_vectors(lon / 2, lat), -1, 0)
    return np.sqrt(2 / (1 + x))[..., None] * np.stack([2 * y, z], axis=-1)


def _from_lambert(x: Array, y: Array) -> Array:
    """Undo Lambert's projection about longitude and latitude zero."""
    square = np.minimum(x**2 + y**2, 4)
    scale = np.sqrt(1 - square / 4)
    return np.stack([1 - square / 2, scale * x, scale * y], axis=-1)


def _placed_rings(
    shape: shapely.Geometry, step: float, place: Callable[[Array, Array], Array]
) -> list[Array]:
    """Return the rings of polygons where ``place`` puts their longitudes and latitudes."""
    parts = shapely.get_parts(shapely.normalize(polygon_parts(shape).segmentize(step)))
    counts = shapely.get_num_coordinates(shapely.get_rings(parts))
    return np.split(place(*shapely.get_coordinates(parts).T), np.cumsum(counts))[:-1]


def _ticks(low: float, high: float) -> Array:
    return np.asarray(MaxNLocator(7, steps=[1, 2, 3, 5, 10]).tick_values(low, high))


def _degrees(value: float, sides: str) -> str:
    side = "" if abs(value) in (0, 180) else sides[int(value < 0)]
    return f"{abs(value):g}°{side}"
