"""The training loop, in this process."""

import logging
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from training_runs import (
    CPU,
    MEAN,
    MEAN_FILE,
    MeanRecipe,
    NumberSource,
    assert_identical,
    curves,
    expected_mean,
    tiny,
    weights,
)

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.tensor_file import read_header
from plate_tools.core.training.feed import default_workers
from plate_tools.core.training.loop import train
from plate_tools.core.training.plan import Routine
from plate_tools.core.training.previews import raster_f1
from plate_tools.core.training.ranks import Ranks
from plate_tools.core.training.recipe import RECIPES
from plate_tools.core.training.snapshots import write_snapshots
from plate_tools.core.training.sources.voronoi import voronoi_world

QUICK = Routine(workers=0, checkpoint_every=2, validate_every=0)


@pytest.fixture(autouse=True)
def _mean_recipe(monkeypatch, caplog):
    monkeypatch.setitem(RECIPES, "mean", MEAN["mean"])
    caplog.set_level(logging.INFO)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "m.safetensors"


def prepared(path, *splits, seed=0):
    rng = np.random.default_rng(seed)
    write_snapshots(path, [replace(voronoi_world(rng), split=split) for split in splits])
    return str(path)


def stored_weight(path):
    with MEAN_FILE.read(path) as (_, file):
        return file.get_tensor("weight").item()


def interrupt(plan, path, monkeypatch, at=4):
    batch = NumberSource.batch

    def until_interrupted(self, rng, count, step):
        if step == at:
            raise KeyboardInterrupt
        return batch(self, rng, count, step)

    with monkeypatch.context() as patch:
        patch.setattr(NumberSource, "batch", until_interrupted)
        with pytest.raises(KeyboardInterrupt) as interruption:
            train(plan, path, CPU, QUICK)
    return str(interruption.value)


@pytest.mark.statistics
def test_a_short_run_learns_what_holds_on_unseen_worlds(path):
    train(tiny(steps=200, batch=8), path, CPU, Routine(0, validate_every=100))
    shown = curves(path)
    halfway, last = shown.Scalars("validation/loss")
    untrained = path.with_name("untrained")
    train(tiny(steps=1), untrained, CPU)
    (first,) = curves(untrained).Scalars("validation/loss")
    assert last.value < halfway.value < 0.8 * first.value
    assert shown.Scalars("validation/raster_F1")[-1].value > 0.2
    assert [picture.step for picture in shown.Images("validation/samples")] == [100, 200]
    assert [point.step for point in shown.Scalars("train/loss")] == list(range(10, 201, 10))


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "float16"])
def test_every_precision_takes_the_steps_of_plain_descent(path, precision):
    train(tiny("mean"), path, CPU, replace(QUICK, precision=precision))
    assert stored_weight(path) == pytest.approx(expected_mean(6))


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_only_the_seed_changes_the_result(tmp_path):
    plan = tiny("paper", steps=3)
    plain = weights(train(plan, tmp_path / "a", CPU, QUICK))
    busy = Routine(workers=2, checkpoint_every=1, validate_every=2)
    assert_identical(weights(train(plan, tmp_path / "b", CPU, busy)), plain)
    other = weights(train(replace(plan, seed=1), tmp_path / "c", CPU, QUICK))
    assert not torch.equal(other[0]["down.0.weight"], plain[0]["down.0.weight"])


@pytest.mark.parametrize("data", ["voronoi", "earthlike"])
def test_a_generator_reads_continents_only_if_its_data_had_some(path, data):
    train(tiny(data=[data], steps=3, batch=8), path, CPU, QUICK)
    assert read_model(path).generator.reads_continents == (data == "earthlike")


def test_a_slow_source_shows_as_time_spent_waiting(path, monkeypatch, caplog):
    clock, batch = [0.0], NumberSource.batch

    def taking(seconds, function):
        return lambda *given: (clock.append(clock[-1] + seconds), function(*given))[1]

    monkeypatch.setattr("time.monotonic", lambda: clock[-1])
    monkeypatch.setattr(NumberSource, "batch", taking(3, batch))
    monkeypatch.setattr(MeanRecipe, "_loss", taking(1, MeanRecipe._loss))
    train(tiny("mean"), path, CPU, QUICK)
    assert caplog.text.count("0.5 windows/s, 75% of the time waiting for batches") == 3
    assert [x.value for x in curves(path).Scalars("speed/waiting_for_batches")] == [0.75] * 3


