"""The layers, the rotation file and the report hold the right things."""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest
import shapely
from pole_samples import (
    AGES,
    AXES,
    BREAK,
    LAYERS,
    RATES,
    assert_true_stages,
    degrees_apart,
    fit,
    memory_layer,
    path_points,
    places,
    turned,
    write_csv,
)
from qgis.core import QgsApplication, QgsProcessingException, QgsProcessingFeedback

from plate_tools.core.pep.fit import fit_path
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.settings import Settings
from plate_tools.core.pep.site import paleolatitudes, site_speeds
from plate_tools.core.sphere import to_lonlat, to_vectors

NORTH = np.array([0.0, 0.0, 1.0])
HAWAII = to_vectors(-155, 19)


@pytest.fixture
def clean(tmp_path):
    return write_csv(tmp_path / "clean.csv")


def vertices(shape):
    return to_vectors(*shapely.get_coordinates(shape).T)


@pytest.mark.parametrize("method", [0, 1])
def test_fields_of_the_stages(processing, clean, method):
    results = fit(processing, clean, METHOD=method)
    assert_true_stages(results)
    assert (results["SEGMENT_COUNT"], round(results["RMS_MISFIT"], 3)) == (2, 0)
    young, old = results["EULER_POLES"]
    expected = {"age_young": 0, "age_old": BREAK, "angle": 45, "radius": 80, "rms": 0}
    assert {name: young[name] for name in expected} == pytest.approx(expected, abs=0.01)
    assert (young["rate_lo"], young["resolved"], results["CONFIDENCE"]) == (None, None, [])
    assert degrees_apart(vertices(old["shape"]), AXES[1]) < 0.01
    assert degrees_apart(places([old], "mantle_"), turned([BREAK]).inv().apply(AXES[1])) < 0.01
    (change,) = results["CHANGE_POINTS"]
    assert change["age"] == pytest.approx(BREAK, abs=0.01)
    assert degrees_apart(vertices(change["shape"]), turned([BREAK]).apply(NORTH)) < 0.01


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson"])
def test_every_layer_in_every_format(processing, tmp_path, suffix):
    files = {name: str(tmp_path / f"{name}.{suffix}") for name in LAYERS}
    results = fit(processing, write_csv(tmp_path / "p.csv", noise=0.1), BOOTSTRAP=200, **files)
    assert [len(results[name]) for name in LAYERS] == [2, 2, 1, len(AGES), 2]
    for row in (row for name in LAYERS for row in results[name]):
        assert row["shape"].is_valid
        assert shapely.box(-180, -90, 180, 90).covers(row["shape"])
    for arc, region, rate in zip(results["ARCS"], results["CONFIDENCE"], RATES, strict=True):
        radii = degrees_apart(vertices(arc["shape"]), places([arc]))
        np.testing.assert_allclose(radii, arc["radius"], atol=0.01)
        steps = [np.diff(part.xy[0]) for part in shapely.get_parts(arc["shape"])]
        assert np.sum(np.abs(np.concatenate(steps)) > 2) <= 1  # at the pole itself
        assert region["shape"].contains(shapely.Point(arc["pole_lon"], arc["pole_lat"]))
        assert arc["rate_lo"] < arc["rate"] < arc["rate_hi"]
        assert arc["rate"] == pytest.approx(rate, rel=0.05)
        assert arc["resolved"]
    assert len(results["ARCS"][1]["shape"].geoms) == 2


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson"])
def test_residuals_keep_attributes_whose_names_clash(processing, tmp_path, suffix):
    fields = ["fid:string", "Stage:string", "geom:integer", "age:double"]
    uri = "&field=".join(["Point?crs=EPSG:4326", *fields])
    points = path_points()
    points[4] = points[4] * [1, -1] + [180, 0]
    layer = memory_layer(uri, [["same", "Albian", 7, age] for age in AGES[::-1]], points[::-1])
    rows = fit(processing, layer, RESIDUALS=str(tmp_path / f"r.{suffix}"))["RESIDUALS"]
    assert [row["age"] for row in rows] == AGES[::-1].tolist()
    assert {(r["in_fid"], r["in_Stage"], r["in_geom"]) for r in rows} == {("same", "Albian", 7)}
    assert all(row["stage"] == 1 + (row["age"] > BREAK) for row in rows if row["age"] != BREAK)
    assert [row["age"] for row in rows if row["flipped"]] == [AGES[4]]
    assert max(row["misfit"] for row in rows) < 0.01


