"""Scores, the user's own completion, the probability and the numbers, through QGIS."""

import numpy as np
import pytest
import shapely
from boundary_files import BOX, RIDGE, TRENCH, layers, read
from osgeo import gdal
from scipy.spatial import KDTree

from plate_tools.core.sphere import to_vectors

gdal.UseExceptions()


@pytest.fixture(scope="module")
def draw(processing, tmp_path_factory):
    """Run with the given lines inside the box, and return the results with the log."""
    from qgis.core import QgsProcessingFeedback

    def run(ridges=(), trenches=(), **changes):
        folder, feedback = tmp_path_factory.mktemp("own"), QgsProcessingFeedback()
        lines = {name: folder / f"{name}.geojson" for name in ("OUTPUT", "ALTERNATIVES", "AREA")}
        parameters = layers(folder, [RIDGE - BOX, *ridges], [TRENCH - BOX, *trenches], **changes)
        parameters |= {name: str(path) for name, path in lines.items()}
        parameters["PROBABILITY"] = str(folder / "chance.tif")
        results = processing.run("platetools:inpaintboundaries", parameters, feedback=feedback)
        return results | {n: read(path) for n, path in lines.items()} | {"log": feedback.textLog()}

    return run


@pytest.fixture(scope="module")
def bare(draw):
    return draw()


@pytest.fixture(scope="module")
def sketch():
    """A sensible ridge and trench of few vertices, whose ends miss the known lines by 20 km."""
    ridge = shapely.LineString([(-4.8, -11.95), (-7, -4), (-7.5, 3), (-5.1, 11.85)])
    trench = shapely.LineString([(6.1, 11.85), (8, 5), (8.2, -3), (5.85, -11.9)])
    return ridge, trench


@pytest.fixture(scope="module")
def sketched(draw, sketch):
    return draw([sketch[0]], [sketch[1]])


def test_numbers_sum_up_the_recommendation(bare):
    assert bare["TOTAL_LENGTH"] == pytest.approx(sum(f["length_km"] for f in bare["OUTPUT"]))
    assert bare["LOOSE_ENDS"] == 0
    assert 0.6 < bare["SCORE"] <= 1
    assert bare["OWN_SCORE"] is bare["OWN_DISTANCE"] is None
    assert "Your own" not in bare["log"]


def test_each_alternative_has_one_score(bare):
    scores = {(feature["sample"], feature["score"]) for feature in bare["ALTERNATIVES"]}
    assert sorted(sample for sample, _ in scores) == list(range(1, 9))
    assert all(0 <= score <= 1 for _, score in scores)
    assert len({score for _, score in scores}) > 1


def test_probability_has_a_named_band_for_each_kind(bare):
    raster = gdal.Open(bare["PROBABILITY"])
    assert [raster.GetRasterBand(band).GetDescription() for band in (1, 2)] == ["ridge", "trench"]
    west, pixel, _, north, _, _ = raster.GetGeoTransform()
    bands = np.ma.masked_equal(raster.ReadAsArray(), raster.GetRasterBand(2).GetNoDataValue())
    assert 0 <= bands.min() < bands.max() <= 1
    on_ridge, on_trench = (
        bands[:, int((north - 10) / pixel), int((lon - west) / pixel)] for lon in (-5, 6)
    )
    assert min(on_ridge[0], on_trench[1]) > 0.7
    assert max(on_ridge[1], on_trench[0]) < 0.2


def test_a_sensible_sketch_scores_well_and_is_not_shown_to_the_generator(bare, sketched):
    assert sketched["OWN_SCORE"] > 0.6
    assert f"Their plausibility is {sketched['OWN_SCORE']:.2f}" in sketched["log"]
    assert sketched["OUTPUT"] == bare["OUTPUT"]
    assert sketched["ALTERNATIVES"] == bare["ALTERNATIVES"]


def test_distances_are_the_means_between_the_lines(sketched, sketch):
    def spread(shapes):
        lines = shapely.get_parts(shapes)
        steps = [line.interpolate(np.arange(0, line.length, 0.05)) for line in lines]
        return to_vectors(*shapely.get_coordinates(np.concatenate(steps)).T)

    def apart(features):
        both = spread(sketch), spread([feature["shape"] for feature in features])
        return 6371 * np.mean([KDTree(a).query(b)[0].mean() for a, b in (both, both[::-1])])

    assert sketched["OWN_DISTANCE"] == pytest.approx(apart(sketched["OUTPUT"]), rel=0.1)
    listed = sketched["log"].split("from each alternative: ")[1].split(" km.")[0].split(" km, ")
    samples = ([f for f in sketched["ALTERNATIVES"] if f["sample"] == k] for k in range(1, 9))
    assert [float(km) for km in listed] == pytest.approx(list(map(apart, samples)), rel=0.1)


def test_swapped_kinds_and_shifted_lines_score_badly(draw, sketch):
    ridge, trench = sketch
    assert draw([trench], [ridge])["OWN_SCORE"] < 0.2
    moved = ([shapely.affinity.translate(line, 3)] for line in sketch)
    assert draw(*moved)["OWN_SCORE"] < 0.2


