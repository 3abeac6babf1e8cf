"""The rows of the output layers: geometries in EPSG:4326, and attributes in degrees and Ma."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
import shapely

from ..lonlat import line_geometry
from ..polygons import polygon_geometry
from ..sphere import Array, to_lonlat
from .analysis import Analysis
from .region import Region
from .results import Stage

Row = tuple[shapely.Geometry, list[Any]]

STAGE_FIELDS: dict[str, type] = {
    "group": str,
    "stage": int,
    **dict.fromkeys(["age_young", "age_old", "pole_lat", "pole_lon"], float),
    **dict.fromkeys(["angle", "rate", "radius"], float),
    "n_poles": int,
    **dict.fromkeys(["rms", "rate_lo", "rate_hi"], float),
    "resolved": bool,
    **dict.fromkeys(["mantle_lat", "mantle_lon", "reach", "p_small"], float),
}
CHANGE_FIELDS: dict[str, type] = {
    "group": str,
    "stage": int,
    **dict.fromkeys(["age", "age_lo", "age_hi", "lat", "lon"], float),
}
RESIDUAL_FIELDS: dict[str, type] = {
    "group": str,
    "stage": int,
    **dict.fromkeys(["misfit", "age_used", "fit_lat", "fit_lon"], float),
    "outlier": bool,
    "flipped": bool,
}
#: Names that file formats keep for themselves.
_RESERVED = ("fid", "ogc_fid", "geom", "geometry")


def arcs(analysis: Analysis) -> Iterator[Row]:
    """Yield the arc of each stage, with `STAGE_FIELDS`."""
    return ((_arc(stage), values) for stage, values in _stages(analysis))


def euler_poles(analysis: Analysis) -> Iterator[Row]:
    """Yield the axis of each stage, with `STAGE_FIELDS`."""
    return ((_point(stage.axis), values) for stage, values in _stages(analysis))


def regions(analysis: Analysis) -> Iterator[Row]:
    """Yield the 95% region of each axis that has one, with `STAGE_FIELDS`."""
    stages = _stages(analysis)
    return ((region_geometry(stage.region), values) for stage, values in stages if stage.region)


def region_geometry(region: Region) -> shapely.MultiPolygon:
    """Return a region in EPSG:4326."""
    return polygon_geometry(region.outline, bool(region.contains(np.array([0.0, 0.0, 1.0]))))


def change_points(analysis: Analysis) -> Iterator[Row]:
    """Yield each change point, with `CHANGE_FIELDS`; ``stage`` is the younger of its two."""
    for path, fit in analysis.fits:
        for number, change in enumerate(fit.change_points, 1):
            ages = [change.age, *change.age_interval]
            yield _point(change.position), [path.group, number, *ages, *_latlon(change.position)]


def residuals(analysis: Analysis) -> Iterator[tuple[shapely.Point, list[Any], int]]:
    """Yield each pole as it was fitted, with `RESIDUAL_FIELDS` and its position in the table."""
    for path, fit in analysis.fits:
        found = fit.residuals
        points = shapely.points(*to_lonlat(fit.poles.vectors))
        columns: list[Any] = [found.stage + 1, np.degrees(found.misfit), fit.poles.ages]
        columns += [*_latlon(found.fitted), found.outlier, path.flipped]
        for k in np.argsort(path.rows):
            yield points[k], [path.group, *(column[k] for column in columns)], path.rows[k]


def kept_names(names: Sequence[str]) -> list[str]:
    """Return names for the input's attributes that clash with nothing in the residuals.

    Examples
    --------
    >>> kept_names(["fid", "Age", "Stage", "in_stage", "AGE"])
    ['in_fid', 'Age', 'in2_Stage', 'in_stage', 'in_AGE']
    """
    taken, own = {*RESIDUAL_FIELDS, *_RESERVED}, {name.lower() for name in names}
    kept = []
    for name in names:
        if name.lower() in taken:
            tries = (f"in{n if n > 1 else ''}_{name}" for n in count(1))
            name = next(new for new in tries if new.lower() not in taken | own)
        taken.add(name.lower())
        kept.append(name)
    return kept


def _arc(stage: Stage) -> shapely.MultiLineString:
    line = line_geometry(stage.arc())
    if line.length:
        return line
    # A standstill has no length, and GIS tools reject such a line as invalid.
    lon, lat = to_lonlat(stage.start)
    return shapely.MultiLineString([[(lon, lat), (lon, lat - np.copysign(1e-9, lat))]])


def _stages(analysis: Analysis) -> Iterator[tuple[Stage, list[Any]]]:
    for path, fit in analysis.fits:
        for number, stage in enumerate(fit.stages, 1):
            yield stage, [path.group, number, *_stage_values(stage)]


def _stage_values(stage: Stage) -> list[Any]:
    reach = stage.region.reach(stage.axis) if stage.region else np.nan
    return [
        *(stage.age_young, stage.age_old, *_latlon(stage.axis)),
        *np.degrees([stage.angle, stage.rate, stage.radius]),
        stage.n_poles,
        *np.degrees([stage.rms, *stage.rate_interval]),
        stage.resolved,
        *(*_latlon(stage.mantle_axis), np.degrees(reach), stage.small_circle_p),
    ]


def _latlon(points: Array) -> tuple[Array, Array]:
    lon, lat = to_lonlat(points)
    return lat, lon


def _point(point: Array) -> shapely.Point:
    return shapely.Point(*to_lonlat(point))
