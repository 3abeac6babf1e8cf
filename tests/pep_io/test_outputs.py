"""Outputs appear together or not at all."""

import math
from contextlib import contextmanager
from pathlib import Path

import pytest
import shapely
from qgis.core import (
    NULL,
    Qgis,
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsVectorLayer,
)

from plate_tools.core.errors import InputError
from plate_tools.core.staging import Staging
from plate_tools.plate_tools_plugin.algorithm import CancelledError, Run
from plate_tools.plate_tools_plugin.destinations import check_destinations
from plate_tools.plate_tools_plugin.outputs import Outputs, make_fields

FORMATS = ["gpkg", "shp", "geojson"]


@pytest.fixture
def start(processing):
    def start(**destinations):
        algorithm = QgsApplication.processingRegistry().createAlgorithmById(
            "platetools:fitpepsegments"
        )
        parameters = {k: str(v) if isinstance(v, Path) else v for k, v in destinations.items()}
        return Run(algorithm, parameters, QgsProcessingContext(), QgsProcessingFeedback())

    return start


def write(run, count=2, then=lambda: None):
    rows = [(shapely.Point(k % 90, 1), ["Éire", math.nan]) for k in range(count)]
    with Outputs(run) as outputs:
        fields = make_fields({"name": str, "value": float})
        outputs.layer("EULER_POLES", Qgis.WkbType.Point, fields, rows)
        outputs.text("REPORT", lambda: "new")
        then()
    return outputs.results


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_second_run_replaces_the_first(start, tmp_path, suffix):
    target = tmp_path / f"poles.{suffix}"
    write(start(EULER_POLES=target), count=5)
    assert write(start(EULER_POLES=target)) == {"EULER_POLES": str(target)}
    assert {path.stem for path in tmp_path.iterdir()} == {"poles"}
    layer = QgsVectorLayer(str(target))
    assert [(f["name"], f["value"]) for f in layer.getFeatures()] == [("Éire", NULL)] * 2


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_failure_leaves_earlier_files_as_they_were(start, tmp_path, suffix):
    target = tmp_path / f"poles.{suffix}"
    write(start(EULER_POLES=target), count=5)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"Cannot write REPORT.*folder does not exist"):
        write(start(EULER_POLES=target, REPORT=tmp_path / "absent" / "report.html"))
    assert contents(tmp_path) == before


def test_cancelling_while_writing_leaves_nothing(start, tmp_path):
    table = f"ogr:dbname='{tmp_path / 'all.gpkg'}' table=\"poles\" (geom)"
    run = start(EULER_POLES=table, REPORT=tmp_path / "report.html")
    with pytest.raises(CancelledError):
        write(run, then=run.feedback.cancel)
    assert not contents(tmp_path)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_full_disk_leaves_nothing(start, tmp_path, suffix):
    run = start(EULER_POLES=tmp_path / f"poles.{suffix}")
    with full_disk(), pytest.raises(InputError, match="Cannot write EULER_POLES"):
        write(run, count=6000)
    assert not contents(tmp_path)


def test_two_outputs_cannot_share_a_file(start, tmp_path):
    with pytest.raises(InputError, match="same file"):
        write(start(EULER_POLES=tmp_path / "a.gpkg", REPORT=tmp_path / "a.gpkg"))
    assert not contents(tmp_path)


def test_two_outputs_cannot_share_a_table(start, tmp_path):
    table = f"ogr:dbname='{tmp_path / 'all.gpkg'}' table=\"{{}}\" (geom)".format
    check_destinations(start(ARCS=table("a"), CHANGE_POINTS=table("b")))
    with pytest.raises(InputError, match="another output goes to the same table"):
        check_destinations(start(ARCS=table("a"), CHANGE_POINTS=table("A")))


def test_a_table_cannot_go_into_a_file_that_another_output_replaces(start, tmp_path):
    table = f"ogr:dbname='{tmp_path / 'a.gpkg'}' table=\"poles\" (geom)"
    with pytest.raises(InputError, match="same file"):
        write(start(EULER_POLES=table, REPORT=tmp_path / "a.gpkg"))
    assert not contents(tmp_path)


def test_a_name_without_an_extension_is_reported_as_the_file_that_it_became(start, tmp_path):
    written = write(start(EULER_POLES=tmp_path / "poles"))["EULER_POLES"]
    assert [str(path) for path in tmp_path.iterdir()] == [written] == [f"{tmp_path}/poles.gpkg"]


def test_a_json_file_is_geojson_under_the_name_that_was_given(start, tmp_path):
    written = write(start(EULER_POLES=tmp_path / "poles.json"))["EULER_POLES"]
    assert [str(path) for path in tmp_path.iterdir()] == [written] == [f"{tmp_path}/poles.json"]
    assert QgsVectorLayer(written).featureCount() == 2


def test_a_format_that_qgis_would_rename_is_refused_at_once(start, tmp_path):
    with pytest.raises(InputError, match=r"only as \.tab"):
        check_destinations(start(EULER_POLES=tmp_path / "poles.mif"))


def test_a_named_table_joins_the_others_in_a_geopackage(start, tmp_path):
    path = tmp_path / "all.gpkg"
    write(start(EULER_POLES=path), count=5)
    write(start(EULER_POLES=f"ogr:dbname='{path}' table=\"more\" (geom)"))
    layers = [QgsVectorLayer(f"{path}|layername={name}") for name in ("all", "more")]
    assert [layer.featureCount() for layer in layers] == [5, 2]


@pytest.mark.parametrize("name", ["poles.gpkg", "TEMPORARY_OUTPUT"])
def test_the_result_is_queued_for_loading_once(start, tmp_path, name):
    destination = name if name.isupper() else str(tmp_path / name)
    run = start(EULER_POLES=QgsProcessingOutputLayerDefinition(destination, QgsProject.instance()))
    results = write(run)
    assert list(run.context.layersToLoadOnCompletion()) == [results["EULER_POLES"]]


def test_a_move_that_fails_puts_the_others_back(tmp_path):
    (tmp_path / "a").write_text("old")
    with Staging() as staging:
        for name in "ab":
            staging.stand_in(tmp_path / name).write_text("new")
        (tmp_path / "b").mkdir()
        with pytest.raises(OSError, match="b"):
            staging.commit()
    assert contents(tmp_path) == {"a": b"old", "b": False}
