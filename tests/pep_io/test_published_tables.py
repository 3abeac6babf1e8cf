"""Published tables, as their authors saved them, with the default settings."""

import numpy as np
import pytest
from pole_samples import fit
from qgis.core import QgsProcessingException

VAES = "apwp-online/Global_APWP_Vaes_et_al.xlsx"
SPLINES = "sphereude/Torsvik2012_RM&Splines.csv"


@pytest.fixture
def fit_table(processing, published):
    return lambda name, **given: fit(processing, str(published / "poles" / name), **given)


# The first pole of each table, as it is printed there.
@pytest.mark.parametrize(
    ("name", "given", "count", "first", "logged"),
    [
        ("pmtec/APWPInd.xlsx", {}, 15, (353.9, -88.5), "no header"),
        ("rose2022/Australia_Cenozoic_poles.csv", {}, 12, (144.6, 89.4), "'AgeNominal'"),
        ("gallo2023/NAM_Cenozoic_APWP.csv", {}, 55, (-45.61, -88.56), "'Theta 95'"),
        ("gallo2023/vgps_filtered.csv", {}, 689, (86.5, 81.5), "Skipped 263 of 952 rows"),
        ("pmagpy/locations.txt", {}, 27, (179, 67), "Skipped 35 of 62 rows"),
        (SPLINES, {"LAT_FIELD": "Plat_RM06"}, 56, (11.9, -87.1), "'A95_RM06'"),
        (VAES, {"LAT_FIELD": "Field19"}, 9, (313.21, -89.56), "'Pacific Longitude'"),
    ],
)
def test_tables_of_one_path(fit_table, name, given, count, first, logged):
    results = fit_table(name, **given)
    rows = results["RESIDUALS"]
    assert len(rows) == count
    point = rows[0]["shape"]
    assert (point.x % 360, point.y) == pytest.approx((first[0] % 360, first[1]), abs=0.01)
    assert logged in results["log"]
    assert np.median([row["misfit"] for row in rows]) < 25


@pytest.mark.parametrize(
    ("name", "choices"),
    [(VAES, r"(?s)8 pairs.*Field13 \(India Latitude\)"), (SPLINES, "(?s)3 pairs.*Plat_Spline")],
)
def test_tables_of_several_pairs_list_them(fit_table, name, choices):
    with pytest.raises(QgsProcessingException, match=choices):
        fit_table(name)


@pytest.mark.statistics
def test_each_plate_gets_its_own_path(fit_table):
    rows = fit_table("paleolatitude/apwp-torsvik-2012-vandervoo-2015.csv")["RESIDUALS"]
    assert len(rows) == 154
    assert all(row["group"] == row["Plate ID"] and not row["flipped"] for row in rows)


@pytest.mark.statistics
def test_each_hotspot_chain_is_fitted_or_reported(fit_table):
    results = fit_table("optapm/HotspotTrails.geojson")
    fitted = {row["group"] for row in results["ARCS"]}
    assert {"Hawaii", "Louisville"} <= fitted
    assert len(fitted) + results["log"].count("Skipped the group") == 41
    assert all(row["group"] == row["Chain"] and not row["flipped"] for row in results["RESIDUALS"])
