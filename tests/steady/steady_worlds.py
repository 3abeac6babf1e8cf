"""Small inputs for both algorithms, and their results in a form that can be compared."""

from importlib.resources import files

import numpy as np
import shapely
from inpaint.boundary_files import layers, write
from qgis.core import QgsFeature, QgsGeometry, QgsVectorLayer

PEP, INPAINT = "platetools:fitpepsegments", "platetools:inpaintboundaries"
POLES = str(files("plate_tools") / "resources" / "samples" / "poles.csv")
#: Each algorithm's output of lines.
LINES = {PEP: "ARCS", INPAINT: "OUTPUT"}


def inputs(algorithm, folder, variant=0):
    """Return quick parameters. Each variant has its own answer."""
    folder.mkdir(exist_ok=True)
    if algorithm == PEP:
        return {"INPUT": POLES, "BOOTSTRAP": 20, "MAX_AGE": 40 + 10 * variant}
    gap = write(folder / "gap.geojson", [shapely.box(-12, -12, 12, 12 + 5 * variant)])
    return layers(folder) | {"GAP": gap, "SAMPLES": 2}


def random_world(seed):
    """Return a lopsided gap about longitude 0 on the equator, and lines that cross it."""
    rng = np.random.default_rng(seed)
    turns = np.linspace(0, 2 * np.pi, 7, endpoint=False)
    corners = rng.uniform(14, 22, (7, 1)) * np.column_stack([np.cos(turns), np.sin(turns)])
    along = np.linspace(-45, 45, 10)
    ridge, trench = (np.column_stack([x + rng.normal(0, 1.5, 10), along]) for x in (-6, 7))
    return {
        "ridges": list(shapely.linestrings([ridge[:4], ridge[3:7], ridge[6:]])),
        "trenches": [shapely.LineString(trench[:5]), shapely.LineString(trench[4:])],
        "gap": [shapely.Polygon(corners)],
    }


def contents(folder):
    """Return all that a folder holds, hidden files too."""
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def memory_layer(shape, crs="EPSG:4326", wkb=None):
    """Return a layer named 'odd' with one feature: a shape, or other bytes of its type."""
    geometry, feature = QgsGeometry(), QgsFeature()
    geometry.fromWkb(wkb or shape.wkb)
    feature.setGeometry(geometry)
    layer = QgsVectorLayer(f"{shape.geom_type}?crs={crs}", "odd", "memory")
    layer.dataProvider().addFeatures([feature])
    return layer
