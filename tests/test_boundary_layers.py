"""Boundary layers as people have them give what clean ones give, or a message with the cause."""

import subprocess
import sys

import numpy as np
import pytest
import shapely
from pyproj import Geod, Transformer
from qgis.core import (
    QgsApplication,
    QgsFeature,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProject,
    QgsVectorLayer,
)
from scipy.spatial import KDTree

from plate_tools.core.sphere import angle_between, to_vectors
from plate_tools.plate_tools_plugin.algorithm import Run
from plate_tools.plate_tools_plugin.boundary_layers import read_boundaries, read_gaps

pytestmark = pytest.mark.usefixtures("processing")

INPAINT = "platetools:inpaintboundaries"
#: A ridge across the antimeridian, and the box that it runs through.
COURSE = [(150, 10), (175, 20), (-170, 25), (-140, 20)]
RIDGE = "LineString (150 10, 175 20, -170 25, -140 20)"
BOX = "Polygon ((170 10, 190 10, 190 35, 170 35, 170 10))"
HALVES = shapely.box(170, 10, 180, 35) | shapely.box(-180, 10, -170, 35)
CAP = shapely.box(-180, 70, 180, 90)

GPLATES_EXPORT = """
import sys, pygplates
ridge = pygplates.Feature(pygplates.FeatureType.gpml_mid_ocean_ridge)
ridge.set_geometry(pygplates.PolylineOnSphere([(10, 150), (20, 175), (25, -170), (20, -140)]))
cap = pygplates.Feature()
cap.set_geometry(pygplates.PolygonOnSphere([(70, lon) for lon in range(-179, 180, 2)]))
still = pygplates.RotationModel([])
for wrap in (True, False):
    for name, feature in (("ridge", ridge), ("cap", cap)):
        path = f"{sys.argv[1]}/{name}_{wrap}.shp"
        pygplates.reconstruct(feature, still, path, 0, export_wrap_to_dateline=wrap)
"""


def layer(*shapes, crs="EPSG:4326"):
    """Return a memory layer of geometries in WKT, with None for a feature that has none."""
    made = QgsVectorLayer(f"{shapes[0].split()[0]}?crs={crs}", "drawn", "memory")
    for shape in shapes:
        feature = QgsFeature()
        feature.setGeometry(QgsGeometry.fromWkt(shape or ""))
        assert feature.hasGeometry() == bool(shape)
        assert made.dataProvider().addFeature(feature)
    return made


def projected(shape, crs):
    to_crs = Transformer.from_crs("EPSG:4326", crs, always_xy=True).transform
    return layer(shapely.transform(shape, lambda xy: np.column_stack(to_crs(*xy.T))).wkt, crs=crs)


def start(**parameters):
    context = QgsProcessingContext()
    context.setProject(QgsProject.instance())
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(INPAINT)
    return Run(algorithm, parameters, context, QgsProcessingFeedback())


def arcs(source):
    return read_boundaries(start(RIDGES=source), {"RIDGES": 0}).arcs


def area(source, known=None):
    run = start(GAP=source, RIDGES=known)
    (gap,) = read_gaps(run, "GAP", read_boundaries(run, {"RIDGES": 0}))
    return gap.area


def assert_follows(found, course, within_km=3):
    """Compare arcs with the great circles through some points, as PROJ draws them."""
    sphere, (lon, lat) = Geod(a=6371, f=0), np.transpose(course)
    legs = zip(lon, lat, lon[1:], lat[1:], strict=False)
    truth = np.vstack([sphere.npts(*leg, 4000, initial_idx=0, terminus_idx=0) for leg in legs])
    assert 6371 * KDTree(to_vectors(*truth.T)).query(found.reshape(-1, 3))[0].max() < within_km
    length = 6371 * angle_between(found[:, 0], found[:, 1]).sum()
    assert length == pytest.approx(sphere.line_length(lon, lat), rel=1e-3)


def assert_is(found, expected):
    assert (found ^ expected).area < 1e-3 * expected.area


