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
