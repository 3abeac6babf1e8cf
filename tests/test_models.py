"""The example models, which chain both algorithms with QGIS's own."""

import csv
import json
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
import shapely
from pyproj import Geod
from qgis.core import (
    NULL,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsVectorLayer,
)
from test_boundary_layers import BOX, HALVES, RIDGE, layer

RESOURCES = Path(__file__).parents[1] / "resources"
SAMPLES = RESOURCES / "samples"
NETWORK = RESOURCES / "examples" / "complete_a_network.model3"
POLES = RESOURCES / "examples" / "filter_and_fit_poles.model3"
SPHERE = Geod(a=6371, f=0)


def model(path):
    opened = QgsProcessingModelAlgorithm()
    assert opened.fromFile(str(path))
    assert opened.validate() == (True, [])
    return opened


def lines(network, is_known, kind=None):
    chosen = [
        shapely.from_wkt(feature.geometry().asWkt())
        for feature in network.getFeatures()
        if (feature["support"] == NULL) == is_known and kind in (None, feature["kind"])
    ]
    return shapely.union_all(chosen)


def great_circles(corners):
    legs = (SPHERE.npts(*a, *b, 200, False, 0, 0) for a, b in pairwise(corners))
    return shapely.LineString([point for leg in legs for point in leg])


def sample(name):
    return shapely.union_all(shapely.from_geojson((SAMPLES / f"{name}.geojson").read_text()).geoms)


def test_the_network_is_the_known_lines_and_the_proposal(processing):
    project = QgsProject.instance()
    inputs = {name: str(SAMPLES / f"{name.lower()}.geojson") for name in ("BOUNDARIES", "GAP")}
    output = QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", project)
    results = processing.runAndLoadResults(model(NETWORK), inputs | {"network": output})
    network = project.mapLayer(results["network"])

    for kind, name in (("ridge", "ridges"), ("trench", "trenches"), ("other", "other")):
        kept, given = lines(network, True, kind), sample(name)
        # The samples of one kind were cut at the gap along straight lines, not great circles.
        vertices = shapely.points(shapely.get_coordinates(given))
        vertices = vertices[~shapely.dwithin(sample("gap"), vertices, 0.01)]
        assert shapely.distance(vertices, kept).max() < 0.01
        assert SPHERE.geometry_length(kept) == pytest.approx(SPHERE.geometry_length(given), abs=5)
    known, proposed = lines(network, is_known=True), lines(network, is_known=False)
    assert sample("gap").buffer(0.01).covers(proposed)
    entries = shapely.get_parts(known & sample("gap").exterior.buffer(1e-3))
    assert shapely.distance(entries, proposed).max() < 0.005
    (score,) = {line["score"] for line in network.getFeatures("support IS NOT NULL")}
    assert 0 <= score <= 1
    assert set(network.fields().names()) == {
        *("kind", "gap", "length_km", "support", "score", "GPGIM_TYPE")
    }
    assert "Ridge, known" in [item.label() for item in network.renderer().legendSymbolItems()]
    project.clear()


def test_a_network_across_the_antimeridian_with_other_types(processing, tmp_path):
    trench = "LineString (185 -10, 185 50)"
    drawn = {"INPUT": layer(RIDGE, RIDGE, trench, None), "OUTPUT": str(tmp_path / "typed.gpkg")}
    typed = {"FIELD_NAME": "Class", "FIELD_TYPE": 2, "FORMULA": "if($id < 3, 'OSR', 'sub')"}
    inputs = {
        "BOUNDARIES": processing.run("native:fieldcalculator", drawn | typed)["OUTPUT"],
        "GAP": layer(BOX.replace("190", "-170")),
        "TYPE_FIELD": "Class",
        "RIDGE_TYPES": "OSR|CRB",
        "TRENCH_TYPES": "SUB",
        "network": str(tmp_path / "network.gpkg"),
    }
    network = QgsVectorLayer(processing.run(model(NETWORK), inputs)["network"])

    known = Counter(line["kind"] for line in network.getFeatures("support IS NULL"))
    assert known == {"ridge": 1, "trench": 1}
    outside = shapely.MultiLineString([[(-175, -10), (-175, 10)], [(-175, 35), (-175, 50)]])
    # Cut ends move by some metres, onto those of the proposed lines.
    assert lines(network, True, "trench").hausdorff_distance(outside) < 2e-4
    assert (lines(network, True, "ridge") & HALVES).length < 2e-4
    ends = shapely.get_parts(lines(network, is_known=True).boundary)
    ends = ends[shapely.dwithin(HALVES, ends, 0.01)]
    assert shapely.distance(ends, lines(network, is_known=False)).tolist() == [0] * 4
    assert lines(network, True, "ridge").length == pytest.approx(52, abs=1)
    assert HALVES.buffer(0.01).covers(lines(network, is_known=False))


