"""Runs that are killed, and runs on several ranks, in real processes."""

import os
import subprocess
import sys

import pytest
from training_runs import (
    MEAN,
    assert_identical,
    curves,
    expected_mean,
    free_port,
    in_processes,
    loopback,
    tiny,
)

from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.training.plan import Routine
from plate_tools.core.training.recipe import RECIPES

ROUTINE = Routine(workers=0, checkpoint_every=2, validate_every=0)


# The files are written in this order: model and checkpoint of step 2, both of step 4, last model.
@pytest.mark.parametrize(
    ("recipe", "ranks", "killed_at", "changes"),
    [
        ("denoising", 1, 4, {}),
        ("paper", 1, 3, {}),
        ("plausibility", 1, 5, {}),
        ("denoising", 2, 5, {"reuse": 2}),
        ("paper", 2, 4, {}),
    ],
)
def test_a_killed_run_resumes_to_the_same_bits(tmp_path, recipe, ranks, killed_at, changes):
    plan, path = tiny(recipe, batch=4, **changes), tmp_path / "killed.safetensors"
    whole = in_processes(plan, ROUTINE, tmp_path / "whole.safetensors", ranks)
    in_processes(plan, ROUTINE, path, ranks, killed_at)
    assert path.with_name(path.name + ".checkpoint").exists()
    assert_identical(in_processes(plan, ROUTINE, path, ranks), whole)
    assert {file.name for file in tmp_path.glob("killed*")} == {path.name, path.name + ".logs"}
    resumed, unbroken = curves(path), curves(tmp_path / "whole.safetensors")
    for tag in (tag for tag in unbroken.Tags()["scalars"] if tag.startswith("train/")):
        points = [[(x.step, x.value) for x in run.Scalars(tag)] for run in (resumed, unbroken)]
        assert points[0] == points[1]
    assert [point.step for point in resumed.Scalars("speed/waiting_for_batches")] == [2, 4, 6]


def test_ranks_take_different_windows_and_average_their_gradients(tmp_path, monkeypatch):
    monkeypatch.setitem(RECIPES, "mean", MEAN["mean"])
    results = in_processes(tiny("mean", batch=6), ROUTINE, tmp_path / "m", ranks=3)
    found = [float(networks[0]["weight"]) for networks in results]
    assert found == pytest.approx([expected_mean(6, ranks=3, batch=6)] * 3)


def test_torchrun_trains_on_two_ranks(tmp_path):
    launcher = f"--nproc-per-node 2 --master-addr 127.0.0.1 --master-port {free_port()}"
    command = "train --recipe paper --data voronoi --steps 2 --batch 4 --size 32 --device cpu"
    command += " --validate-every 0"
    words = f"-m torch.distributed.run {launcher} -m plate_tools.core {command} --output m"
    process = subprocess.run(
        [sys.executable, *words.split()],
        cwd=tmp_path,
        env=os.environ | loopback(),
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert process.returncode == 0, process.stderr
    assert (process.stderr.count("ranks 2"), process.stderr.count("step 2/2")) == (1, 1)
    assert read_model(tmp_path / "m").training["batch"] == 4