def test_a_standstill_has_a_valid_arc(processing, tmp_path):
    (arc,) = fit(processing, write_csv(tmp_path / "p.csv", rates=[0, 0]))["ARCS"]
    assert arc["rate"] == pytest.approx(0, abs=1e-9)
    assert arc["shape"].is_valid


RECONSTRUCT = """
import json, sys, pygplates
path, plate, ages, points = json.load(sys.stdin)
model = pygplates.RotationModel(path)
rotations = [model.get_rotation(t, plate, use_identity_for_missing_plate_ids=False) for t in ages]
print(json.dumps([(r * pygplates.PointOnSphere(p)).to_xyz() for r, p in zip(rotations, points)]))
"""


def reconstruct(path, plate, ages, points):
    """Return where pygplates puts points. It clashes with QGIS, so it gets its own process."""
    request = json.dumps([str(path), plate, list(map(float, ages)), points.tolist()])
    command = [sys.executable, "-c", RECONSTRUCT]
    return np.array(json.loads(subprocess.check_output(command, input=request, text=True)))


@pytest.mark.parametrize(
    ("header", "start", "youngest", "rates", "method"),
    [
        ("age,plon,plat", NORTH, 0, RATES, 0),
        ("age,plon,plat", -NORTH, 0, RATES, 0),
        ("age,plon,plat", NORTH, 12.3, RATES, 0),
        ("age,plon,plat", NORTH, 0, [1.5, 8], 1),
        ("age,lon,lat", HAWAII, 0, RATES, 0),
    ],
    ids=["north", "south", "before the present", "past 180 degrees", "hotspot"],
)
def test_gplates_carries_the_path_back(
    processing, tmp_path, header, start, youngest, rates, method
):
    ages = np.r_[youngest, AGES[youngest < AGES]]
    source = write_csv(tmp_path / "p.csv", ages, header, start=start, rates=rates)
    results = fit(
        processing, source, METHOD=method, PLATE_ID=801, ROTATION_FILE=str(tmp_path / "p.rot")
    )
    between = np.linspace(youngest, AGES[-1], 47)
    points = turned(between, rates=rates).apply(start)
    carried = reconstruct(results["ROTATION_FILE"], 801, between, points)
    assert degrees_apart(carried, start).max() < 0.01
    assert ("relative" in (tmp_path / "p.rot").read_text()) == (youngest > 0)


def test_gplates_carries_each_fitted_pole_of_a_noisy_path_back(processing, tmp_path):
    source = write_csv(tmp_path / "p.csv", noise=1.0)
    rows = fit(processing, source, ROTATION_FILE=str(tmp_path / "p.rot"))["RESIDUALS"]
    ages = [row["age_used"] for row in rows]
    carried = reconstruct(tmp_path / "p.rot", 1000, ages, places(rows, "fit_"))
    assert degrees_apart(carried, places(rows, "fit_")[0]).max() < 1e-5
    assert degrees_apart(carried, NORTH).max() < 1


def grouped_layer(*names):
    rows = [[age, name] for name in names for age in AGES]
    uri = "Point?crs=EPSG:4326&field=age:double&field=plate:string"
    return memory_layer(uri, rows, np.tile(path_points(noise=0.5), (len(names), 1)))


def test_plate_numbers_become_the_moving_plates(processing, tmp_path):
    fit(processing, grouped_layer("701", "101"), ROTATION_FILE=str(tmp_path / "p.rot"))
    assert set(np.loadtxt(tmp_path / "p.rot", comments="!")[:, 0]) == {101, 701}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_report_is_self_contained_and_names_stay_text(processing, tmp_path):
    name = '<script>"$\\x$"</script>\n5 9 0 0 9 0 !'
    files = {"REPORT": str(tmp_path / "p.html"), "ROTATION_FILE": str(tmp_path / "p.rot")}
    layer, column = grouped_layer(name), "<script>age</script>"
    layer.setName(name)
    assert layer.dataProvider().renameAttributes({0: column})
    layer.updateFields()
    fit(processing, layer, AGE_FIELD=column, SITE="20,-30", BOOTSTRAP=50, **files)
    page = Page(tmp_path / "p.html")
    assert "script" not in {tag for tag, _ in page.tags}
    links = [v for _, attrs in page.tags for k, v in attrs.items() if k in ("src", "href")]
    assert sum(link.startswith("data:image/png") for link in links) == 3
    assert all(link.startswith(("data:", "#")) for link in links)
    for words in (
        name.split("\n")[0],
        column,
        "True polar wander is not removed",
        "30.0 S, 20.0 E",
    ):
        assert words in page.text
    assert set(np.loadtxt(tmp_path / "p.rot", comments="!")[:, 0]) == {1000}


