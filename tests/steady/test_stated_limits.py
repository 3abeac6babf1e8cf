"""Input past a limit is refused at once, and the manual states the limits of the code."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapely
from inpaint.boundary_files import layers
from qgis.core import QgsProcessingException
from steady_worlds import INPAINT, memory_layer

from plate_tools.core.inpaint import architecture, gaps, limits
from plate_tools.core.inpaint.paper_network import PAPER_WIDTH
from plate_tools.core.pep import limits as pep

ROOT = Path(__file__).parents[2]
STATED = {
    "Text file, in MB": pep.MAX_TEXT_MB,
    "Characters in one of its lines": pep.MAX_LINE,
    "Features of a layer, or lines of a file": pep.MAX_ROWS,
    "Columns": pep.MAX_COLUMNS,
    "Cells": pep.MAX_CELLS,
    "Poles, in all paths together": pep.MAX_POLES,
    "Paths": pep.MAX_PATHS,
    "Stages in a path": pep.MAX_STAGES,
    "Resamples, `BOOTSTRAP`": pep.MAX_BOOTSTRAP,
    "Paths times `BOOTSTRAP`": pep.MAX_PATH_RESAMPLES,
    "Poles times `BOOTSTRAP`, for the circle methods": pep.MAX_POLE_RESAMPLES,
    "Vertices in a layer": limits.MAX_VERTICES,
    "Polygons in a layer": limits.MAX_POLYGONS,
    "Separate gaps": limits.MAX_GAPS,
    "Degrees from a gap's middle to its edge": round(np.degrees(gaps.MAX_RADIUS)),
    "Completions of a gap, `SAMPLES`": limits.MAX_SAMPLES,
    "Completions in a run: gaps times `SAMPLES`": limits.MAX_COMPLETIONS,
    "File, in MB": limits.MAX_MODEL_MB,
    "Header, in MB": limits.MAX_HEADER_MB,
    "Cells along the side of the window": architecture.MAX_SIZE,
    "Levels of a denoising U-Net": architecture.MAX_LEVELS,
    "Blocks at a level": architecture.MAX_BLOCKS,
    "Channels at a level": architecture.MAX_WIDTH,
    "Channels at the first level of the paper's U-Net": PAPER_WIDTH,
}
#: Reads model files with 100 MB and two seconds to spare, and prints why each was refused.
READ_UNDER_A_CAP = """
import json, resource, sys, time
from pathlib import Path
from plate_tools.core.errors import ModelFileError
from plate_tools.core.inpaint.model_file import read_model
held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 10**8,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 3,) * 2)
for path in sys.argv[1:]:
    try:
        read_model(Path(path))
    except ModelFileError as error:
        print(json.dumps(str(error)))
