"""The bundled discriminator on worlds that it has not seen, and the recipe that makes it."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
import torch
from inpaint_accuracy import read_pb2002
from plausibility_auc import auc, score_cases

from plate_tools.core.errors import ModelFileError
from plate_tools.core.inpaint import discriminator
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.discriminator import bundled_scorer, read_scorer
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.plausibility import ScoringCanvas, Surroundings
from plate_tools.core.inpaint.results import Settings
from plate_tools.core.inpaint.scoring import score_filling
from plate_tools.core.inpaint.setting import Setting
from plate_tools.core.sphere import to_vectors
from plate_tools.core.training.loop import train
from plate_tools.core.training.plan import Plan, Routine
from plate_tools.core.training.sources.earthlike import earthlike_world


def assert_tells_real_from_false(worlds):
    rows = [scores for _, scores in score_cases(bundled_scorer(), worlds, 20, (4000, 12_000))]
    for false in ("shifted 1000 km", "swapped", "Voronoi"):
        assert auc(rows, false) >= 0.9
    for style in ("few vertices", "smoothed", "shaky"):
        assert np.median([row[f"real, {style}"] for row in rows]) > 0.6


@pytest.mark.statistics
def test_on_new_synthetic_worlds():
    rng = np.random.default_rng(20_250)
    assert_tells_real_from_false([earthlike_world(rng).boundaries for _ in range(4)])


def test_on_the_real_earth(published):
    assert_tells_real_from_false([read_pb2002(published)])


def test_the_course_of_lines_counts_and_their_vertices_do_not():
    # With other boundaries mapped, a trench may not end inside a plate.
    far = Line(OTHER, to_vectors([100, 100], [-40, 40]))
    known = Boundaries.from_lines([Line(RIDGE, to_vectors([1, 1], [-40, 40])), far])
    gaps = find_gaps([shapely.box(-12, -12, 12, 12)])
    scene = Setting(known, gaps[0], gaps, ScoringCanvas()).as_drawn()
    few = scene.window.project(to_vectors([1, 4, 1], [-12, 2, 12]))
    dense = shapely.get_coordinates(shapely.LineString(few).segmentize(0.08))
    drawings = [[few], [dense], [few[::-1]], [dense[:90], dense[89:]]]
    completions = [[Line(RIDGE, x) for x in parts] for parts in drawings]
    stray = [*completions[0], Line(TRENCH, scene.window.project(to_vectors([-9, -3], [-6, 7])))]
    *scores, with_stray, empty = bundled_scorer().score(
        Surroundings.of(scene), [*completions, stray, []]
    )
    assert scores == pytest.approx([scores[0]] * 4, abs=1e-5)
    assert max(empty, with_stray) < 0.2 < 0.6 < scores[0]


def test_a_completion_answers_for_the_entries_that_the_generator_was_told_of():
    ridge, far = (Line(k, to_vectors(x, [-40, 40])) for k, x in ((RIDGE, 1), (OTHER, 100)))
    stub = Line(TRENCH, to_vectors([40, 12], 0))
    plain, with_stub = (Boundaries.from_lines([ridge, far, *more]) for more in ([], [stub]))
    (gap,) = gaps = find_gaps([shapely.box(-12, -12, 12, 12)])
    (filling,) = fill_gaps(plain, gaps, read_model(), Settings(1))
    told = replace(filling, entering=[*filling.entering, Line(TRENCH, stub.points[[1, 1]])])
    free, bound = (
        score_filling(with_stub, gap, gaps, x, bundled_scorer()) for x in (filling, told)
    )
    assert bound.recommended < 0.1 < 0.3 < free.recommended


def test_the_bundled_file_is_small_and_saw_no_test_data():
    assert discriminator.BUNDLED.stat().st_size < 1.5e6
    ages = [age for source in bundled_scorer().training["data"] for age in source["ages_ma"]]
    assert min(ages) >= 60
    assert not any(750 <= age <= 810 for age in ages)


def test_the_recipe_writes_a_discriminator_that_can_be_trained_on(tmp_path):
    def run(name, **changes):
        plan = Plan(["voronoi"], "plausibility", steps=2, batch=4, **changes)
        train(plan, tmp_path / name, torch.device("cpu"), Routine(workers=0, validate_every=0))
        return read_scorer(tmp_path / name)

    first = run("a", options={"widths": (4, 8)})
    second = run("b", start=tmp_path / "a")
    assert second.network.widths == (4, 8)
    assert second.training["started_from"] == first.training
    assert not torch.equal(first.network.stem.weight, second.network.stem.weight)


def test_a_huge_discriminator_is_refused(tmp_path):
    discriminator.FORMAT.write(tmp_path / "a", {}, {"widths": [10**6], "training": {}})
    with pytest.raises(ModelFileError, match="its widths are"):
        read_scorer(tmp_path / "a")