LINES = {
    "jumping the antimeridian": [RIDGE],
    "0 to 360": ["LineString (150 10, 175 20, 190 25, 220 20)"],
    "-360 to 0": ["LineString (-210 10, -185 20, -170 25, -140 20)"],
    "multipart": ["MultiLineString ((150 10, 175 20), (-140 20, -170 25, 175 20))"],
    "Z": ["LineStringZ (150 10 -2500, 175 20 0, -170 25 9e9, -140 20 1)"],
    "M": ["LineStringM (150 10 1, 175 20 2, -170 25 3, -140 20 4)"],
    "Z and M": ["MultiLineStringZM ((150 10 0 1, 175 20 0 2, -170 25 0 3, -140 20 0 4))"],
    "compound": ["CompoundCurve ((150 10, 175 20), (175 20, -170 25, -140 20))"],
    "null and empty": [RIDGE, None, "LineString EMPTY"],
    "repeated vertices": ["LineString (150 10, 150 10, 175 20, -170 25, 190 25, -140 20)"],
    "multicurve": ["MultiCurve (CompoundCurve ((150 10, 175 20, -170 25, -140 20)))"],
}
GAPS = {
    "0 to 360": [BOX],
    "jumping the antimeridian": ["Polygon ((170 10, -170 10, -170 35, 170 35, 170 10))"],
    "clockwise": ["Polygon ((170 10, 170 35, -170 35, -170 10, 170 10))"],
    "multipart": [HALVES.wkt],
    "overlapping": [shapely.box(170, 10, 185, 35).wkt, shapely.box(-180, 10, -170, 35).wkt],
    "Z and M": ["PolygonZM ((170 10 1 2, 190 10 1 2, 190 35 5 2, 170 35 1 2, 170 10 1 2))"],
    "null and empty": [BOX, None, "Polygon EMPTY"],
    "a spike": ["Polygon ((170 10, 190 10, 200 0, 190 10, 190 35, 170 35, 170 10))"],
    "multisurface": [f"MultiSurface (Curve{BOX})"],
}


@pytest.fixture(scope="module")
def gplates(tmp_path_factory):
    """A folder of shapefiles that GPlates' own library wrote, cut at the antimeridian or not."""
    folder = tmp_path_factory.mktemp("gplates")
    subprocess.run([sys.executable, "-c", GPLATES_EXPORT, folder], check=True)
    return folder


@pytest.mark.parametrize("name", LINES)
def test_lines(name):
    assert_follows(arcs(layer(*LINES[name])), COURSE)


@pytest.mark.parametrize("crs", ["EPSG:3857", "EPSG:3832", "ESRI:54009", "EPSG:3995", "EPSG:4269"])
def test_lines_in_any_crs_are_great_circles(crs):
    assert_follows(arcs(projected(shapely.LineString(COURSE), crs)), COURSE)


def test_a_line_may_end_on_the_rim_of_a_round_map():
    for lat in np.linspace(-80, 80, 33):
        course = [(170, lat), (180, lat)]
        assert_follows(arcs(projected(shapely.LineString(course), "ESRI:54009")), course)


def test_a_projected_ocean_may_have_a_strait_in_its_middle():
    south = [(-130, -60), (-10, -60), (0, -0.5), (10, -60), (130, -60)]
    ocean = shapely.Polygon([*south, *np.negative(south)])
    assert_is(area(projected(ocean, "EPSG:4087")), ocean)


def test_a_sliver_in_a_projected_layer_is_not_the_rest_of_the_globe():
    corners = [(1292200.798, 6387045.353), (1284286.02, 6382328.265), (1292200.785, 6387045.378)]
    assert area(layer(shapely.Polygon(corners).wkt, crs="EPSG:3857")).area < 1e-4


@pytest.mark.parametrize(
    ("trenches", "warning"), [("LineString EMPTY", "has no lines"), (RIDGE, "has the same lines")]
)
def test_a_slip_in_filtering_the_kinds_is_pointed_out(trenches, warning):
    run = start(RIDGES=layer(RIDGE), TRENCHES=layer(trenches))
    read_boundaries(run, {"RIDGES": 0, "TRENCHES": 1})
    assert run.feedback.textLog().startswith(f"The TRENCHES layer 'drawn' {warning}")


@pytest.mark.parametrize("course", [[(-80, 50), (80, 50)], [(0, 60), (180, 60)], [(9, 0), (0, 90)]])
def test_a_long_line_of_two_vertices_is_a_great_circle(course):
    assert_follows(arcs(layer(shapely.LineString(course).wkt)), course)


def test_a_curved_line_keeps_its_curve():
    turn = np.linspace(0, np.pi, 91)
    half_circle = 10 * np.column_stack([np.cos(turn), np.sin(turn)])
    assert_follows(arcs(layer("CircularString (10 0, 0 10, -10 0)")), half_circle)


@pytest.mark.parametrize("name", GAPS)
def test_gaps(name):
    assert_is(area(layer(*GAPS[name])), HALVES)