@pytest.mark.parametrize(
    ("device", "cores", "local", "workers"),
    [("cpu", 2, 1, 0), ("cpu", 32, 1, 4), ("cuda", 4, 1, 3), ("cuda", 64, 4, 8), ("cuda", 2, 4, 0)],
)
def test_workers_get_the_spare_cores(monkeypatch, device, cores, local, workers):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(cores), raising=False)
    assert default_workers(Ranks(torch.device(device), local=local)) == workers


def test_a_batch_must_be_shared_equally():
    with pytest.raises(InputError, match="batch of 5 cannot be shared equally by 2"):
        Ranks(CPU, count=2).share_of(5)


def test_validation_windows_are_the_same_at_every_step_and_seed(tmp_path):
    firsts = []
    for seed in (0, 1):
        train(tiny("mean", seed=seed), tmp_path / str(seed), CPU, Routine(0, validate_every=4))
        points = curves(tmp_path / str(seed)).Scalars("validation/first_number")
        assert [point.step for point in points] == [4, 6]
        firsts += [point.value for point in points]
    assert len(set(firsts)) == 1


def test_a_file_without_a_validation_split_trains_and_says_so(path, caplog):
    data = prepared(path.with_name("data"), "train")
    train(tiny("mean", data=[data]), path, CPU)
    assert caplog.text.count(f"{data} has no validation split") == 1
    assert "validation at" not in caplog.text
    assert read_header(path)["training"]["steps"] == 6


def test_raster_f1_counts_lines_of_the_right_kind_nearby_in_the_gap():
    truth, gap = np.zeros((1, 3, 20, 20), bool), np.ones((1, 20, 20), bool)
    truth[0, 0, 5] = True
    near, far, other_kind = (np.roll(truth, *move) for move in [(3, 2), (4, 2), (1, 1)])
    assert [raster_f1(x[None], truth, gap) for x in (near, far, other_kind)] == [1, 0, 0]
    stray = truth | np.roll(truth, 10, 2)
    assert raster_f1(stray[None], truth, gap) == pytest.approx(2 / 3)
    gap[0, 12:] = False
    assert raster_f1(stray[None], truth, gap) == 1


def test_a_loss_that_is_not_finite_keeps_the_last_good_files(path):
    with pytest.raises(InputError, match=r"at step 4: the loss is nan\. .* those of step 2"):
        train(tiny("mean", options={"spoilt": 4}), path, CPU, QUICK)
    assert stored_weight(path) == pytest.approx(expected_mean(2))
    assert torch.load(f"{path}.checkpoint")["step"] == 2


def test_weights_that_are_not_finite_are_not_written(path):
    with pytest.raises(InputError, match="at step 1: the weights are not all finite"):
        train(tiny("mean", steps=1, options={"rate": np.inf}), path, CPU, QUICK)
    assert not path.exists()


@pytest.mark.parametrize("method", ["__init__", "_loss"])
def test_a_full_gpu_is_named_whether_the_network_or_a_batch_fills_it(path, monkeypatch, method):
    def fill(*_):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(MeanRecipe, method, fill)
    with pytest.raises(InputError, match=r"too little free memory.* lower --batch"):
        train(tiny("mean"), path, CPU, QUICK)
    assert not path.exists()


def test_an_interruption_says_how_to_go_on(path, monkeypatch, caplog):
    plan = tiny("mean")
    assert interrupt(plan, path, monkeypatch, at=2) == "Interrupted. There was no checkpoint yet."
    assert interrupt(plan, path, monkeypatch).endswith("Repeat the command to go on from step 2.")
    train(plan, path, CPU, Routine(0, checkpoint_every=5, precision="float16"))
    assert "Resuming after step 2" in caplog.text
    assert stored_weight(path) == pytest.approx(expected_mean(6))


def test_a_checkpoint_knows_its_settings_and_the_contents_of_its_data(path, monkeypatch):
    data = prepared(path.with_name("data"), "train")
    plan = tiny("mean", data=[data])
    interrupt(plan, path, monkeypatch)
    with pytest.raises(InputError, match=r"other settings or data \(steps 6, not 9\)"):
        train(replace(plan, steps=9), path, CPU, QUICK)
    moved = shutil.copy(data, path.with_name("moved"))
    prepared(path.with_name("data"), "train", seed=1)
    with pytest.raises(InputError, match=r"other settings or data \(data "):
        train(plan, path, CPU, QUICK)
    train(replace(plan, data=[str(moved)]), path, CPU, QUICK)
    assert stored_weight(path) == pytest.approx(expected_mean(6))


