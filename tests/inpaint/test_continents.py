"""CONTINENTS: polygons as people have them, through QGIS, to the grid that the generator sees."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from boundary_files import layers, write
from osgeo import gdal
from pyproj import Transformer

gdal.UseExceptions()

ALGORITHM = "platetools:inpaintboundaries"
STORED = Path(__file__).with_name("stored")
LON, LAT = np.meshgrid(np.arange(-179.75, 180, 0.5), np.arange(89.75, -90, -0.5))
PACIFIC = (np.abs(LON) > 160) & (LAT > 10) & (LAT < 40)
NORTH = shapely.box(160, 10, 200, 40)


def projected(shape, crs):
    move = Transformer.from_crs("EPSG:4326", crs, always_xy=True).transform
    return shapely.transform(shape.segmentize(0.5), lambda xy: np.column_stack(move(*xy.T)))


def box(west, south, east, north):
    return (west < LON) & (east > LON) & (south < LAT) & (north > LAT)


RING = shapely.Polygon([(lon, -70) for lon in range(-180, 180, 10)])
PARALLEL = shapely.LineString([(-180, -70), (180, -70)])
BOW_TIE = shapely.Polygon([(0, 0), (40, 40.2), (40, 0), (0, 40.2)])
LAKE = shapely.box(0, 0, 30, 30) - shapely.box(10, 10, 20, 20)
CASES = {
    "0 to 360": ([NORTH], None, PACIFIC),
    "jumping": ([shapely.Polygon([(160, 10), (-160, 10), (-160, 40), (160, 40)])], None, PACIFIC),
    "split": (
        [shapely.box(160, 10, 180, 40), None, shapely.box(-180, 10, -160, 40)],
        None,
        PACIFIC,
    ),
    "projected": ([projected(NORTH, "EPSG:3832")], "EPSG:3832", PACIFIC),
    "band to the pole": ([shapely.box(-180, -90, 180, -70)], None, LAT < -70),
    "ring about the pole": ([RING], None, LAT < -70),
    "polar projection": ([projected(PARALLEL, "EPSG:3031").convex_hull], "EPSG:3031", LAT < -70),
    "invalid": ([BOW_TIE], None, box(0, 0, 40, 40) & (abs(LAT - 20.1) < abs(LON - 20) * 1.005)),
    "lake, partly covered": (
        [shapely.box(15, 5, 25, 25), LAKE],
        None,
        box(0, 0, 30, 30) & ~box(10, 10, 15, 20),
    ),
    "cracked": ([shapely.box(0, 0, 10, 9), shapely.box(10.6, 0, 20, 9)], None, box(0, 0, 20, 9)),
}


@pytest.fixture
def grid_of(processing, tmp_path):
    from qgis.core import QgsApplication, QgsProcessingContext, QgsProcessingFeedback

    from plate_tools.plate_tools_plugin.algorithm import Run
    from plate_tools.plate_tools_plugin.inpaint_run import read_continents

    def read(shapes, crs=None):
        algorithm = QgsApplication.processingRegistry().createAlgorithmById(ALGORITHM)
        parameters = {"CONTINENTS": write(tmp_path / "land.geojson", shapes, crs)}
        run = Run(algorithm, parameters, QgsProcessingContext(), QgsProcessingFeedback())
        return read_continents(run), run.feedback.textLog()

    return read


@pytest.mark.parametrize("name", CASES)
def test_polygons_give_the_cells_that_they_cover(grid_of, name):
    shapes, crs, expected = CASES[name]
    # Closing cracks fills a few cells where the halves of the bow tie meet.
    assert (grid_of(shapes, crs)[0] != expected).sum() <= (12 if name == "invalid" else 0)


def test_the_log_gives_their_share_of_the_globe(grid_of):
    assert "cover 25% of the globe" in grid_of([shapely.box(-180, 30, 180, 90)])[1]


def test_an_empty_layer_is_not_a_world_of_ocean(grid_of):
    grid, log = grid_of([None])
    assert grid is None
    assert "continents are taken to be unknown" in log


def test_the_generator_sees_continents_inside_the_gap(processing, tmp_path):
    def divergence(land):
        parameters = layers(tmp_path) | {
            "MODEL": str(STORED / "model-2.safetensors"),
            "CONTINENTS": write(tmp_path / "land.geojson", [land]),
            "DIVERGENCE": str(tmp_path / "divergence.tif"),
        }
        return gdal.Open(processing.run(ALGORITHM, parameters)["DIVERGENCE"]).ReadAsArray()

    far, farther, inside = (divergence(shapely.box(x, -9, x + 9, 9)) for x in (100, 140, -4))
    assert np.array_equal(far, farther)
    assert not np.array_equal(far, inside)


@pytest.mark.parametrize("name", ["model-1", "model-2", "model-2-paper"])
def test_a_model_that_cannot_use_continents_says_so(processing, tmp_path, name):
    from qgis.core import QgsProcessingFeedback

    parameters = layers(tmp_path) | {
        "MODEL": str(STORED / f"{name}.safetensors"),
        "CONTINENTS": write(tmp_path / "land.geojson", [NORTH]),
    }
    feedback = QgsProcessingFeedback()
    processing.run(ALGORITHM, parameters, feedback=feedback)
    assert ("CONTINENTS has no effect" in feedback.textLog()) == (name == "model-1")
