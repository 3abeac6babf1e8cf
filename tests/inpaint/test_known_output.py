"""The KNOWN output: the given lines outside the gap, with the fields of their layers."""

import pytest
import shapely
from qgis.core import NULL, QgsFeature, QgsGeometry, QgsVectorLayer
from test_boundary_layers import layer


def typed(fields, *rows, crs="EPSG:4326"):
    made = QgsVectorLayer(f"LineString?crs={crs}&{fields}", "lines", "memory")
    for wkt, *values in rows:
        feature = QgsFeature(made.fields())
        feature.setAttributes(values)
        feature.setGeometry(QgsGeometry.fromWkt(wkt))
        assert made.dataProvider().addFeature(feature)
    return made


@pytest.mark.parametrize("name", ["known.gpkg", "known.shp", None])
def test_lines_keep_their_fields_and_direction(processing, tmp_path, name):
    ridges = typed(
        "field=fid:integer&field=name:string(3)&field=age:integer&field=Kind:string",
        ("LineString (0 30, 0 -30)", 1, "MAR", 7, "slow"),
        ("LineString (1 1, 2 2)", 2, "in", 8, "hidden"),
        ("", 3, "nil", 9, "empty"),
    )
    trenches = typed(
        "field=fid:integer&field=AGE:string&field=NAME:string(20)&field=dip:double",
        ("LineString (-3339584.7238 0, -2226389.8159 0)", 1, "old", "=Tonga", 45.5),
        crs="EPSG:3857",
    )
    inputs = {"RIDGES": ridges, "TRENCHES": trenches, "SAMPLES": 1}
    inputs |= {"GAP": layer(shapely.box(-10, -10, 10, 10).wkt)}
    inputs["KNOWN"] = str(tmp_path / name) if name else "TEMPORARY_OUTPUT"
    known = processing.run("platetools:inpaintboundaries", inputs)["KNOWN"]
    ridge, trench = (QgsVectorLayer(known) if name else known).getFeatures()

    assert ridge.attributes()[-4:] == ["ridge", "MAR", "7", NULL]
    assert trench.attributes()[-4:] == ["trench", "=Tonga", "old", 45.5]
    ends = [
        [*part.coords[0], *part.coords[-1]]
        for feature in (ridge, trench)
        for part in shapely.get_parts(shapely.from_wkt(feature.geometry().asWkt()))
    ]
    assert ends == [pytest.approx(x) for x in ([0, 30, 0, 10], [0, -10, 0, -30], [-30, 0, -20, 0])]


def known_of(processing, **layers):
    inputs = {"GAP": layer(shapely.box(-10, -10, 10, 10).wkt), "KNOWN": "TEMPORARY_OUTPUT"}
    known = processing.run("platetools:inpaintboundaries", inputs | layers | {"SAMPLES": 1})[
        "KNOWN"
    ]
    return [(shapely.from_wkt(x.geometry().asWkt()), x.attributes()) for x in known.getFeatures()]


def test_a_field_holds_the_values_of_every_layer(processing):
    ridges = typed("field=age:integer&field=by:stringlist", ("LineString (0 30, 0 20)", 9, ["a"]))
    trenches = typed("field=age:double&field=by:string", ("LineString (30 0, 20 0)", 9.5, "b"))
    rows = [values for _, values in known_of(processing, RIDGES=ridges, TRENCHES=trenches)]
    assert rows == [["ridge", 9, "['a']"], ["trench", 9.5, "b"]]


def test_a_seam_is_dropped_and_a_tiny_part_far_from_the_gap_is_kept(processing):
    ridges = layer("MultiLineString ((0 30, 0 -30), (50 0, 50.001 0))")
    halves = shapely.box([170, -180], 0, [180, -170], 10)
    outlines = layer(*shapely.to_wkt(shapely.boundary(halves)))
    ridge, *others = (shape for shape, _ in known_of(processing, RIDGES=ridges, OTHER=outlines))
    assert ridge.length == pytest.approx(40.001, abs=3e-4)
    assert shapely.length(others).sum() == pytest.approx(60, abs=0.01)
