"""Layers of every kind give the stages that their poles were made with."""

import numpy as np
import pytest
from pole_samples import AGES, assert_true_stages, fit, memory_layer, path_points, write_csv
from qgis.core import (
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsVectorLayer,
)

POINTS = path_points()
AGE_ROWS = AGES[:, None]


def points_layer(crs="EPSG:4326"):
    return memory_layer(f"Point?crs={crs}&field=age:double", AGE_ROWS, POINTS)


def in_project(layer):
    QgsProject.instance().addMapLayer(layer)
    return layer


@pytest.fixture(autouse=True)
def empty_project(processing):
    yield
    QgsProject.instance().clear()


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3995", "ESRI:102017"])
def test_points_in_any_crs(processing, crs):
    parameters = {"INPUT": points_layer(), "TARGET_CRS": crs, "OUTPUT": "memory:"}
    layer = processing.run("native:reprojectlayer", parameters)["OUTPUT"]
    assert_true_stages(fit(processing, layer))


@pytest.mark.parametrize("names", ["age plon plat a b", "age lon lat slon slat"])
def test_pole_columns_win_over_points_at_the_sites(processing, names):
    uri = "Point?crs=EPSG:4326" + "".join(f"&field={name}:double" for name in names.split())
    sites = np.c_[AGES, AGES]
    assert_true_stages(fit(processing, memory_layer(uri, np.c_[AGES, POINTS, sites], sites)))


def test_points_at_the_sites_are_not_taken_for_poles(processing):
    uri = "Point?crs=EPSG:4326&field=age:double&field=slon:double&field=slat:double"
    with pytest.raises(QgsProcessingException, match="sampling sites"):
        fit(processing, memory_layer(uri, np.c_[AGES, POINTS], POINTS))


def test_points_without_a_crs_need_one_or_columns(processing):
    with pytest.raises(QgsProcessingException, match=r"no CRS.*assign"):
        fit(processing, points_layer(crs=""))
    uri = "Point?crs=&field=age:double&field=lon:double&field=lat:double"
    assert_true_stages(fit(processing, memory_layer(uri, np.c_[AGES, POINTS], POINTS * 1000)))


def test_a_feature_without_a_point_is_counted(processing):
    layer = points_layer()
    layer.dataProvider().addFeatures(memory_layer("None?field=age:double", [[7.0]]).getFeatures())
    results = fit(processing, layer)
    assert_true_stages(results)
    assert "Skipped 1 of 22 rows: position blank" in results["log"]


@pytest.fixture
def titled_csv(tmp_path):
    """A table of the true path (ids 2 to 22) and of wrong rows, under a title row."""
    rows = [f"a,{age},{lat},{lon}" for age, (lon, lat) in zip(AGES, POINTS, strict=True)]
    wrong = [f"b,{age},{age},0" for age in AGES]
    path = tmp_path / "titled.csv"
    path.write_text("\n".join(["Title,,,", "source,age,plat,plon", *rows, *wrong]))
    return in_project(QgsVectorLayer(str(path), "titled"))


def test_selected_features_keep_the_header_under_a_title(processing, titled_csv):
    titled_csv.selectByIds(list(range(2, 23)))
    source = QgsProcessingFeatureSourceDefinition(titled_csv.id(), selectedFeaturesOnly=True)
    assert_true_stages(fit(processing, source))


def test_a_layer_filter_is_respected(processing, titled_csv):
    assert titled_csv.setSubsetString("Title = 'a'")
    assert_true_stages(fit(processing, titled_csv))


def test_a_filter_expression_on_a_file_is_respected(processing, titled_csv):
    source = QgsProcessingFeatureSourceDefinition(titled_csv.source())
    source.filterExpression = "Title = 'a'"
    assert_true_stages(fit(processing, source, AGE_FIELD="field_2"))


def test_a_loaded_csv_that_lost_columns_to_its_title(processing, tmp_path):
    path = write_csv(tmp_path / "poles.csv", header="Poles, new\nage,plon,plat")
    assert_true_stages(fit(processing, QgsVectorLayer(path)))


def test_a_loaded_table_has_the_unit_that_its_title_gives(processing, tmp_path):
    rows = [f"{1000 * age},{lon},{lat}" for age, (lon, lat) in zip(AGES, POINTS, strict=True)]
    (tmp_path / "poles.csv").write_text("\n".join(["Ages in ka,,", "age,plon,plat", *rows]))
    assert_true_stages(fit(processing, QgsVectorLayer(str(tmp_path / "poles.csv"))))


def test_a_loaded_csv_without_a_header_keeps_its_first_row(processing, tmp_path):
    rows = [f"pole,{age},{lon},{lat}" for age, (lon, lat) in zip(AGES, POINTS, strict=True)]
    (tmp_path / "poles.csv").write_text("\n".join(rows))
    results = fit(processing, QgsVectorLayer(str(tmp_path / "poles.csv")))
    assert_true_stages(results)
    assert len(results["RESIDUALS"]) == len(AGES)


@pytest.mark.parametrize("suffix", ["xlsx", "gpkg", "csv"])
def test_files_that_qgis_saved(processing, tmp_path, suffix):
    uri = "None?field=age:double&field=plon:double&field=plat:double"
    layer = memory_layer(uri, np.c_[AGES, POINTS])
    parameters = {"INPUT": layer, "OUTPUT": str(tmp_path / f"poles.{suffix}")}
    assert_true_stages(fit(processing, processing.run("native:savefeatures", parameters)["OUTPUT"]))


def test_a_short_group_is_reported_and_skipped(processing):
    uri = "Point?crs=EPSG:4326&field=age:double&field=kind:string"
    rows = [[age, "long"] for age in AGES] + [[1.0, "short"], [2.0, "short"]]
    layer = memory_layer(uri, rows, np.r_[POINTS, POINTS[:2]])
    results = fit(processing, layer, GROUP_FIELD="kind")
    assert_true_stages(results)
    assert {row["group"] for row in results["RESIDUALS"]} == {"long"}
    assert "Skipped the group 'short' (2 of the rows)" in results["log"]


def test_age_window(processing):
    (stage,) = fit(processing, points_layer(), MIN_AGE=33, MAX_AGE=54)["ARCS"]
    assert (stage["age_young"], stage["age_old"], stage["n_poles"]) == (33, 54, 8)
