"""What must hold for every table, from its cells to the rows and files that are written."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from known_paths import THREE, path

from plate_tools.core.errors import InputError
from plate_tools.core.pep import features
from plate_tools.core.pep.analysis import analyse
from plate_tools.core.pep.rot_file import rotation_file
from plate_tools.core.pep.settings import Method, Settings
from plate_tools.core.pep.table import Table
from plate_tools.core.pep.table_paths import read_paths
from plate_tools.core.sphere import to_lonlat

every_method = pytest.mark.parametrize("method", Method)
seeds = st.integers(0, 10**6)
NAMES = ["age", "plon", "plat", "a95", "age_error"]
AGES = [0, 5, 10, 10, 15, 20, 25, 30, 30, 35, 40, 45]
NO_NUMBER = [np.nan, np.inf, -np.inf, None, "", "NaN", "inf", "1e999", "9" * 400]


def clean_rows(seed):
    poles = path(THREE[:2], noise=0.7, ages=AGES, seed=seed)
    sizes = np.random.default_rng(seed).uniform(1, 3, (len(AGES), 2))
    return np.column_stack([AGES, *to_lonlat(poles.vectors), sizes])


def analysed(rows, method):
    table = Table(NAMES, rows, range(len(rows)))
    return analyse(read_paths(table), Settings(method, bootstrap=20))


def assert_same_stages(found, expected):
    ours, theirs = (analysis.fits[0][1].history for analysis in (found, expected))
    assert ours.ages == pytest.approx(theirs.ages, abs=1e-4)
    assert ours.velocities == pytest.approx(theirs.velocities, abs=1e-6)


@every_method
@settings(max_examples=3)
@given(seeds)
def test_order_polarity_longitudes_and_rows_without_numbers_do_not_matter(method, seed):
    rng, rows = np.random.default_rng(seed), clean_rows(seed)
    flipped = rng.random(len(rows)) < rng.random()
    rows[flipped, 1:3] = rows[flipped, 1:3] * [1, -1] + [180, 0]
    rows[:, 1] += 360 * rng.integers(-1, 2, len(rows))
    spoiled = rows[: len(NO_NUMBER)].tolist()
    for k, cell in enumerate(NO_NUMBER):
        spoiled[k][k % 3] = cell
    found = analysed(rng.permutation(np.array(rows.tolist() + spoiled, object)).tolist(), method)
    assert_same_stages(found, analysed(clean_rows(seed).tolist(), method))
    assert sum(int(warning.split()[1]) for warning in found.read.warnings) == len(spoiled)


awkward_rows = st.tuples(
    st.sampled_from([0, 0, 1e-9, 1e-6, 2e-6, 1, 10, 10.5, 40, 4600]),
    st.sampled_from([0, 1e-7, 1, 90, 180]),
    st.sampled_from([90, 89, 60, 0, -90]),
    st.sampled_from([np.nan, 0, 1e-300, 3, 180, 1e300, np.inf]),
    st.sampled_from([np.nan, 0, 2, 1e300, np.inf]),
)


@pytest.mark.filterwarnings("error")
@every_method
@settings(max_examples=20)
@given(st.lists(awkward_rows, min_size=3, max_size=9))
@example([(0, 0, 60, 3, 1e300), (1, 1, 60, 3, 0), (10, 90, 60, 3, np.inf)])
@example([(0, 0, 90, 0, 0), (10, 0, 60, 0, 0), (40, 0, 0, 0, 0), (4600, 90, 0, 0, 0)])
def test_awkward_tables_give_finite_outputs_or_a_message(method, rows):
    ages = [row[0] for row in rows]
    try:
        found = analysed(rows, method)
    except InputError as error:
        found = str(error)
    if isinstance(found, str):
        assert ("more than one age" if np.ptp(ages) <= 1e-9 else "round the globe") in found
        return
    stages = found.fits[0][1].stages
    if max(stage.angle for stage in stages) > len(rows) * np.pi:
        assert "no pole shows the way" in found.fits[0][1].warnings[-1]
    assert (stages[0].age_young, stages[-1].age_old) == (min(ages), max(ages))
    for shape, values in (*features.arcs(found), *features.regions(found)):
        assert shape.is_valid
        assert np.isfinite(values[1:-1]).all()
    rotations = np.loadtxt(rotation_file(found, [101]).splitlines(), comments="!")
    assert np.isfinite(rotations).all()
    assert np.diff(rotations[:, 1]).min() > 0


@every_method
def test_identical_poles_stand_still_and_a_single_age_is_refused(method):
    (stage,) = analysed([[age, 30, 70, 2, 1] for age in AGES], method).fits[0][1].stages
    assert (stage.rate, stage.rms) == pytest.approx((0, 0), abs=1e-9)
    assert stage.resolved is False
    with pytest.raises(InputError, match="All 12 poles are 7 Ma old"):
        analysed([[7, *row[1:]] for row in clean_rows(0)], method)


def test_any_name_stays_inside_the_comments_of_a_rotation_file():
    found = analysed(clean_rows(0).tolist(), Method.GREAT_CIRCLES)
    ((table_path, fit),) = found.fits
    plain = [line.partition("!")[0] for line in rotation_file(found, [101]).splitlines()]

    @given(st.text(st.sampled_from("\n\r\x0b\x85\u2028\0!@#1 ") | st.characters()))
    def check(name):
        named = replace(found, fits=[(replace(table_path, group=name), fit)])
        text = rotation_file(named, [101]).encode().decode()
        assert [line.partition("!")[0] for line in text.splitlines()] == plain

    check()
