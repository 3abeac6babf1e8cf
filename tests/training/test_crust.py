"""Drifting plates follow the rules of sea-floor spreading, whose results are known."""

import numpy as np
import pytest

from plate_tools.core.sphere import to_lonlat
from plate_tools.core.training.sources.crust import Crust
from plate_tools.core.training.sources.lattice import BLOCKS, lattice

LON, LAT = to_lonlat(lattice().middles)
TROPICS = np.abs(LAT) < 25
#: This speed in mm/yr turns a plate by 10 degrees in a step of 11 Myr.
TEN_DEGREES = 1112 / 11


def sectors():
    """Return plates that meet at longitudes 0, 120 and -120. The middle one, 1, is land."""
    owners = (LON % 360 // 120).astype(int)
    return Crust(owners, owners == 1, np.full(BLOCKS, 50.0), np.zeros((3, 3)))


def plate_at(crust, lon):
    return crust.owners[np.hypot(LON - lon, LAT).argmin()]


def test_a_ridge_moves_at_half_the_rate_and_the_ocean_sinks_under_the_continent():
    crust = sectors()
    for _ in range(3):
        crust.spins = np.zeros((3, 3))
        crust.spins[plate_at(crust, 70), 2] = TEN_DEGREES
        crust.move(np.random.default_rng(0))
    moving = LON[TROPICS & (crust.owners == plate_at(crust, 70))]
    assert (moving.min(), moving.max()) == pytest.approx((15, 120), abs=5)
    young = LON[TROPICS & (crust.ages < 50)]
    assert (young.min(), young.max()) == pytest.approx((0, 30), abs=6)
    assert crust.land.mean() == pytest.approx(1 / 3, abs=0.02)


def test_plates_go_with_the_mantle_under_them():
    crust = sectors()
    crust.drive(np.random.default_rng(0), np.outer(crust.owners == 0, [0, 0, 5]))
    slip = crust.spins[0] - crust.spins[1:].mean(axis=0)
    assert slip[2] > 0.98 * np.linalg.norm(slip) > 60


def test_a_rift_adds_a_plate_and_welding_takes_one():
    rng, crust = np.random.default_rng(1), sectors()
    crust.weld(rng)
    assert (crust.owners == sectors().owners).all()  # no two of these may be one plate
    for _ in range(12):
        crust.rift(rng, np.zeros(BLOCKS))
    assert len(set(crust.owners)) == len(crust.spins) == 15
    assert all(len(set(sectors().owners[crust.owners == k])) == 1 for k in range(15))
    crust.weld(rng)
    assert len(set(crust.owners)) == 14


def test_pieces_become_plates_and_a_plate_inside_another_is_absorbed():
    owners = (LON % 360 // 90).astype(int) % 2
    owners[np.abs(LAT) > 60] = 2
    owners[np.hypot(LON - 45, LAT) < 15] = 3
    plates, parents = lattice().tidied(owners)
    assert sorted(parents) == [0, 0, 1, 1, 2, 2]
    assert len(set(plates[TROPICS & (np.abs(LON - 45) < 35)])) == 1
    assert len(lattice().edges(plates)) == 12  # as a cube has
