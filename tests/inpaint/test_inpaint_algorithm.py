"""Inpaint plate boundaries, run by its id in QGIS with the bundled generator."""

import numpy as np
import pytest
import shapely
import torch
from boundary_files import BOX, RIDGE, TRENCH, layers, read, rotated, vectors, write
from osgeo import gdal
from pyproj import Geod, Transformer
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from plate_tools.core.sphere import to_lonlat

gdal.UseExceptions()


@pytest.fixture(scope="module")
def inpaint(processing, tmp_path_factory):
    def run(parameters, **settings):
        folder = tmp_path_factory.mktemp("results")
        outputs = {name: folder / f"{name}.geojson" for name in ("OUTPUT", "ALTERNATIVES")}
        destinations = {name: str(path) for name, path in outputs.items()}
        destinations["DIVERGENCE"] = str(folder / "divergence.tif")
        results = processing.run(
            "platetools:inpaintboundaries", parameters | settings | destinations
        )
        return results | {name: read(path) for name, path in outputs.items()}

    return run


@pytest.fixture(scope="module")
def clean(inpaint, tmp_path_factory):
    return inpaint(layers(tmp_path_factory.mktemp("clean")))


def apart_km(a, b):
    """The largest distance from a point of either set to the other set."""
    return 6371 * max(KDTree(a).query(b)[0].max(), KDTree(b).query(a)[0].max())


def assert_same_lines(features, expected, within_km, rotation=None):
    for kind in ("ridge", "trench"):
        target = (rotation or Rotation.identity()).apply(vectors(expected, kind))
        assert apart_km(vectors(features, kind), target) < within_km


def raster_at(path, points):
    raster = gdal.Open(path)
    west, pixel, _, north, _, _ = raster.GetGeoTransform()
    lon, lat = to_lonlat(points)
    return raster.ReadAsArray()[
        ((north - lat) / pixel).astype(int), ((lon - west) / pixel).astype(int)
    ]


@pytest.mark.parametrize(("kind", "known"), [("ridge", RIDGE), ("trench", TRENCH)])
def test_a_straight_boundary_is_carried_across_and_meets_the_known_line(clean, kind, known):
    proposed = shapely.union_all([f["shape"] for f in clean["OUTPUT"] if f["kind"] == kind])
    truth = known & BOX
    assert shapely.hausdorff_distance(proposed, truth, densify=0.05) < 4
    assert shapely.distance(proposed, shapely.get_parts(truth.boundary)).max() < 0.002


def test_lines_stay_in_the_gap_and_carry_their_fields(clean):
    for feature in clean["OUTPUT"] + clean["ALTERNATIVES"]:
        assert BOX.buffer(0.002).covers(feature["shape"])
        assert feature["gap"] == 1
        length = Geod(a=6371, f=0).geometry_length(feature["shape"])
        assert feature["length_km"] == pytest.approx(length, rel=1e-4, abs=1e-3)
    assert all(0 <= feature["support"] <= 1 for feature in clean["OUTPUT"])
    assert {feature["sample"] for feature in clean["ALTERNATIVES"]} == set(range(1, 9))


def test_divergence_is_positive_on_ridges_and_negative_on_trenches(clean):
    assert gdal.Open(clean["DIVERGENCE"]).GetSpatialRef().GetAuthorityCode(None) == "4326"
    assert np.median(raster_at(clean["DIVERGENCE"], vectors(clean["OUTPUT"], "ridge"))) > 0.5
    assert np.median(raster_at(clean["DIVERGENCE"], vectors(clean["OUTPUT"], "trench"))) < -0.5


def test_the_seed_decides_and_the_number_of_samples_does_not(inpaint, clean, tmp_path):
    more = inpaint(layers(tmp_path), SAMPLES=30)
    assert more["OUTPUT"] == clean["OUTPUT"] == inpaint(layers(tmp_path), SAMPLES=1)["OUTPUT"]
    assert [f for f in more["ALTERNATIVES"] if f["sample"] <= 8] == clean["ALTERNATIVES"]
    assert {f["sample"] for f in more["ALTERNATIVES"]} == set(range(1, 31))
    assert inpaint(layers(tmp_path), SEED=1)["ALTERNATIVES"] != clean["ALTERNATIVES"]


def test_a_low_threshold_gives_more(inpaint, clean, tmp_path):
    lax = inpaint(layers(tmp_path), THRESHOLD=0.01)
    lengths = [sum(f["length_km"] for f in result["ALTERNATIVES"]) for result in (lax, clean)]
    assert lengths[0] > 1.1 * lengths[1]


def test_lines_inside_the_gap_are_not_shown_to_the_generator(inpaint, clean, tmp_path):
    decoy = shapely.LineString([(-11.9, -11), (11.9, 3)])
    assert inpaint(layers(tmp_path / "a", ridges=[RIDGE, decoy]))["OUTPUT"] == clean["OUTPUT"]
    cut = inpaint(layers(tmp_path / "b", ridges=[RIDGE - BOX], trenches=[TRENCH - BOX]))
    assert_same_lines(cut["OUTPUT"], clean["OUTPUT"], within_km=60)


