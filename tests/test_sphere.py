"""Spherical geometry, against PROJ's geodesics and figures worked out on paper."""

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod, Proj

from plate_tools.core.inpaint.window import Window
from plate_tools.core.lonlat import line_geometry
from plate_tools.core.sphere import angle_between, densify, line_length, to_vectors

UNIT = Geod(a=1, f=0)
places = st.tuples(st.floats(-180, 180), st.floats(-90, 90))


@given(places, places)
def test_angles_match_geodesics(a, b):
    assert angle_between(to_vectors(*a), to_vectors(*b)) == pytest.approx(
        UNIT.inv(*a, *b)[2], abs=1e-7
    )


def test_densifying_follows_the_great_circle():
    line = densify(to_vectors([0, 180], [45, 45]), np.radians(45.1))
    assert line == pytest.approx(to_vectors([0, 0, 180], [45, 90, 45]))
    assert line_length(line) == pytest.approx(np.pi / 2)


@given(places, st.tuples(st.floats(-2, 2), st.floats(-2, 2)))
def test_a_window_is_the_azimuthal_equidistant_projection(centre, offset):
    window = Window.about(to_vectors(*centre), cell=0.1, size=40)
    expected = Proj(proj="aeqd", lon_0=centre[0], lat_0=centre[1], R=1)(*offset, inverse=True)
    point = np.divide(offset, 0.1) + 20
    assert window.unproject(point) == pytest.approx(to_vectors(*expected), abs=1e-5)
    assert window.project(window.unproject(point)) == pytest.approx(point)


@pytest.mark.parametrize(
    "corners",
    [
        [(170, 10), (-160, 40)],
        [(10, 80), (-171, 80)],
        [(0, -80), (180, -80)],
        [(180, -10), (-180, 10)],
        [(170, 0), (180, 5), (170, 10)],
    ],
)
def test_a_drawn_line_keeps_its_length_and_never_streaks_across_the_map(corners):
    geometry = line_geometry(to_vectors(*np.transpose(corners)))
    length = UNIT.line_length(*np.transpose(corners))
    assert UNIT.geometry_length(geometry) == pytest.approx(length, rel=1e-5)
    for part in geometry.geoms:
        lon, lat = shapely.get_coordinates(part).T
        assert np.abs(lon).max() <= 180
        assert (np.abs(np.diff(lon))[np.abs(lat[1:]) < 89.999] <= 2).all()
