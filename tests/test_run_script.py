"""The ``run`` script, the demo and its samples."""

import shutil
import subprocess
import sys
from pathlib import Path

from matplotlib.image import imread

ROOT = Path(__file__).parents[1]


def test_without_conda_it_says_what_to_install(tmp_path):
    for name in ("run", "environment.yml"):
        shutil.copy(ROOT / name, tmp_path)
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in ("bash", "cat", "dirname"):
        (tools / name).symlink_to(shutil.which(name))
    process = subprocess.run(
        [tmp_path / "run", "demo"], env={"PATH": tools}, capture_output=True, text=True, check=False
    )
    assert process.returncode == 1
    assert "micromamba, mamba or conda" in process.stderr
    assert "Miniforge" in process.stderr


def test_the_demo_writes_results_and_pictures(tmp_path):
    folder = tmp_path / "with space"
    said = subprocess.check_output([ROOT / "run", "demo", folder], text=True)
    for name in ("inpaint.png", "pep.png"):
        assert str(folder / name) in said
        assert imread(folder / name).std() > 0.03
    assert '"kind": "ridge"' in (folder / "boundaries.geojson").read_text().replace('":"', '": "')


def test_the_samples_are_what_their_script_makes(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "make_samples.py", tmp_path], check=True)
    made, bundled = (
        {file.name: file.read_text() for file in folder.iterdir()}
        for folder in (tmp_path, ROOT / "resources" / "samples")
    )
    assert made == bundled
