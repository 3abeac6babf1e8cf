"""The inputs of speed.py. Their seeds are used nowhere else, so nothing was tuned on them."""

import os
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import shapely
from layer_files import write_layer
from osgeo import gdal

from plate_tools.core.inpaint import messages
from plate_tools.core.inpaint.boundaries import Boundaries
from plate_tools.core.inpaint.gaps import Gap
from plate_tools.core.pep.synthetic import random_history, sample_poles
from plate_tools.core.sphere import angle_between, interpolate, to_lonlat
from plate_tools.core.training.cases import cut_cases
from plate_tools.core.training.sources.earthlike import earthlike_world

_SEED = 8128


class Inputs:
    """Writes inputs into a folder, when they are first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.poles, self.lines = cache(self._poles), cache(self._lines)

    def _poles(self, count: int, noise: float, span: float = 200) -> str:
        """Write a table of evenly spaced poles with ``noise`` degrees of scatter."""
        rng, ages = np.random.default_rng(_SEED), np.arange(count) * span / count
        poles = sample_poles(random_history(rng, span), rng, np.radians(noise), ages=ages)
        lon, lat = to_lonlat(poles.vectors)
        path = self.folder / f"poles-{count}-{noise}-{span}.csv"
        table = np.column_stack([ages, lat, lon, np.degrees(poles.a95)])
        np.savetxt(path, table, "%.5f", ",", header="age,plat,plon,a95", comments="")
        return str(path)

    def _lines(self, vertices: int = 0) -> dict[str, str]:
        """Write the world's arcs, with at least so many vertices in all, as three layers."""
        starts, ends = self._world.arcs[:, None, 0], self._world.arcs[:, None, 1]
        lengths = angle_between(starts, ends)[:, 0]
        counts = np.maximum(np.ceil(vertices * lengths / lengths.sum()), 2).astype(int)
        arcs = map(interpolate, starts, ends, (np.linspace(0, 1, count) for count in counts))
        # Rounding lets the arcs meet exactly, and so be merged.
        shapes = np.array([shapely.linestrings(*np.round(to_lonlat(arc), 7)) for arc in arcs])
        layers = {}
        for kind, name in enumerate(("RIDGES", "TRENCHES", "OTHER")):
            runs = shapely.line_merge(shapely.multilinestrings(shapes[self._world.kinds == kind]))
            layers[name] = self._layer(f"{name}-{vertices}", shapely.get_parts(runs))
        return layers

    @cached_property
    def gap(self) -> str:
        """A layer with the square gap."""
        return self._layer("gap", [self._gap.area])

    def gaps(self, count: int) -> str:
        """Write boxes of 20 degrees, of which any first few are spread over the globe."""
        places = np.arange(count) * 13 % 48
        lon, lat = places % 12 * 30 - 175, places // 12 * 30 - 55
        return self._layer(f"gaps-{count}", shapely.box(lon, lat, lon + 20, lat + 20))

    @cached_property
    def sea(self) -> str:
        """A layer with the Indian Ocean, between the coasts of the world map that QGIS has."""
        path = Path(os.environ["QGIS_PREFIX_PATH"], "share/qgis/resources/data/world_map.gpkg")
        with gdal.ExceptionMgr(useExceptions=True), gdal.OpenEx(path) as source:
            countries = source.GetLayerByName("countries")
            land = shapely.from_wkb([bytes(x.GetGeometryRef().ExportToWkb()) for x in countries])
        seas = shapely.box(20, -50, 120, 30) - shapely.union_all(shapely.make_valid(land))
        return self._layer("sea", [max(seas.geoms, key=shapely.area)])

    @cached_property
    def arrays(self) -> str:
        """A file with the world and the square gap, as ``core`` takes them."""
        path = self.folder / "arrays.message"
        path.write_bytes(messages.dumps({"known": self._world, "gaps": [self._gap]}))
        return str(path)

    @cached_property
    def _world(self) -> Boundaries:
        return earthlike_world(np.random.default_rng(_SEED)).boundaries

    @cached_property
    def _gap(self) -> Gap:
        """Of nine squares of 6,000 km, the one that hides the median length of boundary."""
        cases = cut_cases([self._world], 9, np.random.default_rng(_SEED))
        return sorted(cases, key=lambda case: sum(map(len, case.truth)))[4].gap()

    def _layer(self, name: str, shapes: np.ndarray | list[shapely.Geometry]) -> str:
        return write_layer(self.folder / f"{name}.gpkg", shapes)
