"""Regions of the sphere keep their shape in longitude and latitude."""

import numpy as np
import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st

from plate_tools.core.globe import circles
from plate_tools.core.pep.features import region_geometry
from plate_tools.core.pep.region import Region
from plate_tools.core.polygons import polygon_geometry
from plate_tools.core.sphere import angle_between, random_points, to_lonlat, to_vectors

PROBES = random_points(np.random.default_rng(0), 4000)


def covered(polygon):
    assert polygon.is_valid
    assert shapely.box(-180, -90, 180, 90).covers(polygon)
    return shapely.contains_xy(polygon, *to_lonlat(PROBES))


@given(st.floats(-180, 180), st.floats(-90, 90), st.floats(1, 179))
@example(180, 0, 20)
@example(0, 90, 20)
@example(0, -90, 120)
@example(170, 80, 30)
@example(0, 0, 150)
@example(180, 0, 100)
@example(10, 60, 30.001)
def test_caps_anywhere_and_of_any_size(lon, lat, radius):
    centre = to_vectors(lon, lat)
    ring = circles(centre[None], np.radians([radius]))[0]
    polygon = polygon_geometry(ring, holds_north_pole=90 - lat < radius)
    beyond = np.degrees(angle_between(PROBES, centre)) - radius
    clear = np.abs(beyond) > 0.2
    assert np.array_equal(covered(polygon)[clear], beyond[clear] < 0)


@pytest.mark.parametrize("seed", range(24))
def test_bands_of_axes_keep_their_shape(seed):
    rng = np.random.default_rng(seed)
    mean, along = random_points(rng, 2)
    width, length = [1e-9, 1e-3, 0.1, 0.8][seed % 4], [1e-9, 0.3, 5][seed % 3]
    draws = mean + length * rng.normal(size=(500, 1)) * along + width * rng.normal(size=(500, 3))
    region = Region.around(draws)
    polygon = region_geometry(region)
    assert not polygon.is_empty
    assert np.mean(covered(polygon) != region.contains(PROBES)) < 0.002