@pytest.mark.parametrize("damage", [lambda x: x[:-40], lambda x: x.replace(b"mean", b"moan")])
def test_a_damaged_checkpoint_is_refused(path, monkeypatch, damage):
    interrupt(tiny("mean"), path, monkeypatch)
    checkpoint = path.with_name(path.name + ".checkpoint")
    checkpoint.write_bytes(damage(checkpoint.read_bytes()))
    with pytest.raises(InputError, match="checkpoint is damaged"):
        train(tiny("mean"), path, CPU, QUICK)


def test_a_finished_run_is_not_repeated_and_no_model_is_lost(path, caplog):
    train(tiny("mean"), path, CPU, QUICK)
    first = path.read_bytes(), path.stat().st_mtime_ns
    train(tiny("mean"), path, CPU, QUICK)
    assert "holds this run already" in caplog.text
    assert (path.read_bytes(), path.stat().st_mtime_ns) == first
    for steps in (3, 5):
        train(tiny("mean", steps=steps), path, CPU, QUICK)
    models = [path.with_name(f"m{number}.safetensors") for number in (".1", ".2", "")]
    assert list(map(stored_weight, models)) == pytest.approx(list(map(expected_mean, (6, 3, 5))))
    assert len(list(path.with_name(path.name + ".logs").iterdir())) == 3


def test_a_checkpoint_of_an_earlier_release_is_refused_and_kept(path, monkeypatch):
    interrupt(tiny("mean"), path, monkeypatch, at=3)
    stored = torch.load(checkpoint := path.with_name(path.name + ".checkpoint"))
    del stored["version"]
    torch.save(stored, checkpoint)
    with pytest.raises(InputError, match=f"trains differently.*--start-from .*{path.name} and"):
        train(tiny("mean"), path, CPU, QUICK)
    assert torch.load(checkpoint)["step"] == 2


def test_a_run_whose_checkpoint_is_lost_keeps_its_further_trained_model(path, monkeypatch):
    interrupt(tiny("mean"), path, monkeypatch, at=6)
    path.with_name(path.name + ".checkpoint").unlink()
    interrupt(tiny("mean"), path, monkeypatch, at=3)
    assert stored_weight(path.with_name("m.1.safetensors")) == pytest.approx(expected_mean(4))


def test_an_output_that_would_destroy_something_is_refused_before_training(tmp_path):
    data, other = (prepared(tmp_path / name, "train") for name in ("data", "other"))
    (tmp_path / "link").symlink_to(data)
    (tmp_path / "notes").write_text("notes")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for output, message in {
        data: "would replace its own input",
        "link": "would replace its own input",
        other: "is not a model file",
        "notes": "is not a model file",
        ".": "is not a model file",
        "absent/m": "cannot be written",
        "notes/m": "cannot be written",
    }.items():
        with pytest.raises(InputError, match=message):
            train(tiny("mean", data=[data]), tmp_path / output, CPU)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(("recipe", "other"), [("denoising", "paper"), ("paper", "denoising")])
def test_fine_tuning_starts_from_a_model_and_credits_it(path, recipe, other):
    start = path.with_name("start")
    train(tiny(recipe, steps=2, seed=5), start, CPU, QUICK)
    plan = tiny(recipe, data=["circles"], steps=1, options={}, start=start)
    train(plan, path, CPU, QUICK)
    earlier, tuned = read_model(start), read_model(path)
    assert tuned.training["started_from"] == earlier.training
    assert tuned.generator.architecture == earlier.generator.architecture
    before, after = (
        torch.cat([weight.flatten() for weight in x.generator.parameters()])
        for x in (earlier, tuned)
    )
    assert 0 < (after - before).abs().max() < 0.003
    with pytest.raises(InputError, match="would replace its own input"):
        train(plan, start, CPU, QUICK)
    with pytest.raises(InputError, match="was not trained with"):
        train(replace(plan, recipe=other), path, CPU, QUICK)
    with pytest.raises(InputError, match="decides the architecture, so size cannot be set"):
        replace(plan, options={"size": 64})


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
@pytest.mark.parametrize("precision", ["auto", "float16"])
@pytest.mark.parametrize("recipe", ["denoising", "paper"])
def test_cuda_trains_a_model_that_the_cpu_reads(path, recipe, precision):
    plan = tiny(recipe, steps=200, batch=8)
    train(plan, path, torch.device("cuda"), Routine(precision=precision))
    tag = "train/loss" if recipe == "denoising" else "train/reconstruction_loss"
    first, *_, last = curves(path).Scalars(tag)
    assert last.value < first.value
    assert read_model(path).training["steps"] == 200
