"""``plate-tools evaluate`` and its experiments, at a tiny size."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.image import imread
from training_runs import curves

from plate_tools.core.cli import main
from plate_tools.core.inpaint.model_file import BUNDLED, read_model
from plate_tools.core.training.snapshots import write_snapshots
from plate_tools.core.training.sources.voronoi import voronoi_world

TINY = ["--steps", 2, "--batch", 2, "--size", 32, "--width", 2, "--cases", 2]


def evaluate(capsys, *arguments):
    """Return the printed table as lists of cells, without its heading."""
    main(["evaluate", *map(str, arguments)])
    return [line[2:-2].split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("experiments") / "new"


@pytest.fixture
def experiment(capsys, folder):
    def carry_out(name, *more):
        data = [] if name == "shapes" else ["--data", "voronoi"]
        rows = evaluate(capsys, "--experiment", name, "--output", folder, *data, *TINY, *more)
        assert rows[-1][-1] in (folder / f"{name}.md").read_text(encoding="utf-8")
        assert imread(folder / f"{name}.png").std() > 0.05
        return rows

    return carry_out


def test_the_bundled_model_beats_scatter_on_a_prepared_file(capsys, tmp_path):
    world = voronoi_world(np.random.default_rng(0))
    write_snapshots(tmp_path / "data", [replace(world, split="test")])
    rows = evaluate(capsys, "--data", tmp_path / "data", "--split", "test", "--cases", 3)
    means = {name: float(mean) for name, mean, _ in rows}
    assert means["F1, recommended"] > means["F1, random scatter"] + 0.1
    assert means["F1, fixed threshold"] > means["F1, random scatter"] + 0.1
    assert means["EMD, paper's protocol"] < means["EMD, fixed threshold"]


def test_an_endless_source_has_empty_gaps_too(capsys):
    rows = evaluate(capsys, "--data", "ellipses", "--cases", 1, "--side", 3000)
    assert "False boundaries, km in each of 1 empty gaps" in [row[0] for row in rows]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "--data is required without --experiment"),
        ("--experiment shapes", "--output is required"),
        ("--experiment ablation --output x", "--data is required with --experiment ablation"),
        ("--experiment shapes --output x --model m", "--model has no effect"),
        ("--data voronoi --steps 9", "--steps has no effect without --experiment"),
        ("--data voronoi --cases 1 --continents", "have no continents"),
    ],
)
def test_a_mistaken_command_is_refused(capsys, arguments, cause):
    with pytest.raises(SystemExit):
        evaluate(capsys, *arguments.split())
    assert cause in capsys.readouterr().err


@pytest.mark.statistics
def test_table_1_has_a_model_for_each_toy_and_reuses_them(experiment, folder):
    rows, model = experiment("shapes"), folder / "runs" / "circles.safetensors"
    assert rows[0] == ["EMD in the paper", "0.31", "0.23", "0.24"]
    assert read_model(model).training["data"][0]["source"] == "synthetic: circles"
    written = model.stat().st_mtime_ns
    assert experiment("shapes") == rows
    assert model.stat().st_mtime_ns == written


@pytest.mark.statistics
def test_each_row_of_table_2_is_trained_with_its_own_settings(experiment, folder):
    rows = experiment("ablation")
    models = folder.glob("runs/*.safetensors")
    trained = {path.stem: read_model(path).training["options"] for path in models}
    parts = {
        name: [options["discrete"], options["attention"], options["weighting"]]
        for name, options in trained.items()
    }
    assert len(rows) == 7
    assert parts["paper"] == parts["published-settings"] == [False, True, True]
    assert parts["no-attention"] == [False, False, True]
    assert parts["discrete-neither"] == [True, False, False]
    assert trained["published-settings"]["adversarial"] == 100


def test_the_discriminators_scores_are_those_of_the_run(experiment, folder):
    rows = experiment("discriminator")
    recorded = curves(folder / "runs" / "paper.safetensors").Scalars("validation/score_of_circles")
    assert [(row[0], row[4]) for row in rows] == [(str(x.step), f"{x.value:.2f}") for x in recorded]


def test_a_given_model_is_studied_in_place_of_the_papers(experiment):
    rows = experiment("variety", "--model", BUNDLED)
    means = {name: float(cell.split()[0]) for name, cell in rows}
    assert 0.3 < means["F1 between two samples"] < 1
    assert means["EMD of the best of 8 to the truth"] < means["EMD of a sample to the truth"]


@pytest.mark.statistics
def test_gaps_grow_from_3000_to_15000_km(experiment):
    rows = experiment("gap-size", "--cases", 1)
    assert (rows[0][0], rows[-1][0]) == ("3,000", "15,000")
    assert len({row[2] for row in rows}) == len(rows)


@pytest.mark.statistics
def test_both_recipes_are_scored_on_the_same_cases(experiment):
    rows = {name: cells for name, *cells in experiment("recipes", "--cases", 1)}
    assert len(set(rows["F1, straight links"])) == 1
    assert len(set(rows["Parameters"])) == 2
