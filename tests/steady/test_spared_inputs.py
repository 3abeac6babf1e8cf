"""No output replaces what its run reads, however that is addressed."""

import shutil
from pathlib import Path

import pytest
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsVectorLayer,
)
from steady_worlds import INPAINT, LINES, PEP, POLES, contents, inputs


@pytest.mark.parametrize("is_layer", [False, True])
@pytest.mark.parametrize(
    ("algorithm", "source", "output"), [(PEP, "INPUT", "RESIDUALS"), (INPAINT, "GAP", "AREA")]
)
def test_an_output_cannot_replace_an_input(
    processing, tmp_path, algorithm, source, output, is_layer
):
    given = inputs(algorithm, tmp_path) | {LINES[algorithm]: "memory:"}
    path = str(shutil.copy(given[source], tmp_path / f"copy{Path(given[source]).suffix}"))
    before = contents(tmp_path)
    given |= {source: QgsVectorLayer(path) if is_layer else f"{path}|layerid=0", output: path}
    with pytest.raises(QgsProcessingException, match=f"replace the file that {source} is read"):
        processing.run(algorithm, given)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("{}", "{}/gap.shp"),
        ("{}|layername=gap", "{}/gap.shp"),
        ("{}/all.gpkg|layername=GAP", "ogr:dbname='{}/all.gpkg' table=gap (geom)"),
        ("{}/all.gpkg|subset=select * from other", "ogr:dbname='{}/all.gpkg' table=other (geom)"),
        ("{}/all.gpkg", "ogr:dbname='{}/all.gpkg' table=\"gap\" (geom)"),
        ("{}/all.gpkg|layername=other", "ogr:dbname='{}/all.gpkg' table=\"Other\" (geom)"),
    ],
)
def test_an_input_is_spared_in_a_folder_and_in_a_database(processing, tmp_path, source, output):
    given = inputs(INPAINT, tmp_path) | {"OUTPUT": "memory:"}
    (folder := tmp_path / "layers").mkdir()
    tables = [f"ogr:dbname='{folder}/all.gpkg' table=\"{x}\" (geom)" for x in ("gap", "other")]
    for copy in (str(folder / "gap.shp"), *tables):
        processing.run("native:promotetomulti", {"INPUT": given["GAP"], "OUTPUT": copy})
    given |= {"GAP": source.format(folder)}
    with pytest.raises(QgsProcessingException, match="that GAP is read from"):
        processing.run(INPAINT, given | {"AREA": output.format(folder)})
    beside = output.lower().replace("gap", "area").replace("other", "gap")
    assert QgsVectorLayer(processing.run(INPAINT, given | {"AREA": beside.format(folder)})["AREA"])


def test_an_input_is_spared_under_the_address_of_a_provider(processing, tmp_path):
    path = Path(shutil.copy(POLES, tmp_path / "my poles.csv"))
    given = inputs(PEP, tmp_path) | {"EULER_POLES": "memory:", "RESIDUALS": str(path)}
    with pytest.raises(QgsProcessingException, match="replace the file that INPUT is read from"):
        processing.run(PEP, given | {"INPUT": f"delimitedtext://{path.as_uri()}?type=csv"})
    assert path.read_bytes() == Path(POLES).read_bytes()


def test_a_table_is_spared_in_a_folder_with_an_apostrophe(processing, tmp_path):
    (folder := tmp_path / "today's").mkdir()
    table = "ogr:dbname='{}/all.gpkg' table=poles".format(str(folder).replace("'", r"\'"))
    source = processing.run(
        "native:savefeatures",
        {"INPUT": POLES, "OUTPUT": f"{folder}/all.gpkg", "LAYER_NAME": "poles"},
    )
    with pytest.raises(QgsProcessingException, match="replace the table that INPUT is read from"):
        processing.run(PEP, {"INPUT": source["OUTPUT"], "EULER_POLES": table})


@pytest.mark.parametrize("form", ["vrt", "embedded", "referenced", "queried", "definition"])
def test_an_input_is_spared_behind_another_layer(processing, tmp_path, form):
    path = Path(shutil.copy(POLES, tmp_path / "poles.csv"))
    (vrt := tmp_path / "points.vrt").write_text(
        '<OGRVRTDataSource><OGRVRTLayer name="poles"><SrcDataSource relativeToVRT="1">poles.csv'
        "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>"
    )
    context = QgsProcessingContext()
    context.setProject(project := QgsProject.instance())
    layer = project.addMapLayer(QgsVectorLayer(str(path), "My poles"))
    project.addMapLayer(QgsVectorLayer(str(other := shutil.copy(POLES, tmp_path / "b.csv")), "My"))
    source = {
        "vrt": str(vrt),
        "embedded": f"virtual://?layer=ogr:{vrt}:poles",
        "referenced": f"virtual://?layer_ref={layer.id()}:poles",
        "queried": 'virtual://?query=select * from "My poles"',
        "definition": QgsProcessingOutputLayerDefinition(str(path)),
    }[form]
    given = inputs(PEP, tmp_path) | {"INPUT": source, "EULER_POLES": "memory:"}
    try:
        with pytest.raises(QgsProcessingException, match="the file that INPUT is read from"):
            processing.run(PEP, given | {"RESIDUALS": str(path)}, context=context)
        results = processing.run(PEP, given | {"RESIDUALS": str(other)}, context=context)
        assert results["EULER_POLES"].featureCount() > 0
    finally:
        project.clear()
    assert path.read_bytes() == Path(POLES).read_bytes()


def test_a_vrt_holds_only_the_table_that_it_reads(processing, tmp_path):
    path, vrt = tmp_path / "all.gpkg", tmp_path / "poles.vrt"
    copy = {"INPUT": POLES, "OUTPUT": str(path), "LAYER_NAME": "old poles"}
    processing.run("native:savefeatures", copy)
    vrt.write_text(
        f'<OGRVRTDataSource><OGRVRTLayer name="poles"><SrcDataSource>{path}</SrcDataSource>'
        "<SrcLayer>old poles</SrcLayer></OGRVRTLayer></OGRVRTDataSource>"
    )
    given, table = inputs(PEP, tmp_path) | {"INPUT": str(vrt)}, f"ogr:dbname='{path}' table="
    with pytest.raises(QgsProcessingException, match="the table that INPUT is read from"):
        processing.run(PEP, given | {"EULER_POLES": table + '"old poles" (geom)'})
    processing.run(PEP, given | {"EULER_POLES": table + "poles (geom)"})
    assert QgsVectorLayer(f"{path}|layername=poles").featureCount() > 0