def test_a_line_that_pokes_into_the_gap_is_no_completion(draw):
    assert draw([shapely.LineString([(-5, -12), (-5, -11.5)])])["OWN_SCORE"] is None


def test_a_line_across_a_gap_thinner_than_a_cell_is_a_completion(draw):
    strip, across = shapely.box(-12, -0.025, 12, 0.025), shapely.LineString([(0, -9), (0, 9)])
    assert draw([across], gap=[strip])["OWN_SCORE"] is not None


def test_a_proposal_that_is_pasted_into_the_layers_is_proposed_again(processing, tmp_path):
    gap, path = shapely.box(-72, -76, -36, -40), tmp_path / "out.geojson"
    courses = [(-100, -60), (-10, -50)], [(-80, -30), (-20, -50)]
    known = [[shapely.LineString(course).segmentize(0.5) - gap] for course in courses]

    def run(name, ridges, trenches):
        given = layers(tmp_path / name, ridges, trenches, [gap]) | {"OUTPUT": str(path)}
        return processing.run("platetools:inpaintboundaries", given), read(path)

    first, proposed = run("first", *known)
    pasted = [[f["shape"] for f in proposed if f["kind"] == kind] for kind in ("ridge", "trench")]
    for (line,), own in zip(known, pasted, strict=True):
        ends = [end for end in line.boundary.geoms if end.distance(gap) < 1e-9]
        assert shapely.distance(ends, shapely.union_all(shapely.boundary(own))).max() < 1e-9
    again, _ = run("again", known[0] + pasted[0], known[1] + pasted[1])
    assert again["TOTAL_LENGTH"] == pytest.approx(first["TOTAL_LENGTH"], abs=1)
    assert again["OWN_DISTANCE"] < 5


def test_a_sketch_that_runs_past_the_known_end_changes_no_proposal(draw, bare):
    sketched = draw([shapely.LineString([(-5.02, -12.15), (-7, 0), (-4.9, 12.1)])])
    assert sketched["OUTPUT"] == bare["OUTPUT"]


def test_a_border_takes_nothing_from_lines_elsewhere_on_the_edge(draw):
    border = shapely.LineString([(12, -50), (12, 50)])
    log = draw([RIDGE & BOX], [border])["log"]
    assert "Known lines border" in log
    assert f"Your own {6371 * np.radians(24):,.0f} km" in log


def test_a_line_that_is_drawn_twice_counts_once(draw):
    wavy = shapely.LineString([(-5 + np.sin(y * np.pi / 4), y) for y in np.linspace(-12, 12, 199)])
    pieces = [wavy, shapely.LineString(wavy.coords[150:30:-1])]
    once, twice = (draw(x)["log"].split("Your own ")[1].split()[0] for x in (pieces[:1], pieces))
    assert once == twice


@pytest.mark.parametrize("is_alike", [False, True], ids=["another kind", "the same kind"])
def test_a_break_is_not_hidden_by_a_copy(draw, is_alike):
    pieces = [shapely.LineString([(-5, -12), (-5, -3)]), shapely.LineString([(-5, 3), (-5, 12)])]
    copies = list(shapely.segmentize(pieces, 0.7))
    once, twice = draw(pieces), draw(pieces + copies) if is_alike else draw(pieces, copies)
    assert "Your own 2,002 km" in once["log"]
    assert "Your own 2,002 km" in twice["log"]
    assert twice["OWN_SCORE"] < 0.1


def test_the_parts_of_a_feature_are_named_apart_and_count_by_area(draw, bare):
    both = draw(gap=[shapely.MultiPolygon([shapely.box(100, 0, 100.5, 0.5), BOX])])
    assert {f["gap"] for f in both["AREA"]} == {1}
    assert "Gap 1.1, about longitude 0 " in both["log"]
    assert "Gap 1.2, about longitude 100 " in both["log"]
    assert "No known line reaches" not in both["log"]
    assert both["SCORE"] == pytest.approx(bare["SCORE"], abs=1e-3)


def test_the_log_warns_of_gaps_side_by_side(draw, bare):
    assert "Gap 1 runs close beside another" in draw(gap=[BOX, shapely.box(13, -9, 25, 9)])["log"]
    assert "close beside" not in bare["log"]


def test_numbers_cover_all_gaps(draw, sketched, sketch):
    both = draw([sketch[0]], [sketch[1]], gap=[shapely.box(100, 0, 110, 10), BOX])
    assert both["OWN_SCORE"] == pytest.approx(sketched["OWN_SCORE"])
    assert both["TOTAL_LENGTH"] == pytest.approx(sum(f["length_km"] for f in both["OUTPUT"]))
    assert [(f["gap"], round(f["shape"].area)) for f in both["AREA"]] == [(1, 100), (2, 576)]
    assert "lines in gap 2 were not shown" in both["log"]
    assert "lines in gap 1" not in both["log"]
