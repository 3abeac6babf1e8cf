"""Preparing, training and evaluating, at a tiny size."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from boundary_files import layers

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.architecture import Architecture
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.model_file import BUNDLED
from plate_tools.core.inpaint.window import Window
from plate_tools.core.sphere import angle_between, to_vectors
from plate_tools.core.training import loop
from plate_tools.core.training.cases import Case, straight_links
from plate_tools.core.training.examples import Examples
from plate_tools.core.training.measures import emd, f1
from plate_tools.core.training.snapshots import Snapshot, read_snapshots, write_snapshots
from plate_tools.core.training.sources.voronoi import boundary_kind, voronoi_plates

CPU = torch.device("cpu")
TINY = Architecture(size=32, widths=(32,))


def toy(seed, split="train"):
    return Snapshot(
        "toy", seed, split, Boundaries.from_lines(voronoi_plates(np.random.default_rng(seed)))
    )


def plate_tools(*arguments):
    command = [sys.executable, "-m", "plate_tools.core", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_short_run_learns_to_denoise_an_unseen_world(tmp_path):
    plan = loop.Plan(steps=250, batch=8, architecture=TINY)
    model = loop.train([toy(0), toy(1)], plan, tmp_path / "m.safetensors", CPU)
    rng = np.random.default_rng(0)
    known, facts, target = map(
        torch.from_numpy, Examples([toy(9).boundaries], TINY, rng, 30).batch(rng, 30)
    )
    noisy = target + 0.5 * torch.from_numpy(rng.standard_normal(target.shape, np.float32))
    error = model.generator(known, facts, noisy, torch.full((30,), 0.5)) - target
    assert error.square().mean() < 0.5 * target.square().mean()


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    plan, data = loop.Plan(steps=6, batch=2, architecture=TINY), [toy(0)]
    whole = loop.train(data, plan, tmp_path / "whole.safetensors", CPU)
    path = tmp_path / "broken.safetensors"
    with monkeypatch.context() as patch:
        patch.setattr(loop._log, "info", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            loop.train(data, plan, path, CPU, checkpoint_every=3)
    with pytest.raises(InputError, match="other settings or data"):
        loop.train([toy(1)], plan, path, CPU)
    resumed = loop.train(data, plan, path, CPU)
    torch.testing.assert_close(resumed.generator.state_dict(), whole.generator.state_dict())
    assert sorted(file.name for file in tmp_path.iterdir()) == [path.name, "whole.safetensors"]


def test_a_model_from_the_command_line_is_evaluated_and_used(processing, tmp_path):
    data, model = tmp_path / "data.safetensors", tmp_path / "m.safetensors"
    write_snapshots(data, [toy(0), toy(1, "validation")])
    trained = plate_tools("train", "--data", data, "--output", model, "--steps", 2, "--widths", 32)
    assert "step 2/2" in trained.stderr
    assert (
        "| F1, straight links | 0."
        in plate_tools("evaluate", "--data", data, "--model", model, "--cases", 2).stdout
    )
    parameters = layers(tmp_path) | {"MODEL": str(model), "OUTPUT": "memory:"}
    barely_trained = processing.run("platetools:inpaintboundaries", parameters)["OUTPUT"]
    assert barely_trained.fields().names() == ["kind", "gap", "length_km", "support"]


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


def test_plates_that_part_meet_or_slide():
    east = np.array([0.0, 1, 0])
    motions = [east, -east, np.array([0, 0.1, 1])]
    assert [boundary_kind(motion, east) for motion in motions] == [RIDGE, TRENCH, OTHER]


def test_measures_of_empty_and_shifted_sets():
    line, nothing = np.column_stack([np.arange(10.0), np.zeros(10)]), np.empty((0, 2))
    assert (f1(line, line), emd(line, line)) == (1, 0)
    assert (f1(line, nothing), emd(line, nothing), emd(nothing, nothing)) == (0, 1, 0)
    shifted = np.add(line, (0, 5))
    assert (f1(line, shifted), emd(line, shifted)) == (0, pytest.approx(5 / (48 * 2**0.5)))


def test_straight_links_join_the_nearest_ends_and_lead_the_odd_one_to_the_centre():
    square = Window.about(to_vectors(0, 0), 0.02, 48)
    stubs = np.array([[(-3, 9), (3, 9)], [(9, -3), (9, 3)], [(51, 40), (45, 40)]], float)
    world = Boundaries.from_lines(Line(RIDGE, square.unproject(stub)) for stub in stubs)
    pair, odd = (square.project(x.points[[0, -1]]) for x in straight_links(Case(world, square, [])))
    assert np.sort(pair, axis=0) == pytest.approx(np.array([[0, 0], [9, 9]]), abs=0.05)
    assert odd == pytest.approx(np.array([[48, 40], [24, 24]]), abs=0.05)
