"""Preparing convection output, from grids whose ridges and trenches are known circles."""

import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from divergence_files import (
    CELLS,
    NODES,
    RIDGE_RING,
    TRENCH_RING,
    field,
    off_ring,
    prepare,
    prepare_one,
    rows_of,
    text_of,
    write_netcdf,
    write_raster,
)
from osgeo import gdal
from scipy.spatial import KDTree

from plate_tools.core.cli import main
from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.sphere import angle_between, to_vectors
from plate_tools.core.training.snapshots import SPLITS, read_snapshots
from plate_tools.core.training.sources.convection_grid import Grid
from plate_tools.core.training.sources.convection_lines import trace_world
from plate_tools.core.training.sources.splits import split_series
from plate_tools.core.world_grid import grid_points, read_grid

LON, LAT = CELLS
FIELD, TABLE = field(*CELLS), rows_of(*CELLS)
PAPER = text_of(TABLE)
EASTERN = np.arange(1.5, 360, 3)
UNEVEN = LAT + 4 * np.sin(np.radians(2 * LAT))
#: Far from both rings.
HOLE = (np.abs(LON - 80) < 20) & (np.abs(LAT[:, None] + 50) < 20)


def assert_is_ring(boundaries, kind, ring, within=1.5):
    arcs = boundaries.arcs[boundaries.kinds == kind]
    assert np.abs(off_ring(arcs, ring)).max() < within
    length = angle_between(arcs[:, 0], arcs[:, 1]).sum()
    assert length == pytest.approx(2 * np.pi * np.sin(np.radians(ring[1])), rel=0.04)


def assert_is_the_field(snapshot):
    """The lines lie within half a cell of the rings, and the grid within a sixth of one."""
    points = grid_points(*snapshot.divergence.shape)
    areas = np.hypot(points[..., 0], points[..., 1])
    for kind, sign, ring in ((RIDGE, 1, RIDGE_RING), (TRENCH, -1, TRENCH_RING)):
        assert_is_ring(snapshot.boundaries, kind, ring)
        centre = np.tensordot(areas * (sign * snapshot.divergence).clip(0), points)
        assert np.degrees(angle_between(centre, to_vectors(*ring[0]))) < 0.5
    assert (snapshot.divergence.min(), snapshot.divergence.max()) == (-1, 1)
    ridge, trench, plate = read_grid(snapshot.divergence, to_vectors([165, -20, 80], [60, 30, -50]))
    assert (ridge, trench, plate) == pytest.approx((1, -1, 0), abs=0.08)


TEXTS = {
    "the paper's": PAPER,
    "nodes from 0 to 360, south first": text_of(rows_of(*NODES)),
    "latitude fastest": text_of(TABLE[np.lexsort((TABLE[:, 1], TABLE[:, 0]))]),
    "titles and empty rows": "Run 7\nlon lat div\n\n" + PAPER.replace("\n-178.5", "\n\n-178.5"),
    "tabs and comments": "# lon\tlat\tdiv\n" + text_of(TABLE, "\t") + "# end\n",
    "commas and empty rows": "\ufefflon, lat, div\r\n" + text_of(TABLE, ", ") + ",,\r\n,,\r\n",
    "missing values": text_of(rows_of(*CELLS, np.where(HOLE, np.nan, FIELD))),
    "undeclared fillers": text_of(rows_of(*CELLS, np.where(HOLE, -9999, FIELD))),
    "Fortran, in 1/s": text_of(TABLE * (1, 1, 1e-16), "", "{:16.6E}"),
    "values alone": text_of(TABLE[:, 2:]),
    "values alone, under a title": "divergence\nNaN\n" + text_of(TABLE[1:, 2:]),
}


@pytest.mark.parametrize("form", TEXTS)
def test_text(form, tmp_path):
    (tmp_path / "div.txt").write_text(TEXTS[form], encoding="utf-8")
    assert_is_the_field(prepare_one(tmp_path / "div.txt"))


def write_projected(path):
    write_raster(path.with_name("flat.tif"), *CELLS)
    with gdal.ExceptionMgr(useExceptions=True):
        gdal.Warp(
            path,
            path.with_name("flat.tif"),
            dstSRS="+proj=moll",
            width=360,
            height=180,
            resampleAlg="cubic",
            dstNodata=np.nan,
        ).Close()