@pytest.mark.parametrize("crs", ["EPSG:3832", "EPSG:3995", "EPSG:4269"])
def test_a_gap_in_any_crs(crs):
    assert_is(area(projected(shapely.from_wkt(BOX).segmentize(0.5), crs)), HALVES)


def test_a_wide_box_stays_a_box_though_great_circles_would_bulge():
    box = shapely.box(-80, 40, 80, 60)
    assert_is(area(layer(box.wkt)), box)
    assert_is(area(projected(box, "EPSG:3857")), box)


def test_a_curved_gap_keeps_its_curve():
    disc = layer("CurvePolygon (CircularString (10 0, 0 10, -10 0, 0 -10, 10 0))")
    assert_is(area(disc), shapely.Point(0, 0).buffer(10, 90))


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3995"])
def test_a_ring_around_the_pole_and_a_hole_in_it(crs):
    outer, inner = ([(lon, lat) for lon in range(0, 360, 2)] for lat in (70, 85))
    assert_is(area(projected(shapely.Polygon(outer), crs)), CAP)
    holed = area(projected(shapely.Polygon(outer, [inner]), crs))
    assert_is(holed, shapely.box(-180, 70, 180, 85))


@pytest.mark.parametrize(
    ("east", "crs"), [(190, "EPSG:4326"), (-170, "EPSG:4326"), (190, "EPSG:3832")]
)
def test_a_gap_that_crosses_itself_is_both_of_its_loops(east, crs):
    bow_tie = shapely.Polygon([(170, -5), (east, 5), (east, -5), (170, 5)])
    loops = [shapely.Polygon([(170 * s, -5), (180 * s, 0), (170 * s, 5)]) for s in (1, -1)]
    assert_is(area(projected(bow_tie, crs)), shapely.MultiPolygon(loops))


@pytest.mark.parametrize("is_cut", [True, False])
def test_gplates_exports(gplates, is_cut):
    assert_follows(arcs(str(gplates / f"ridge_{is_cut}.shp")), COURSE)
    assert_is(area(str(gplates / f"cap_{is_cut}.shp")), CAP)


#: The corners of a plate. A great circle from the first to the second reaches 67.8 degrees north.
PLATE = [(-60, 50.8), (60, 50.8), (50, 10), (-50, 10)]


@pytest.mark.parametrize("crs", ["EPSG:4326", "ESRI:54009"])
@pytest.mark.parametrize("step", [100, 0.3])
def test_an_edge_that_runs_along_a_known_line_is_its_great_circle(crs, step):
    between = Geod(a=6371, f=0).npts(*PLATE[0], *PLATE[1], int(70 / step) + 2, False, 0, 0)
    gap = area(projected(shapely.Polygon(PLATE), crs), layer(shapely.LineString(between).wkt))
    assert gap.bounds[3] == pytest.approx(67.8, abs=0.05)
    # No line runs along the southern edge, which stays a parallel.
    assert gap.contains(shapely.Point(0, 10.1))


def test_a_known_line_that_only_shares_its_ends_leaves_an_edge_straight():
    parallel = shapely.LineString(PLATE[:2]).segmentize(1)
    assert area(layer(shapely.Polygon(PLATE).wkt), layer(parallel.wkt)).bounds[3] == 50.8


def test_added_vertices_keep_an_edge_straight_beside_a_known_line():
    densified = shapely.Polygon(PLATE).segmentize(10)
    assert area(layer(densified.wkt), layer(shapely.LineString(PLATE[:2]).wkt)).bounds[3] == 50.8


@pytest.mark.parametrize("east", [-140, 220])
def test_a_shared_edge_may_cross_the_antimeridian(east):
    line = layer(f"LineString (140 50.8, {east} 50.8)")
    gap = area(layer(f"Polygon ((140 50.8, {east} 50.8, {east} 10, 140 10, 140 50.8))"), line)
    inside = shapely.intersects_xy(gap, [179, -179, 179, 0], [57.8, 57.8, 58.2, 30])
    assert inside.tolist() == [True, True, False, False]


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857"])
def test_a_shared_edge_may_bow_past_the_far_side_of_its_polygon(crs):
    corners = [(-40, 50), (40, 50), (0, 54)]
    gap = area(projected(shapely.Polygon(corners), crs), layer(shapely.LineString(corners[:2]).wkt))
    assert shapely.intersects_xy(gap, [0, 0, 0], [56, 52, -50]).tolist() == [True, False, False]