@pytest.mark.parametrize("angles", [(0, 0, 180), (0, -90, 0), (25, 84, 170)])
def test_the_antimeridian_and_the_poles_are_not_special(inpaint, clean, tmp_path, angles):
    rotation = Rotation.from_euler("xyz", angles, degrees=True)
    result = inpaint(layers(tmp_path, *([rotated(s, rotation)] for s in (RIDGE, TRENCH, BOX))))
    assert_same_lines(result["OUTPUT"], clean["OUTPUT"], 60, rotation)
    assert np.median(raster_at(result["DIVERGENCE"], vectors(result["OUTPUT"], "ridge"))) > 0.5
    for part in shapely.get_parts([f["shape"] for f in result["OUTPUT"]]):
        assert np.abs(np.diff(part.xy[0])).max() < 3


@pytest.mark.parametrize("crs", ["EPSG:3857", "ESRI:54009", "EPSG:4269"])
def test_any_crs_gives_the_same_lines(inpaint, clean, tmp_path, crs):
    to_crs = Transformer.from_crs("EPSG:4326", crs, always_xy=True).transform
    shapes = [
        [shapely.transform(shape.segmentize(0.5), lambda xy: np.column_stack(to_crs(*xy.T)))]
        for shape in (RIDGE, TRENCH, BOX)
    ]
    assert_same_lines(inpaint(layers(tmp_path, *shapes, crs=crs))["OUTPUT"], clean["OUTPUT"], 60)


def test_a_gap_split_at_the_antimeridian_is_one_gap(inpaint, clean, tmp_path):
    lines = [[shapely.affinity.translate(line, 180)] for line in (RIDGE, TRENCH)]
    halves = [shapely.box(168, -12, 180, 12), None, shapely.box(-180, -12, -168, 12)]
    result = inpaint(layers(tmp_path, *lines, halves))
    assert_same_lines(result["OUTPUT"], clean["OUTPUT"], 60, Rotation.from_euler("z", np.pi))
    assert {feature["gap"] for feature in result["OUTPUT"]} == {1}


def test_each_gap_is_numbered_and_holes_stay_empty(inpaint, tmp_path):
    gaps = [shapely.box(-10, 20, 0, 30), BOX - shapely.box(-8, -2, -2, 2)]
    result = inpaint(layers(tmp_path, gap=gaps))
    assert {feature["gap"] for feature in result["OUTPUT"]} == {1, 2}
    for feature in result["OUTPUT"] + result["ALTERNATIVES"]:
        assert gaps[feature["gap"] - 1].buffer(0.002).covers(feature["shape"])


def test_a_small_gap_is_bridged(inpaint, tmp_path):
    (line,) = inpaint(layers(tmp_path, gap=[shapely.box(-6, -1, -4, 1)]))["OUTPUT"]
    assert line["kind"] == "ridge"
    assert line["length_km"] == pytest.approx(222, rel=0.15)


def test_a_gap_of_most_of_the_globe_is_filled(inpaint, tmp_path):
    gap = shapely.box(50, -90, 310, 90)
    ridges = [shapely.LineString([(-60, 10), (0, 0), (60, -20)])]
    trenches = [shapely.LineString([(-60, -40), (0, -45), (60, 30)])]
    result = inpaint(layers(tmp_path, ridges, trenches, [gap]))
    assert sum(feature["length_km"] for feature in result["OUTPUT"]) > 10_000
    known = shapely.box(-49.9, -89, 49.9, 89)
    assert not any(known.intersects(feature["shape"]) for feature in result["OUTPUT"])


def test_the_world_less_a_continent_is_filled(inpaint, tmp_path):
    continent = shapely.box(-70, -45, 70, 45)
    gap = shapely.box(-180, -90, 180, 90) - continent
    result = inpaint(layers(tmp_path, gap=[gap]), SAMPLES=1)
    proposed = shapely.union_all([feature["shape"] for feature in result["OUTPUT"]])
    assert result["TOTAL_LENGTH"] > 10_000
    assert not proposed.intersects(continent.buffer(-0.1))
    assert proposed.distance(shapely.points([(-5, -45), (-5, 45), (6, -45), (6, 45)])).max() < 0.1


def test_crumbs_of_an_overlay_do_not_stop_the_other_gaps(inpaint, clean, tmp_path):
    crumbs = [shapely.box(90, 40, 90.000002, 40.000002), shapely.box(100, 0, 160, 1e-6)]
    assert inpaint(layers(tmp_path, gap=[BOX, *crumbs]), SAMPLES=1)["OUTPUT"] == clean["OUTPUT"]


def test_a_gap_smaller_than_a_pixel_gets_a_raster_in_its_place(inpaint, tmp_path):
    result = inpaint(layers(tmp_path, gap=[shapely.box(-5.01, 3, -4.99, 3.02)]), SAMPLES=1)
    west, _, _, north, _, _ = gdal.Open(result["DIVERGENCE"]).GetGeoTransform()
    assert (west, north) == pytest.approx((-5, 3), abs=0.3)


def test_a_gap_far_from_any_boundary_comes_back_empty(inpaint, tmp_path):
    assert inpaint(layers(tmp_path, gap=[shapely.box(40, -6, 52, 6)]))["OUTPUT"] == []


def test_one_kind_is_enough_and_other_boundaries_are_continued(inpaint, tmp_path):
    parameters = layers(tmp_path) | {
        "TRENCHES": None,
        "OTHER": write(tmp_path / "o.json", [TRENCH]),
    }
    assert {"ridge", "other"} <= {feature["kind"] for feature in inpaint(parameters)["OUTPUT"]}


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")
def test_cuda_agrees_with_the_cpu(inpaint, tmp_path):
    on_cpu, on_cuda = (inpaint(layers(tmp_path), DEVICE=device)["OUTPUT"] for device in (1, 2))
    assert_same_lines(on_cuda, on_cpu, within_km=60)