FILES = {
    "cells.tif": lambda path: write_raster(path, *CELLS),
    "eastern.tif": lambda path: write_raster(path, EASTERN, LAT),
    "south-up-nodes.tif": lambda path: write_raster(path, *NODES),
    "unplaced.tif": lambda path: write_raster(path, *CELLS, placed=False),
    "no-data.tif": lambda path: write_raster(
        path, *CELLS, [np.where(HOLE, 777, FIELD)], no_data=777
    ),
    "mollweide.tif": write_projected,
    "esri.asc": lambda path: write_raster(path, *CELLS, driver="AAIGrid"),
    "envi.bin": lambda path: write_raster(path, *CELLS, driver="ENVI"),
    "cf.nc": lambda path: write_raster(path, *CELLS, driver="netCDF"),
    "gmt.grd": lambda path: write_netcdf(
        path, {"y": NODES[1], "x": NODES[0]}, {"z": field(*NODES)}
    ),
    "transposed.nc": lambda path: write_netcdf(path, {"lon": LON, "lat": LAT}, {"div": FIELD.T}),
    "uneven.nc": lambda path: write_netcdf(
        path,
        {"depth": [0], "latitude": UNEVEN, "longitude": EASTERN},
        {"d": field(EASTERN, UNEVEN)[None]},
    ),
    "packed.nc": lambda path: write_netcdf(
        path,
        {"lat": LAT, "lon": LON},
        {"div": np.where(HOLE, 30000, (FIELD + 20) * 500).round().astype(np.int16)},
        scale_factor=np.float64(0.002),
        add_offset=np.float64(-20),
        _FillValue=np.int16(30000),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_formats(name, tmp_path):
    FILES[name](tmp_path / name)
    assert_is_the_field(prepare_one(tmp_path / name))


@pytest.mark.parametrize("axes", [CELLS, NODES, (EASTERN[::-1], UNEVEN)])
def test_resampling_shifts_nothing(axes):
    slope = np.array([0.6, -0.5, 0.6])
    grid = Grid(*axes, to_vectors(axes[0], axes[1][:, None]) @ slope)
    assert grid.on_world(60) == pytest.approx(grid_points(60, 120) @ slope, abs=1e-3)


def test_a_fine_grid_is_kept_at_a_bounded_size(tmp_path):
    write_raster(tmp_path / "fine.tif", np.arange(0, 360, 0.5), np.arange(90, -90.1, -0.5))
    snapshot = prepare_one(tmp_path / "fine.tif", "--rows", 64)
    assert snapshot.divergence.shape == (64, 128)
    assert_is_the_field(snapshot)


@pytest.mark.parametrize(
    "ring",
    [((180, 0), 30), ((90, 0), 90), ((30, 0), 90), ((0, 90), 12), ((100, -70), 24)],
    ids=["across 180", "along 180", "over the poles", "round a pole", "past a pole"],
)
def test_lines_have_no_seam(ring):
    grid = np.exp(-((off_ring(grid_points(120, 240), ring) / 1.5) ** 2) / 2)
    lines = trace_world(grid, 0.35)
    assert_is_ring(lines, RIDGE, ring, within=1)
    ends = lines.arcs.reshape(-1, 3)
    is_loose = KDTree(ends).query(ends, [2])[0][:, 0] > 1e-6
    assert (np.abs(ends[is_loose, 2]) > np.sin(np.radians(89))).all()


def test_the_threshold_is_a_share_of_each_extreme(tmp_path):
    weak = (80, -50), 15
    write_raster(tmp_path / "d.tif", *CELLS, [FIELD + field(*CELLS, ridge=weak).clip(0) / 4])
    for threshold, is_traced in ((0.2, True), (0.3, False)):
        lines = prepare_one(tmp_path / "d.tif", "--threshold", threshold).boundaries
        assert (np.abs(off_ring(lines.arcs, weak)).min() < 2) == is_traced


def moved(step):
    """The field at a step, which the ridge's radius tells."""
    return field(*CELLS, ridge=(RIDGE_RING[0], 15 + 2 * step))


def steps_by_split(path):
    """Read each snapshot's step from its ridge, and check it against its age."""
    found = {split: read_snapshots(path, split) for split in SPLITS}
    for snapshot in (snapshot for snapshots in found.values() for snapshot in snapshots):
        ridge = snapshot.boundaries.arcs[snapshot.boundaries.kinds == RIDGE]
        assert off_ring(ridge, (RIDGE_RING[0], 15)).mean() / 2 == pytest.approx(
            snapshot.age, abs=0.4
        )
    return [[snapshot.age for snapshot in snapshots] for snapshots in found.values()]


def test_a_folder_is_split_in_time_and_in_natural_order(tmp_path):
    for step in range(18):
        write_raster(tmp_path / f"div{step}.bin", *CELLS, [moved(step)], driver="ENVI")
    for name in ("README.txt", ".DS_Store", "plot.png", "data.safetensors"):
        (tmp_path / name).write_text("no grid")
    data = prepare(tmp_path, tmp_path)
    assert steps_by_split(data) == [list(range(10)), [11, 12, 13], [15, 16, 17]]
    assert read_snapshots(data, "test")[0].source == tmp_path.name


def test_1800_snapshots_are_split_as_in_the_paper():
    splits = split_series("run", 1800, None, gaps=True)
    assert Counter(splits) == {"train": 1000, None: 200, "validation": 300, "test": 300}
    assert splits[1000:1100] == splits[1400:1500] == [None] * 100


def test_bands_are_time_steps_and_a_still_one_is_left_out(tmp_path, caplog):
    write_raster(tmp_path / "run.tif", *CELLS, [0 * FIELD, *map(moved, range(1, 6))])
    assert steps_by_split(prepare(tmp_path, tmp_path / "run.tif")) == [[1], [3], [5]]
    assert f"grid 1 of {tmp_path / 'run.tif'}: it is all zero" in caplog.text


def test_a_manifest_takes_divergence_and_moving_continents_from_one_file(tmp_path):
    land = np.array([np.roll(HOLE, 10 * step, axis=1) for step in range(5)], np.int8)
    variables = {"div": np.array([moved(step) for step in range(5)]), "land": land}
    write_netcdf(tmp_path / "run.nc", {"time": range(5), "lat": LAT, "lon": LON}, variables)
    (tmp_path / "runs.toml").write_text(
        '[[convection]]\nsource = "Run 7"\ngrids = "run.nc"\nvariable = "div"\n'
        'continents = "run.nc"\ncontinents_variable = "land"'
    )
    data = prepare(tmp_path, tmp_path / "runs.toml")
    assert steps_by_split(data) == [[0], [2], [4]]
    (last,) = read_snapshots(data, "test")
    assert last.source == "Run 7"
    assert read_grid(last.continents, to_vectors([80, 200], -50)).round().tolist() == [0, 1]


def test_one_mask_in_the_folder_serves_every_step(tmp_path):
    write_raster(tmp_path / "run.tif", *CELLS, [FIELD, FIELD])
    write_raster(tmp_path / "land.tif", *CELLS, [HOLE], no_data=0)
    data = prepare(tmp_path, tmp_path, "--continents", tmp_path / "land.tif", "--split", "train")
    first, second = read_snapshots(data, "train")
    assert (first.continents == second.continents).all()
    assert first.continents.mean() == pytest.approx(HOLE.mean(), rel=0.05)
    assert read_grid(first.continents, to_vectors(80, -50)) == pytest.approx(1)


def test_a_run_is_trained_on_and_judged(tmp_path, capsys):
    write_raster(tmp_path / "run.tif", *CELLS, [field(*CELLS, ridge=((20, 0), 30))] * 5)
    write_raster(tmp_path / "land.tif", *CELLS, [HOLE])
    data = prepare(tmp_path, tmp_path / "run.tif", "--continents", tmp_path / "land.tif")
    common, model = ["--data", str(data)], tmp_path / "model"
    words = "train --recipe paper --continents --steps 2 --batch 2 --size 32 --width 2"
    main([*words.split(), "--validate-every", "0", *common, "--output", str(model)])
    assert read_model(model).training["data"] == [{"source": tmp_path.name, "ages_ma": [0]}]
    main(["evaluate", *common, "--model", str(model), "--continents", "--cases", "1"])
    assert "| F1, straight links | 0." in capsys.readouterr().out


def test_a_field_without_plates_draws_a_warning(tmp_path, caplog):
    write_raster(tmp_path / "waves.tif", *CELLS, [np.sin(np.radians(4 * LON + 0 * LAT[:, None]))])
    prepare_one(tmp_path / "waves.tif")
    assert "Raise the threshold" in caplog.text


def test_grids_need_gdal_but_neither_pygplates_nor_torch(tmp_path):
    (tmp_path / "div.txt").write_text(PAPER)
    script = (
        "import sys; sys.modules.update(dict.fromkeys(sys.argv[1:]));"
        "from plate_tools.core.cli import main;"
        "main('prepare . --split test --output d.safetensors'.split())"
    )
    command = [sys.executable, "-c", script, "pygplates", "torch"]
    refused = subprocess.run([*command, "osgeo"], cwd=tmp_path, capture_output=True, text=True)
    assert refused.stderr.startswith("Reading grids needs GDAL")
    subprocess.run(command, cwd=tmp_path, check=True)
    assert_is_the_field(*read_snapshots(tmp_path / "d.safetensors", "test"))


def text(content):
    return lambda path: path.write_text(content)


def cut_short(path):
    write_raster(path, *CELLS)
    os.truncate(path, 9000)


def netcdf_cut_short(path):
    write_netcdf(path, {"lat": LAT, "lon": LON}, {"div": FIELD})
    os.truncate(path, 45000)


def envi_cut_short(path):
    write_raster(path, *CELLS, driver="ENVI")
    os.truncate(path, 22000)


LINES = PAPER.splitlines(keepends=True)
REFUSED = {
    "0 columns of numbers": text("Notes on the run\n"),
    "it has 0 columns": text(""),
    "'****' to float64 at row 100": text("".join([*LINES[:100], "1 2 ****\n", *LINES[101:]])),
    "from 3 to 2 at row 7200": text("".join([*LINES[:-1], "178.5 -88.5"])),
    "Part the numbers by blanks or commas": text(text_of(TABLE, ";").replace(".", ",")),
    "with decimal points": text(text_of(TABLE, "\t", "{:.2f}").replace(".", ",")),
    "nor UTF-8 text": lambda path: path.write_text(PAPER, encoding="utf-16"),
    "the longitude before the latitude": text(text_of(TABLE[:, [1, 0, 2]])),
    "7150 lines do not hold each pair": text("".join(LINES[:-50])),
    "14400 lines do not hold each pair": text(2 * PAPER),
    "is not one regular grid": text(text_of(np.random.default_rng(0).uniform(-90, 90, (999, 3)))),
    "7199 values do not fill": text(text_of(TABLE[1:, 2:])),
    "61 rows of 121 values": lambda path: write_raster(path, *NODES, placed=False),
    "5 columns of numbers": text(text_of(TABLE[:, [0, 1, 2, 2, 2]])),
    "latitudes from 1.5 to 178.5": text(text_of(TABLE + np.array([0, 90, 0]))),
    "from -178.5 to -1.5": lambda path: write_raster(path, LON[:60], LAT),
    "from -58.5 to 58.5, which is not the whole globe": lambda path: write_raster(
        path, LON, LAT[10:50]
    ),
    "at least 16": lambda path: write_raster(path, LON[::6], LAT[::6]),
    "100% of its values are missing": lambda path: write_raster(path, *CELLS, [np.nan * FIELD]),
    "all of one sign": lambda path: write_raster(path, *CELLS, [np.abs(FIELD)]),
    "61 x 121 values, and 1.txt has 60 x 120": lambda path: write_raster(path, *NODES),
    "GDAL says": cut_short,
    "cut short, at 45,000 bytes where its values alone take 59,040": netcdf_cut_short,
    "cut short, at 22,000 bytes where its values alone take 28,800": envi_cut_short,
    "neither a grid that GDAL knows": lambda path: path.write_bytes(bytes(range(256))),
    "several variables. Choose one of a, b": lambda path: write_netcdf(
        path, {"lat": LAT, "lon": LON}, {"a": FIELD, "b": FIELD}
    ),
    "varies along depth": lambda path: write_netcdf(
        path, {"depth": [0, 9], "lat": LAT, "lon": LON}, {"div": np.array([FIELD, FIELD])}
    ),
}


def refusal(capsys, folder, *arguments):
    """Return the message of a command that fails and leaves the earlier data file alone."""
    (folder / "data.safetensors").write_text("earlier")
    with pytest.raises(SystemExit, match="1"):
        prepare(folder, *arguments)
    assert (folder / "data.safetensors").read_text() == "earlier"
    return capsys.readouterr().err


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_named_with_its_cause(cause, tmp_path, capsys):
    (tmp_path / "1.txt").write_text(PAPER)
    REFUSED[cause](tmp_path / "2.dat")
    message = refusal(capsys, tmp_path, tmp_path)
    assert f"Cannot use {tmp_path / '2.dat'}: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run.tif", "only 4 of the 5 snapshots"),
        ("still.tif", "no grid that is not all zero"),
        ("empty", "holds no grids"),
        ("*.nc", "no file matches *.nc"),
        ("run.tif --threshold 1", "above 0 and below 1"),
        ("run.tif --rows 8", "Choose 16 to 2048"),
        ("run.tif --seed 1", "--seed does not apply"),
        ("run.tif --continents still.tif", "4 grids and 2 masks"),
        ("data.safetensors", "is one of the inputs"),
    ],
)
def test_a_run_that_cannot_be_prepared(arguments, cause, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    write_raster(tmp_path / "run.tif", *CELLS, [FIELD] * 4)
    write_raster(tmp_path / "still.tif", *CELLS, [0 * FIELD] * 2)
    assert cause in refusal(capsys, tmp_path, *arguments.split())
