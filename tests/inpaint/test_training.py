"""Preparing data."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH
from plate_tools.core.inpaint.model_file import BUNDLED
from plate_tools.core.sphere import angle_between, to_vectors
from plate_tools.core.training.snapshots import read_snapshots, write_snapshots
from plate_tools.core.training.sources.voronoi import voronoi_world


def toy(seed, split="train"):
    return replace(voronoi_world(np.random.default_rng(seed)), age=seed, split=split)


def plate_tools(*arguments):
    command = [sys.executable, "-m", "plate_tools.core", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_prepared_data_keeps_its_splits_apart(tmp_path):
    path, held_out = tmp_path / "data.safetensors", toy(1, "validation")
    write_snapshots(path, [toy(0), held_out, toy(2)])
    assert [snapshot.age for snapshot in read_snapshots(path, "train")] == [0, 2]
    (found,) = read_snapshots(path, "validation")
    assert found.boundaries.arcs == pytest.approx(held_out.boundaries.arcs, abs=1e-6)
    assert (found.boundaries.kinds == held_out.boundaries.kinds).all()
    with pytest.raises(InputError, match="no 'test' snapshots"):
        read_snapshots(path, "test")


def test_a_gplates_model_is_prepared(published, tmp_path):
    manifest, data = tmp_path / "models.toml", tmp_path / "data.safetensors"
    manifest.write_text(
        '[[model]]\nsource = "Seton"\ntopologies = ["*_PP_*"]\nrotations = ["*.rot"]\n'
        "test = [[0, 10, 10]]"
    )
    plate_tools(
        "prepare", manifest, "--root", published / "reconstructions/seton2012", "--output", data
    )
    today, _ = read_snapshots(data, "test")
    for place, kind in {(-45, 23): RIDGE, (-71.5, -23): TRENCH}.items():  # Mid-Atlantic, Chile
        distances = angle_between(today.boundaries.arcs[:, 0], to_vectors(*place))
        assert np.degrees(distances.min()) < 1.5
        assert today.boundaries.kinds[distances.argmin()] == kind


def test_a_manifest_without_its_files_is_refused(tmp_path):
    manifest = BUNDLED.with_name("generator-data.toml")
    process = plate_tools("prepare", manifest, "--root", tmp_path, "--output", tmp_path / "d")
    assert process.returncode == 1
    assert f"no file matches {tmp_path}" in process.stderr
