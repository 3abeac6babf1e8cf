"""The answer depends on the boundaries, and not on where they lie or how they were saved."""

import numpy as np
import pytest
import shapely
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from inpaint.boundary_files import BOX, RIDGE, layers, read, rotated, vectors
from qgis.core import Qgis, QgsProcessingException
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation
from steady_worlds import INPAINT, memory_layer, random_world

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.boundaries import Boundaries, Line
from plate_tools.core.sphere import EARTH_RADIUS_KM

few = settings(
    max_examples=2,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
seeds = st.integers(0, 2**32 - 1)
#: The mean distance between like answers: a sixth of a cell. Moving the input rounds it by metres,
#: which may mark another cell where a line grazes a corner, and shift a stretch of the answer.
TOLERANCE_KM = 12


@pytest.fixture
def fill(processing, tmp_path_factory):
    def run(world):
        folder = tmp_path_factory.mktemp("world")
        output = folder / "output.geojson"
        processing.run(INPAINT, layers(folder, **world) | {"SAMPLES": 1, "OUTPUT": str(output)})
        return read(output)

    return run


def changed(world, change):
    return {name: [change(shape) for shape in shapes] for name, shapes in world.items()}


def assert_alike(found, expected, rotation=None):
    kinds = {feature["kind"] for feature in expected}
    assert kinds
    assert {feature["kind"] for feature in found} == kinds
    for kind in kinds:
        a, b = (
            vectors(found, kind),
            (rotation or Rotation.identity()).apply(vectors(expected, kind)),
        )
        apart = max(KDTree(a).query(b)[0].mean(), KDTree(b).query(a)[0].mean())
        assert apart * EARTH_RADIUS_KM < TOLERANCE_KM


@few
@given(seeds, st.tuples(*[st.integers(-180, 180)] * 3))
@example(1, (30, 87, 0))
@example(2, (100, 20, 175))
def test_rotating_the_input_rotates_the_answer(fill, seed, angles):
    rotation = Rotation.from_euler("xyz", angles, degrees=True)
    world = changed(random_world(seed), lambda shape: shape.segmentize(0.1))
    assert_alike(fill(changed(world, lambda x: rotated(x, rotation))), fill(world), rotation)


@few
@given(seeds, st.sampled_from([-100, 180, 0]))
def test_row_order_direction_and_longitude_convention_do_not_matter(fill, seed, east):
    def with_longitudes_from(west):
        return lambda shape: shapely.transform(
            shape, lambda p: np.column_stack([(p[:, 0] + east - west) % 360 + west, p[:, 1]])
        )

    rng, world = np.random.default_rng(seed), random_world(seed)
    saved = changed(changed(world, with_longitudes_from(0)), shapely.reverse)
    saved = {name: list(rng.permutation(shapes)) for name, shapes in saved.items()}
    assert_alike(fill(saved), fill(changed(world, with_longitudes_from(-180))))


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857"])
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 1e308])
@pytest.mark.parametrize("at", [(0, 0), (1, 1)], ids=["first-x", "second-y"])
@pytest.mark.parametrize(("name", "shape"), [("RIDGES", RIDGE), ("GAP", BOX)])
def test_a_coordinate_that_is_no_place_is_named(processing, tmp_path, name, shape, at, value, crs):
    if Qgis.versionInt() < 34400 and crs != "EPSG:4326" and not np.isfinite(value):
        pytest.skip("QGIS 3.40 fails on the extent of such a layer, before the plugin can read it")
    good = shapely.get_coordinates(shape)
    bad = good.copy()
    bad[at] = value
    if shape.geom_type == "Polygon":
        bad[-1] = bad[0]
    layer = memory_layer(shape, crs, shape.wkb.replace(good.tobytes(), bad.tobytes()))
    with pytest.raises(QgsProcessingException, match=f"^The {name} layer 'odd' has"):
        processing.run(INPAINT, layers(tmp_path) | {name: layer, "OUTPUT": "memory:"})


def test_core_refuses_such_a_vertex_too():
    with pytest.raises(InputError, match="NaN or infinite"):
        Boundaries.from_lines([Line(0, np.array([[1, 0, 0], [np.nan, 0, 1]]))])
