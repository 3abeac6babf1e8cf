"""Bad input to inpainting names its cause and remedy, fails, and writes nothing."""

import re
import sys
import venv

import pytest
import shapely
import torch
from boundary_files import BOX, RIDGE, layers, write
from osgeo import gdal
from qgis.core import QgsProcessingException

from plate_tools.core.inpaint.model_file import BUNDLED

gdal.UseExceptions()


@pytest.fixture
def refused(processing, qgis_process, tmp_path):
    """Expect a failure without output, and return the message. ``env`` needs a new process."""

    def run(env=None, **changes):
        folder = tmp_path / "results"
        folder.mkdir()
        outputs = {
            "OUTPUT": folder / "a.gpkg",
            "ALTERNATIVES": folder / "b.shp",
            "DIVERGENCE": folder / "c.tif",
        }
        given = {name: str(x) for name, x in (layers(tmp_path) | outputs | changes).items()}
        if env:
            process = qgis_process("inpaintboundaries", env, **given)
            assert process.returncode != 0
            message = process.stderr
        else:
            with pytest.raises(QgsProcessingException) as raised:
                processing.run("platetools:inpaintboundaries", given)
            message = str(raised.value)
        assert list(folder.iterdir()) == []
        assert "Traceback" not in message
        return message

    return run


def test_empty_gap(refused, tmp_path):
    message = refused(GAP=write(tmp_path / "none.geojson", []))
    assert "The gap is empty" in message
    assert "Draw the region" in message


def test_layer_without_crs(refused, tmp_path):
    gdal.VectorTranslate(tmp_path / "bare.shp", write(tmp_path / "lines.geojson", [RIDGE]))
    (tmp_path / "bare.prj").unlink()
    message = refused(RIDGES=tmp_path / "bare.shp")
    assert "RIDGES layer" in message
    assert "no coordinate reference system" in message
    assert "Assign projection" in message


def test_damaged_model(refused, tmp_path):
    (tmp_path / "cut.safetensors").write_bytes(BUNDLED.read_bytes()[:100_000])
    message = refused(MODEL=tmp_path / "cut.safetensors")
    assert "cut.safetensors is damaged" in message
    assert "plate-tools train" in message


def test_cuda_absent(refused):
    message = refused({"CUDA_VISIBLE_DEVICES": "", "PLATE_TOOLS_PYTHON": sys.executable}, DEVICE=2)
    assert f"CUDA was asked for, but torch {torch.__version__}" in message
    assert "automatic or CPU" in message


def test_torch_missing(refused, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    message = refused({"PLATE_TOOLS_PYTHON": str(tmp_path / "bare" / "bin" / "python")})
    assert "torch (No module named 'torch')" in message
    assert re.search(
        "-m pip install numpy scipy shapely torch==.* scikit-image safetensors", message
    )


def test_a_last_output_that_cannot_be_written_takes_the_others_with_it(refused, tmp_path):
    # This format holds only one band.
    assert "Cannot write PROBABILITY" in refused(PROBABILITY=tmp_path / "results" / "d.asc")


def test_a_raster_format_that_holds_no_values(processing, tmp_path):
    parameters = layers(tmp_path) | {"DIVERGENCE": str(tmp_path / "c.vrt")}
    with pytest.raises(QgsProcessingException, match="Cannot write DIVERGENCE"):
        processing.run("platetools:inpaintboundaries", parameters)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"RIDGES": None, "TRENCHES": None}, "no known ridges or trenches"),
        ({"GAP": [shapely.Polygon([(0, 0), (1, 1), (2, 2)]), None]}, "The gap is empty"),
        ({"GAP": [RIDGE]}, "GAP layer .* holds line features"),
        ({"RIDGES": [BOX]}, "RIDGES layer .* holds polygon features"),
        ({"GAP": [shapely.box(-180, -90, 180, 90)]}, "reaches around the globe"),
        ({"GAP": [shapely.box(-170, -90, 170, 90)]}, "reaches around the globe"),
        ({"GAP": [shapely.box(0, 0, 5e5, 5e5)]}, "not on the Earth in its CRS"),
        (
            {"GAP": [shapely.box(x / 10, 0, x / 10 + 0.05, 1) for x in range(1001)]},
            "limit is 1,000",
        ),
        ({"RIDGES": [shapely.LineString([(0, -90), (0, 90)])]}, "opposite points of the globe"),
        ({"CONTINENTS": [RIDGE]}, "CONTINENTS layer .* holds line features"),
        ({"THRESHOLD": 0}, "THRESHOLD is 0"),
    ],
)
def test_other_bad_input(processing, tmp_path, changes, cause):
    parameters = layers(tmp_path) | {
        name: write(tmp_path / "changed.geojson", value) if isinstance(value, list) else value
        for name, value in changes.items()
    }
    with pytest.raises(QgsProcessingException, match=cause):
        processing.run("platetools:inpaintboundaries", parameters | {"OUTPUT": "memory:"})
