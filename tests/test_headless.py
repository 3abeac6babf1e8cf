"""``qgis_process`` with arguments and with JSON, and what loading the plugin imports."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "resources" / "samples"
LAYERS = [f"{name}={SAMPLES / name.lower()}.geojson" for name in ("RIDGES", "TRENCHES", "GAP")]
#: Prints what the plugin's modules import as it loads, whether or not QGIS has done so already.
LOADING = """
import builtins
from qgis.core import QgsApplication
application = QgsApplication([], False)
application.initQgis()
plain = builtins.__import__
def noting(name, scope=None, local=None, names=(), level=0):
    if level == 0 and (scope or {}).get("__name__", "").startswith("plate_tools"):
        print(name.partition(".")[0])
    return plain(name, scope, local, names, level)
builtins.__import__ = noting
import plate_tools
plugin = plate_tools.classFactory(None)
plugin.initGui()
assert len(plugin.provider.algorithms()) == 2
plugin.unload()
"""


def call(folder, *arguments, given=None):
    command = ["qgis_process", *arguments]
    options = {"cwd": folder, "capture_output": True, "text": True, "timeout": 600}
    return subprocess.run(command, input=given, check=False, **options)


def test_arguments_in_and_only_json_out(tmp_path):
    outputs = ["OUTPUT=lines with space.shp", "PROBABILITY=chance.tif", "REPORT=report.html"]
    process = call(
        tmp_path, "--json", "run", "platetools:inpaintboundaries", "--", *LAYERS, *outputs
    )
    assert process.returncode == 0, process.stderr
    answer = json.loads(process.stdout)
    results = answer["results"]
    assert all((tmp_path / results[name.split("=")[0]]).stat().st_size for name in outputs)
    assert results["TOTAL_LENGTH"] > 1000
    assert 0 <= results["SCORE"] <= 1
    assert results["OWN_SCORE"] is None
    assert any("bundled generator" in line for line in answer["log"]["info"])
    assert "Traceback" not in process.stderr


def test_json_in_and_only_json_out(tmp_path):
    inputs = {"INPUT": str(SAMPLES / "poles.csv"), "BREAKS": [27, 52], "ARCS": "arcs.geojson"}
    request = json.dumps({"inputs": inputs | {"BOOTSTRAP": 0}})
    process = call(tmp_path, "run", "platetools:fitpepsegments", "-", given=request)
    assert process.returncode == 0, process.stderr
    results = json.loads(process.stdout)["results"]
    assert results["SEGMENT_COUNT"] == 3
    arcs = json.loads((tmp_path / results["ARCS"]).read_text())["features"]
    assert [arc["properties"]["age_old"] for arc in arcs] == pytest.approx([27, 52, 100])
    assert [path.name for path in tmp_path.iterdir()] == ["arcs.geojson"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["platetools:inpaintboundaries", "--", LAYERS[0]], "GAP"),
        (["platetools:inpaintboundaries", "--", *LAYERS, "OUTPUT=no/a.gpkg"], "folder does not"),
    ],
    ids=["refused by QGIS", "refused by the algorithm"],
)
def test_a_failure_exits_with_1_and_speaks_on_standard_error(tmp_path, arguments, cause):
    process = call(tmp_path, "--json", "run", *arguments)
    assert (process.returncode, process.stdout) == (1, "")
    assert cause in process.stderr
    assert "Traceback" not in process.stderr
    assert list(tmp_path.iterdir()) == []


def test_loading_the_plugin_imports_only_qgis_and_the_standard_library():
    imported = subprocess.check_output([sys.executable, "-c", LOADING], text=True).split()
    assert set(imported) - sys.stdlib_module_names == {"qgis", "processing"}