@pytest.mark.parametrize(
    "parameters", [{"METHOD": 1}, {"METHOD": 2, "BREAKS": "30"}, {"SEGMENTS": 1, "BOOTSTRAP": 20}]
)
def test_report_gives_the_rates_of_the_layers(processing, clean, tmp_path, parameters):
    stages = fit(processing, clean, REPORT=str(tmp_path / "p.html"), **parameters)["ARCS"]
    cells = re.findall(r"<td>([^<]*)</td>", (tmp_path / "p.html").read_text(encoding="utf-8"))
    assert {f"{stage['rate']:.2f}" for stage in stages} <= set(cells)


def test_motion_of_a_site_on_a_plate_that_drifts_along_a_meridian():
    ages, nothing = np.arange(0.0, 41, 5), np.full(9, np.nan)
    poles = Poles(to_vectors(180, 90 - ages), ages, nothing, nothing, nothing)
    found, site = fit_path(poles, Settings(bootstrap=0)), to_vectors(0, 10)
    np.testing.assert_allclose(paleolatitudes(found, site, ages), 10 - ages, atol=0.01)
    np.testing.assert_allclose(site_speeds(found, site), [11.12], atol=0.01)
    assert to_lonlat(found.stages[0].axis)[0] == pytest.approx(-90)


def test_progress_rises_and_cancel_writes_nothing(processing, clean, tmp_path):
    feedback, seen = QgsProcessingFeedback(), []
    feedback.progressChanged.connect(seen.append)
    feedback.progressChanged.connect(lambda percent: percent > 60 and feedback.cancel())
    files = {"ARCS": str(tmp_path / "arcs.gpkg"), "REPORT": str(tmp_path / "report.html")}
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        processing.run("platetools:fitpepsegments", {"INPUT": clean} | files, feedback=feedback)
    assert len(seen) > 2
    assert seen == sorted(seen)
    assert [path.name for path in tmp_path.iterdir()] == ["clean.csv"]


@pytest.mark.parametrize("breaks", ["42, 21", "21,0; 42", [21, 42]])
def test_fixed_breaks(processing, clean, breaks):
    assert [row["age"] for row in fit(processing, clean, BREAKS=breaks)["CHANGE_POINTS"]] == [
        21,
        42,
    ]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"BREAKS": "thirty"}, "BREAKS is 'thirty'.*50,80,100"),
        ({"AGE_FIELD": "Alter"}, "no such column.*age, plon, plat"),
        ({"MIN_AGE": 50, "MAX_AGE": 10}, "MIN_AGE less than MAX_AGE"),
        ({"PLATE_ID": 999, "ROTATION_FILE": "TEMPORARY_OUTPUT"}, "999 marks comments"),
        ({"SITE": "10,120"}, "latitude of 120"),
        ({"MAX_RATE": 0}, "MAX_RATE is 0"),
    ],
)
def test_bad_parameters_are_explained(processing, clean, parameters, message):
    with pytest.raises(QgsProcessingException, match=message):
        fit(processing, clean, **parameters)


def test_the_manual_and_the_tooltips_cover_every_parameter_and_field(processing, clean, request):
    manual = (request.config.rootpath / "docs" / "fit-pep-segments.md").read_text(encoding="utf-8")
    algorithm = QgsApplication.processingRegistry().algorithmById("platetools:fitpepsegments")
    assert all(parameter.help() for parameter in algorithm.parameterDefinitions())
    names = {
        item.name() for item in algorithm.parameterDefinitions() + algorithm.outputDefinitions()
    }
    results = fit(processing, clean, BOOTSTRAP=20)
    fields = {field for name in LAYERS for field in results[name][0]} - {"shape", "plat", "plon"}
    assert max(map(len, fields)) <= 10
    assert [name for name in names | fields if f"`{name}`" not in manual] == []


def test_paths_past_the_first_few_get_tables_without_figures(processing, tmp_path, monkeypatch):
    monkeypatch.setattr("plate_tools.core.pep.report._MOST_DRAWN", 1)
    fit(processing, grouped_layer("A", "B"), METHOD=2, REPORT=str(tmp_path / "p.html"))
    page = Page(tmp_path / "p.html")
    assert sum(tag == "img" for tag, _ in page.tags) == 3
    assert (page.text.count("Rate, 95%"), page.text.count("paths have figures")) == (2, 1)