def test_an_ocean_over_half_the_globe_keeps_its_side_though_shared_edges_cross():
    ocean = "-180 -90, 180 -90, 180 30, 40 30, 0 32, 0 31, 30 29, -30 29, -180 30, -180 -90"
    gap = area(layer(f"Polygon (({ocean}))"), layer("LineString (30 29, -30 29)"))
    assert shapely.intersects_xy(gap, [0, 0], [-60, 60]).tolist() == [True, False]


@pytest.mark.parametrize("west", [-180, 180])
def test_the_outline_of_a_cut_plate_has_no_line_along_the_cut(processing, west):
    halves = shapely.box([170, west], 10, [180, west + 10], 35)
    halves = layer(*shapely.to_wkt(shapely.segmentize(halves, 1)))
    outline = processing.run("native:polygonstolines", {"INPUT": halves, "OUTPUT": "memory:"})
    whole = arcs(layer(shapely.from_wkt(BOX).segmentize(1).boundary.wkt))
    found = arcs(outline["OUTPUT"])
    assert len(found) == len(whole)
    assert KDTree(whole.sum(axis=1)).query(found.sum(axis=1))[0].max() < 1e-9


def test_a_line_along_one_side_of_the_map_is_kept():
    course = [(180, -20), (180, 30)]
    assert_follows(arcs(layer(shapely.LineString(course).wkt)), course)


def test_selections_and_filters_count():
    lines = QgsProject.instance().addMapLayer(layer(RIDGE, "LineString (0 0, 9 9)"))
    lines.selectByIds([1])
    source = QgsProcessingFeatureSourceDefinition
    assert_follows(arcs(source(lines.id(), selectedFeaturesOnly=True)), COURSE)
    assert_follows(arcs(source(lines.id(), filterExpression="$id = 1")), COURSE)
    lines.setSubsetString("$id = 1")
    assert_follows(arcs(lines), COURSE)
    QgsProject.instance().removeMapLayer(lines)


def test_untidy_layers_are_filled_as_tidy_ones(processing, gplates):
    def proposed(ridges, gap):
        results = processing.run(INPAINT, {"RIDGES": ridges, "GAP": gap, "OUTPUT": "memory:"})
        shapes = [shapely.from_wkt(f.geometry().asWkt()) for f in results["OUTPUT"].getFeatures()]
        return KDTree(to_vectors(*shapely.get_coordinates(shapely.segmentize(shapes, 0.05)).T))

    tidy = proposed(layer(RIDGE), layer(BOX))
    assert tidy.n > 100
    for ridges, gap in (
        (str(gplates / "ridge_True.shp"), layer(*GAPS["multipart"])),
        (layer(*LINES["Z and M"]), layer(*GAPS["clockwise"])),
        (layer(*LINES["null and empty"]), layer(*GAPS["a spike"])),
    ):
        untidy = proposed(ridges, gap)
        assert 6371 * max(tidy.query(untidy.data)[0].max(), untidy.query(tidy.data)[0].max()) < 60


@pytest.mark.parametrize(
    ("name", "shapes", "crs", "cause"),
    [
        ("RIDGES", [RIDGE, "LineString (3 4)"], "EPSG:4326", "one vertex .* feature 2"),
        ("RIDGES", ["LineString (10 150, 20 175)"], "EPSG:4326", "RIDGES .* y = 150.*Swap X"),
        ("RIDGES", [RIDGE], "", "RIDGES .* no coordinate reference system"),
        ("RIDGES", [RIDGE], "IAU_2015:49900", "RIDGES .* cannot be converted"),
        ("RIDGES", ["LineString EMPTY", None], "EPSG:4326", "no known ridges or trenches"),
        (
            "GAP",
            [shapely.box(0, 0, 3e7, 1e6).wkt],
            "ESRI:54009",
            "GAP .* not on the Earth .* x = 3e",
        ),
        ("GAP", [f"GeometryCollection ({BOX})"], "EPSG:4326", "GAP .* geometry collections"),
        ("GAP", ["Point (0 0)"], "EPSG:4326", "GAP .* holds point features"),
    ],
)
def test_what_cannot_be_read_is_named(processing, name, shapes, crs, cause):
    clean = {"RIDGES": layer(RIDGE), "GAP": layer(BOX), "OUTPUT": "memory:"}
    with pytest.raises(QgsProcessingException, match=cause):
        processing.run(INPAINT, clean | {name: layer(*shapes, crs=crs)})