"""


def test_the_page_states_each_limit():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\| (.*) \| ([\d,]+) \|$", page, re.MULTILINE)
    assert {what: int(most.replace(",", "")) for what, most in rows} == STATED


def test_no_limit_is_missing_from_the_page():
    names = {name for module in (pep, limits, gaps, architecture) for name in vars(module)}
    named = sorted(name for name in names if name.startswith("MAX_"))
    assert len([*named, "PAPER_WIDTH"]) == len(STATED), named


def boxes(count):
    x, y = np.divmod(np.arange(count), 250)
    return shapely.multipolygons(shapely.box(x / 4, y / 4, x / 4 + 0.1, y / 4 + 0.1))


def zigzag(count):
    """Return the vertices of edges that each span 170 degrees of longitude."""
    return np.column_stack([np.arange(count) % 2 * 170, np.linspace(-5, 5, count)])


@pytest.mark.parametrize(
    ("name", "shape", "samples", "cause"),
    [
        ("RIDGES", lambda: shapely.linestrings(zigzag(5_000_001)), 8, "'odd' .* 5,000,001 vert"),
        ("RIDGES", lambda: shapely.linestrings(zigzag(40_000)), 8, "in every degree.* 5,000,000"),
        ("GAP", lambda: shapely.Polygon([*zigzag(4001), (-1, 0)]), 8, "of a degree.* 5,000,000"),
        ("GAP", lambda: boxes(50_001), 8, "50,001 polygons, and the limit is 50,000"),
        ("GAP", lambda: boxes(21), 1000, "21,000 completions.* Lower SAMPLES to 952"),
    ],
)
def test_too_large_an_input_to_inpainting(processing, tmp_path, name, shape, samples, cause):
    parameters = layers(tmp_path) | {name: memory_layer(shape()), "SAMPLES": samples}
    with pytest.raises(QgsProcessingException, match=cause):
        processing.run(INPAINT, parameters | {"OUTPUT": "memory:"})


def test_qgis_process_refuses_under_a_cap_on_memory_and_time(tmp_path):
    """Without the limit, these lines would be cut into 34 million pieces of 48 bytes."""
    parameters = layers(tmp_path, ridges=()) | {"OUTPUT": str(tmp_path / "out.gpkg")}
    table = tmp_path / "zigzag.csv"
    table.write_text("WKT\n" + f'"{shapely.linestrings(zigzag(1000)).wkt}"\n' * 200)
    table.with_suffix(".prj").write_text(memory_layer(shapely.Point()).crs().toWkt())
    capped = 'ulimit -d 1500000 -t 20; OPENBLAS_NUM_THREADS=1 exec qgis_process run "$0" -'
    process = subprocess.run(
        ["bash", "-c", capped, INPAINT],
        input=json.dumps({"inputs": parameters | {"RIDGES": str(table)}}),
        capture_output=True,
        text=True,
        check=False,
    )
    assert process.returncode == 1
    assert "the limit is 5,000,000" in process.stderr
    assert not (tmp_path / "out.gpkg").exists()


class Trap:
    """Unpickling this makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def model_bytes(tensors=None, **changes):
    shape = {"name": "denoising-unet", "size": 512, "widths": [512] * 5, "blocks": 4}
    metadata = {"format": "plate-tools-model", "format_version": "2", "threshold": "0.5"}
    metadata |= {"training": "{}", "architecture": json.dumps(shape | changes.pop("shape", {}))}
    header = json.dumps({"__metadata__": metadata | changes} | (tensors or {})).encode()
    return len(header).to_bytes(8, "little") + header


def test_model_files_are_refused_before_anything_is_allocated(tmp_path):
    vast = {"position": {"dtype": "F16", "shape": [2**20] * 2, "data_offsets": [0, 2**41]}}
    cases = [
        (model_bytes(), 0, "does not contain tensor"),
        (model_bytes(shape={"widths": [2**40]}), 0, "width is 1099511627776"),
        (model_bytes(shape={"widths": [32] * 10**5}), 0, "100000 levels"),
        (model_bytes(shape={"name": "os.system"}), 0, "'os.system' is unknown"),
        (model_bytes(shape={"name": "x" * 10**6}), 0, "its architecture"),
        (model_bytes(architecture="[1]"), 0, "damaged"),
        (model_bytes(training="[]"), 0, "record of training"),
        (model_bytes(training="[" * 10**6), 0, "recursion"),
        (model_bytes(vast), 0, "damaged"),
        (model_bytes(), 10**9, "size of 1,000 MB, and the limit is 500"),
        ((9 * 10**7).to_bytes(8, "little"), 10**8, "header of 90 MB, and the limit is 8"),
        (b"\xff" * 16, 0, "whole safetensors header"),
        (b"", 0, "damaged"),
        (pickle.dumps(Trap(tmp_path / "ran")), 0, "whole safetensors header"),
    ]
    paths = [tmp_path / f"{index}.safetensors" for index in range(len(cases))]
    for path, (content, size, _) in zip(paths, cases, strict=True):
        with path.open("wb") as file:
            file.write(content)
            file.truncate(size or len(content))
    command = [sys.executable, "-c", READ_UNDER_A_CAP, *paths]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
    for line, (_, _, cause) in zip(process.stdout.splitlines(), cases, strict=True):
        assert cause in json.loads(line)
        assert len(line) < 700
    assert not (tmp_path / "ran").exists()
