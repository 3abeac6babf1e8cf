"""The file of prepared data, manifests, and frozen synthetic worlds."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from divergence_files import prepare
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from plate_tools.core.errors import InputError, ModelFileError
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries
from plate_tools.core.sphere import to_vectors
from plate_tools.core.training.snapshots import SPLITS, Snapshot, read_snapshots, write_snapshots
from plate_tools.core.training.worlds import ENDLESS

STORED = Path(__file__).parents[1] / "inpaint/stored/data-2.safetensors"
ARCS = to_vectors([[0, 1], [1, 2], [179.5, -179.5]], [[0], [0], [60]])
LINES = Boundaries(ARCS, np.array([RIDGE, TRENCH, OTHER], np.uint8))
#: What the stored file holds.
WORLDS = [
    Snapshot(
        "Plates", 60.5, "train", LINES, np.array([22.5, -80, np.nan]), np.eye(8, 16, dtype=bool)
    ),
    Snapshot("Run", 7, "validation", LINES, divergence=np.arange(-4, 4).reshape(2, 4) / 4),
    Snapshot("Müller", 0, "test", Boundaries(ARCS[2:], LINES.kinds[2:])),
]


def assert_holds_the_worlds(path):
    for world in WORLDS:
        (found,) = read_snapshots(path, world.split)
        assert (found.source, found.age) == (world.source, world.age)
        assert found.boundaries.arcs == pytest.approx(world.boundaries.arcs, abs=1e-7)
        np.testing.assert_equal(found.boundaries.kinds, world.boundaries.kinds)
        for name in ("rates", "continents", "divergence"):
            np.testing.assert_equal(getattr(found, name), getattr(world, name))


def test_the_stored_file_of_version_2_opens_whole():
    assert_holds_the_worlds(STORED)


def test_what_is_written_is_read(tmp_path):
    write_snapshots(tmp_path / "d", WORLDS)
    assert_holds_the_worlds(tmp_path / "d")


def test_a_missing_split_is_named(tmp_path):
    write_snapshots(tmp_path / "d", WORLDS[:2])
    with pytest.raises(InputError, match="no 'test' snapshots"):
        read_snapshots(tmp_path / "d", "test")


def test_a_faulty_snapshot_is_not_written(tmp_path):
    with pytest.raises(InputError, match=r"snapshot 1 \(Plates, age 60.5\) .* multiple of 8"):
        write_snapshots(tmp_path / "d", [replace(WORLDS[0], continents=np.ones((6, 12), bool))])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("counts", lambda a: a[:2], "a count of arcs for each of its 3 snapshots"),
        ("counts", lambda a: a + 1, "it counts 10 arcs"),
        ("counts", lambda a: np.array([0, 6, 1]), "has no boundaries"),
        ("arcs", lambda a: a[..., :2].copy(), "shapes (7, 2, 2) and (7,)"),
        ("arcs", lambda a: a * np.nan, "not finite unit vectors"),
        ("arcs", lambda a: a * 6371, "not finite unit vectors"),
        ("kinds", lambda a: a + 1, "kinds other than"),
        ("rates.0", lambda a: a[:2], "for each of its 3 arcs"),
        ("rates.0", lambda a: a * np.inf, "a finite rate or NaN"),
        ("continents.0", lambda a: a.ravel(), "continents of the shape (128,)"),
        ("continents.0", lambda a: a.astype(float), "unsigned byte"),
        ("divergence.1", lambda a: a * 2, "snapshot 2 (Run, age 7) has a divergence"),
        ("divergence.1", lambda a: a * np.nan, "from -1 to 1"),
        ("snapshots", lambda labels: [x | {"split": "dev"} for x in labels], "the split 'dev'"),
        ("snapshots", lambda labels: [x | {"age": "old"} for x in labels], "a number as its age"),
    ],
)
def test_damage_is_named_with_the_file(name, damage, cause, tmp_path):
    arrays, path = load_file(STORED), tmp_path / "damaged.safetensors"
    with safe_open(STORED, "numpy") as file:
        header = file.metadata()
    if name in header:
        header[name] = json.dumps(damage(json.loads(header[name])))
    else:
        arrays[name] = damage(arrays[name])
    save_file(arrays, path, header)
    with pytest.raises(ModelFileError) as error:
        [read_snapshots(path, split) for split in SPLITS]
    assert str(error.value).startswith(f"{path} is damaged")
    assert cause in str(error.value)


def arcs_in(path):
    return [s.boundaries.arcs.tobytes() for split in SPLITS for s in read_snapshots(path, split)]


@pytest.mark.parametrize("name", ENDLESS)
def test_every_endless_source_is_frozen_into_three_splits(name, tmp_path):
    path = prepare(tmp_path, name, "--count", 3)
    assert len(set(arcs_in(path))) == 3
    assert read_snapshots(path, "test")[0].source == f"synthetic: {name}"


def test_frozen_worlds_have_the_papers_proportions_and_follow_the_seed(tmp_path):
    path = prepare(tmp_path, "voronoi", "--count", 16, "--seed", 5)
    assert [len(read_snapshots(path, split)) for split in SPLITS] == [10, 3, 3]
    first = arcs_in(path)
    (tmp_path / "list.toml").write_text('[[synthetic]]\nsource = "voronoi"\ncount = 16\nseed = 5')
    assert arcs_in(prepare(tmp_path, tmp_path / "list.toml")) == first
    assert not set(first) & set(arcs_in(prepare(tmp_path, "voronoi", "--count", 16)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it holds nothing"),
        ("[[synthetic]\n", "line 1"),
        ('[synthetic]\nsource = "voronoi"', "entries headed [[model]] or"),
        ('[[synthetic]]\nsource = "squares"', "no 'squares' worlds"),
        ('[[synthetic]]\nsource = "voronoi"\ncount = 0', "The count is 0"),
        ('[[convection]]\nsource = "Run"', "'grids' is missing"),
        ('[[convection]]\nsource = "Run"\ngrids = "."\nthreshold = "low"', "not of the type float"),
        ('[[convection]]\nsource = "Run"\ngrids = "."\nsplit = "dev"', "is 'dev'"),
    ],
)
def test_a_bad_manifest_is_named_with_its_cause(text, cause, tmp_path, capsys):
    (tmp_path / "m.toml").write_text(text)
    with pytest.raises(SystemExit, match="1"):
        prepare(tmp_path, tmp_path / "m.toml")
    message = capsys.readouterr().err
    assert message.startswith(f"Cannot use the manifest {tmp_path / 'm.toml'}: ")
    assert cause in message