@pytest.mark.parametrize("shift", [0, 0.3], ids=["snapped", "drawn by hand"])
def test_the_network_keeps_the_border_of_the_gap(processing, tmp_path, shift):
    corners = [(-30, 30), (30, 30), (30, 55), (-30, 55)]
    trenches = shapely.LineString([*corners, corners[0]])
    drawn = layer(trenches.wkt, "LineString (0 20, 0 70)")
    typed = {
        "FIELD_NAME": "GPGIM_TYPE",
        "FIELD_TYPE": 2,
        "FORMULA": "if($id = 1, 'trench', 'rift')",
    }
    typed |= {"INPUT": drawn, "OUTPUT": str(tmp_path / "typed.gpkg")}
    by_hand = shapely.Polygon(great_circles(trenches.coords)).buffer(shift)
    inputs = {
        "BOUNDARIES": processing.run("native:fieldcalculator", typed)["OUTPUT"],
        "GAP": layer((by_hand if shift else shapely.Polygon(corners)).wkt),
        "network": str(tmp_path / "network.gpkg"),
    }
    network = QgsVectorLayer(processing.run(model(NETWORK), inputs)["network"])

    assert lines(network, True, "trench").hausdorff_distance(great_circles(trenches.coords)) < 0.01
    # The great circles cross the meridian at 33.69 and 58.77 degrees.
    outside = 33.69 - 20 + 70 - 58.77
    assert lines(network, True, "ridge").length == pytest.approx(outside, abs=0.02 + 2 * shift)


def test_poles_are_filtered_fitted_and_exported_from_the_command_line(tmp_path):
    # One plate turns by a degree a Myr along the equator. The pole far off it is imprecise.
    rows = [f"{age},0,{age},2" for age in range(0, 41, 5)] + ["50,45,90,16"]
    (tmp_path / "poles.csv").write_text("\n".join(["age,plat,plon,a95", *rows]))
    arguments = ["POLES=poles.csv", "euler_poles=euler.gpkg", "stages=s.csv", "rotations=r.rot"]
    command = ["qgis_process", "--json", "run", POLES, "--", *arguments]
    results = json.loads(subprocess.check_output(command, cwd=tmp_path))["results"]

    (stage,) = csv.DictReader((tmp_path / results["stages"]).read_text().splitlines())
    expected = {"n_poles": 9, "age_old": 40, "rate": 1, "pole_lat": 90, "n_stages": 1, "fit_rms": 0}
    assert {name: float(stage[name]) for name in expected} == pytest.approx(expected, abs=0.01)
    assert (tmp_path / results["rotations"]).read_text().startswith("1000 ")


@pytest.mark.parametrize(("heading", "kept"), [("A95 (°)", 4), ("alpha_95", 4), ("K", 5)])
def test_the_default_filter_finds_the_a95_or_says_that_it_did_not(
    processing, tmp_path, heading, kept
):
    rows = [f"{5 * k};0;{5 * k};{a95}" for k, a95 in enumerate(["2,5", "", "3", "15", "15,5"])]
    (path := tmp_path / "a.csv").write_text("\n".join([f"age;plat;plon;{heading}", *rows]), "utf-8")
    outputs = dict.fromkeys(("euler_poles", "stages"), "TEMPORARY_OUTPUT")
    feedback = QgsProcessingFeedback()
    results = processing.run(model(POLES), {"POLES": str(path)} | outputs, feedback=feedback)
    assert [stage["n_poles"] for stage in results["euler_poles"].getFeatures()] == [kept]
    log = feedback.textLog().splitlines()
    assert any(line.startswith("No column is headed A95") for line in log) == (kept == 5)


def test_the_filter_is_the_users(processing):
    inputs = {"POLES": str(SAMPLES / "poles.csv"), "FILTER": "to_real(age) <= 20"}
    outputs = dict.fromkeys(("euler_poles", "stages"), "TEMPORARY_OUTPUT")
    stages = QgsVectorLayer(processing.run(model(POLES), inputs | outputs)["stages"])
    found = [(stage["n_poles"], stage["n_stages"], stage["rms"]) for stage in stages.getFeatures()]
    (misfit,) = stages.uniqueValues(stages.fields().indexOf("fit_rms"))
    assert found == [(11, 1, pytest.approx(misfit))]
