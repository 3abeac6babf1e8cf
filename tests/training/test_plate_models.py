"""Preparing GPlates models, always in another process: pygplates and QGIS cannot share one."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from divergence_files import CELLS, write_raster
from round_trip import at_a_standstill, round_trip

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.sphere import angle_between, normalize, to_lonlat, to_vectors
from plate_tools.core.training.snapshots import read_snapshots
from plate_tools.core.world_grid import grid_points, read_grid

#: One degree in a million years, in mm/yr.
DEGREE = 111.195
MODEL = '[[model]]\nsource = "Three"\ntopologies = "northward.gpml"\nrotations = ["plates.rot"]\n'
AGES = "train = [[0, 20, 20]]\n"
REFUSED = {
    "Three has no ages": MODEL,
    "no plates at 150 Ma": MODEL + "test = [[50, 150, 100]]",
    "the ages [20, 0, 5] do not increase": MODEL + "test = [[20, 0, 5]]",
    "test = [0, 20, 5] in a [[model]] is not of the type list[list[float]]": MODEL
    + "test = [0, 20, 5]",
    "the key 'coastlines' is unknown": MODEL + AGES + 'coastlines = "land.gpml"',
    "'rotations' is missing": MODEL.partition("rotations")[0] + AGES,
    "no file matches": MODEL + AGES + 'continents = "*.shp"',
    "cannot read broken.txt": MODEL.replace("northward.gpml", "broken.txt") + AGES,
    "holds no rotations": MODEL.replace("plates.rot", "land.gpml") + AGES,
}
PREPARE_EACH = """
import contextlib, sys
from plate_tools.core.cli import main
for name in sys.argv[1:]:
    with open(f"{name}.log", "w") as log, contextlib.redirect_stderr(log):
        with contextlib.suppress(SystemExit):
            main(["prepare", f"{name}.toml", "--output", f"{name}.safetensors"])
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The model's folder, after each manifest in it has been prepared."""
    folder = tmp_path_factory.mktemp("model")
    subprocess.run(
        [sys.executable, Path(__file__).with_name("three_plates.py"), folder], check=True
    )
    write_raster(folder / "run.nc", *CELLS, driver="netCDF")
    (folder / "broken.txt").write_text("Notes")
    manifests = {
        "northward": MODEL + AGES + 'continents = "land.gpml"',
        "southward": MODEL.replace("northward", "southward") + AGES,
        "unrotated": MODEL.replace("plates.rot", "two-plates.rot") + AGES,
        "mixed": MODEL + AGES + '[[convection]]\nsource = "Run"\ngrids = "*.nc"\nsplit = "train"',
    } | {f"bad{number}": text for number, text in enumerate(REFUSED.values())}
    for name, text in manifests.items():
        (folder / f"{name}.toml").write_text(text)
    subprocess.run([sys.executable, "-c", PREPARE_EACH, *manifests], cwd=folder, check=True)
    return folder


def middles(snapshot):
    return normalize(snapshot.boundaries.arcs.sum(axis=1))


def left_of(snapshot, degrees):
    """A point to the left of each arc."""
    left = normalize(np.cross(*snapshot.boundaries.arcs.transpose(1, 0, 2)))
    return normalize(middles(snapshot) + np.radians(degrees) * left)


@pytest.mark.parametrize("heading", ["northward", "southward"])
def test_kinds_rates_and_polarity_whichever_way_lines_were_drawn(folder, heading):
    for snapshot in read_snapshots(folder / f"{heading}.safetensors", "train"):
        kinds, (lon, lat) = snapshot.boundaries.kinds, to_lonlat(middles(snapshot))
        for kind, place, speed in ((RIDGE, 0, 0.5), (TRENCH, 60, -0.75)):
            on = kinds == kind
            assert on.sum() in (80, 81)
            assert lon[on] == pytest.approx(place, abs=1e-4)
            expected = speed * DEGREE * np.cos(np.radians(lat[on]))
            assert snapshot.rates[on] == pytest.approx(expected, rel=1e-3)
        assert (to_lonlat(left_of(snapshot, 1))[0][kinds == TRENCH] > 60.9).all()
        # The outer edges have a plate on one side only.
        assert (np.isnan(snapshot.rates) == (kinds == OTHER)).all()


def test_a_plate_without_rotations_has_no_rate(folder):
    today, _ = read_snapshots(folder / "unrotated.safetensors", "train")
    assert (np.isfinite(today.rates) == (today.boundaries.kinds == RIDGE)).all()
    assert today.continents is None


def test_continents_move_with_their_plate_and_have_no_cracks(folder):
    lon, lat = to_lonlat(grid_points(360, 720))
    for snapshot in read_snapshots(folder / "northward.safetensors", "train"):
        moving = np.abs(lon - (30 - 0.5 * snapshot.age)) < 10
        expected = (np.abs(lat) < 10) & (moving | (np.abs(lon) > 170)) | (lat < -70)
        # Great circles between the corners bulge by a third of a cell.
        assert (snapshot.continents == expected)[np.abs(np.abs(lat) - 10.25) > 0.1].all()


def test_one_manifest_holds_a_plate_model_and_a_convection_run(folder):
    snapshots = read_snapshots(folder / "mixed.safetensors", "train")
    found = [(s.source, s.age, s.divergence is None) for s in snapshots]
    assert found == [("Three", 0, True), ("Three", 20, True), ("Run", 0, False)]


@pytest.mark.parametrize(("number", "cause"), list(enumerate(REFUSED)))
def test_a_bad_model_is_refused(folder, number, cause):
    assert cause in (folder / f"bad{number}.log").read_text()
    assert not (folder / f"bad{number}.safetensors").exists()


@pytest.fixture(scope="module")
def seton(published, tmp_path_factory):
    """The model of Seton et al. (2012), today and at 100 Ma."""
    folder = tmp_path_factory.mktemp("seton")
    (folder / "models.toml").write_text(
        '[[model]]\nsource = "Seton"\ntopologies = ["*_PP_*"]\nrotations = ["*.rot"]\n'
        'continents = ["*Continental*"]\ntest = [[0, 100, 100]]'
    )
    root = published / "reconstructions/seton2012"
    command = ["-m", "plate_tools.core", "prepare", "models.toml", "--root", root, "--output", "d"]
    subprocess.run([sys.executable, *command], cwd=folder, check=True)
    return read_snapshots(folder / "d", "test")


@pytest.mark.parametrize(
    ("place", "kind", "slowest", "fastest"),
    [((-45, 23), RIDGE, 19, 27), ((-113, -18), RIDGE, 130, 165), ((-71.5, -23), TRENCH, -95, -55)],
    ids=["Mid-Atlantic Ridge", "East Pacific Rise", "Chile Trench"],
)
def test_todays_rates(seton, place, kind, slowest, fastest):
    today = seton[0]
    near = angle_between(middles(today), to_vectors(*place)) < np.radians(3)
    assert set(today.boundaries.kinds[near]) == {kind}
    # The fastest arcs are those across the motion; the rest include transform steps.
    assert slowest < max(today.rates[near], key=abs) < fastest


def test_south_america_overrides_the_chile_trench(seton):
    today = seton[0]
    near = angle_between(middles(today), to_vectors(-71.5, -25)) < np.radians(5)
    assert read_grid(today.continents, left_of(today, 3)[near]) == pytest.approx(1)
    assert read_grid(today.continents, left_of(today, -3)[near]) == pytest.approx(0)


def test_targets_of_a_published_model_give_back_their_lines(seton, tmp_path):
    for worlds in (seton, at_a_standstill(seton)):
        assert round_trip(worlds, 30, tmp_path)[0] >= 0.95
