"""Results as QGIS loads them: the same in every format, styled, and drawn right in every view."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import shapely
from matplotlib.colors import to_rgb
from pyproj import Transformer
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsExpressionContextUtils,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRectangle,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QSize
from scipy.spatial import KDTree
from skimage.color import rgb2lab
from test_boundary_layers import BOX, RIDGE, layer

from plate_tools.core.colours import DIVERGENCE_COLOURS, KIND_COLOURS, age_colours
from plate_tools.plate_tools_plugin.boundary_styles import step_alternatives, style_alternatives

SAMPLES = Path(__file__).parents[1] / "resources" / "samples"
FORMATS = ("gpkg", "shp", "geojson", "temporary")
STAGE_LAYERS = ("ARCS", "EULER_POLES", "CHANGE_POINTS", "RESIDUALS", "CONFIDENCE")
LINE_LAYERS = ("OUTPUT", "ALTERNATIVES", "AREA", "KNOWN")
#: A projection and the half width of its map. The samples touch the north pole and cross 180.
VIEWS = {
    "plate carrée": ("+proj=longlat +datum=WGS84", 180),
    "polar": ("+proj=stere +lat_0=90 +datum=WGS84", 1.3e7),
    "orthographic": ("+proj=ortho +lon_0=95 +lat_0=35 +R=6371000", 6.5e6),
}
SIDE = 400
#: Machado, Oliveira and Fernandes (2009), for linear RGB.
EYES = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.fixture(scope="module")
def loaded(processing, tmp_path_factory):
    """For each format, the layer of each output of both algorithms."""
    project, folder, found = QgsProject.instance(), tmp_path_factory.mktemp("formats"), {}
    poles = {"INPUT": str(SAMPLES / "poles.csv"), "BREAKS": "27,52,74,86", "BOOTSTRAP": 200}
    lines = {"RIDGES": layer(RIDGE), "TRENCHES": layer("LineString (185 -9, 185 50)")}
    lines |= {"GAP": layer(BOX), "SAMPLES": 3}
    for kind in FORMATS:
        rasters = ("DIVERGENCE", "PROBABILITY") if kind == "temporary" else ()
        for algorithm, inputs, outputs in (
            ("fitpepsegments", poles, STAGE_LAYERS),
            ("inpaintboundaries", lines, LINE_LAYERS + rasters),
        ):
            places = {
                name: "TEMPORARY_OUTPUT" if rasters else str(folder / f"{name}.{kind}")
                for name in outputs
            }
            wanted = {k: QgsProcessingOutputLayerDefinition(v, project) for k, v in places.items()}
            before = set(project.mapLayers())
            processing.runAndLoadResults(f"platetools:{algorithm}", inputs | wanted)
            for new in map(project.mapLayer, set(project.mapLayers()) - before):
                name = new.customProperty("plate_tools/output") or "PROBABILITY"
                found[kind, name + " of trenches" * new.name().endswith("trench")] = new
    yield found
    project.clear()


def shapes(vector):
    return [shapely.from_wkb(bytes(f.geometry().asWkb())) for f in vector.getFeatures()]


def symbols(vector):
    """Return the symbol that each feature is drawn with, or None."""
    context, renderer, found = QgsRenderContext(), vector.renderer().clone(), []
    context.expressionContext().appendScope(QgsExpressionContextUtils.layerScope(vector))
    renderer.startRender(context, vector.fields())
    for feature in vector.getFeatures():
        context.expressionContext().setFeature(feature)
        symbol = renderer.symbolForFeature(feature, context)
        found.append(symbol and symbol.clone())
    renderer.stopRender(context)
    return found


def drawn(result, view):
    """Return the colours of a map of one layer, by row and column."""
    projection, reach = VIEWS[view]
    settings = QgsMapSettings()
    settings.setLayers([result])
    settings.setDestinationCrs(QgsCoordinateReferenceSystem.fromProj(projection))
    settings.setOutputSize(QSize(SIDE, SIDE))
    settings.setOutputDpi(96)
    settings.setExtent(QgsRectangle(-reach, -reach, reach, reach))
    settings.setFlag(QgsMapSettings.Flag.DrawLabeling, False)
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    image = job.renderedImage()
    bgra = np.frombuffer(image.constBits().asstring(4 * SIDE**2), np.uint8)
    return bgra.reshape(SIDE, SIDE, 4)[..., 2::-1].astype(int)


def pixels(geometries, view):
    """Return the rows and columns at which PROJ puts the visible vertices of geometries."""
    projection, reach = VIEWS[view]
    lonlat = shapely.get_coordinates(shapely.segmentize(geometries, 0.1))
    x, y = Transformer.from_crs("EPSG:4326", projection, always_xy=True).transform(*lonlat.T)
    places = np.column_stack([reach - y, reach + x]) * SIDE / (2 * reach)
    return places[((places > 0) & (places < SIDE)).all(axis=1)]


@pytest.mark.parametrize("kind", FORMATS[:-1])
@pytest.mark.parametrize("output", STAGE_LAYERS + LINE_LAYERS)
def test_a_file_holds_what_a_temporary_layer_holds(loaded, kind, output):
    saved, temporary = loaded[kind, output], loaded["temporary", output]
    assert saved.crs().authid() == "EPSG:4326"
    assert saved.featureCount() == temporary.featureCount() > 0
    assert shapely.hausdorff_distance(shapes(saved), shapes(temporary)).max() < 1e-6
    names = temporary.fields().names()
    for ours, theirs in zip(saved.getFeatures(), temporary.getFeatures(), strict=True):
        # A shapefile has NULL for empty text, and numbers for truth values.
        found, expected = ([f[name] or 0 for name in names] for f in (ours, theirs))
        assert np.array(found, object).tolist() == pytest.approx(
            [int(value) if isinstance(value, bool) else value for value in expected]
        )
    colours = [[s and s.color().name() for s in symbols(x)] for x in (saved, temporary)]
    assert colours[0] == colours[1]
    assert output == "ALTERNATIVES" or all(colours[0])


def test_lines_are_coloured_by_kind_and_arcs_by_age(loaded):
    lines = loaded["temporary", "OUTPUT"]
    kinds = [KIND_COLOURS[line["kind"]] for line in lines.getFeatures()]
    assert [symbol.color().name() for symbol in symbols(lines)] == kinds
    colours = [symbol.color().getRgbF()[:3] for symbol in symbols(loaded["temporary", "ARCS"])]
    assert (np.diff(rgb2lab(np.array(colours))[:, 0]) < -8).all()


@pytest.mark.parametrize("kind", ["temporary", "shp"])
def test_unresolved_euler_poles_are_hollow_and_have_a_question_mark(loaded, kind):
    poles = loaded[kind, "EULER_POLES"]
    doubts = [not pole["resolved"] for pole in poles.getFeatures()]
    assert set(doubts) == {True, False}
    assert [symbol.color().name() == "#ffffff" for symbol in symbols(poles)] == doubts
    assert poles.labelsEnabled()
    spans = ("0-27", "27-52", "52-74", "74-86", "86-100")
    labels = poles.aggregate(Qgis.Aggregate.ArrayAggregate, poles.labeling().settings().fieldName)
    assert labels[0] == [f"{s} Ma{'?' * doubt}" for s, doubt in zip(spans, doubts, strict=True)]


def load(processing, algorithm, inputs, outputs):
    project = QgsProject.instance()
    wanted = dict.fromkeys(outputs, QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", project))
    results = processing.runAndLoadResults(f"platetools:{algorithm}", inputs | wanted)
    return [project.mapLayer(results[name]) for name in outputs]


@pytest.mark.usefixtures("loaded")
def test_several_paths_share_classes_of_age(processing, tmp_path):
    rows = [f"{k},{age + 45 * k},{10 * k},{age}" for k in (0, 1) for age in range(0, 41, 10)]
    (tmp_path / "two.csv").write_text("\n".join(["plate,age,plat,plon", *rows]))
    inputs = {"INPUT": str(tmp_path / "two.csv"), "GROUP_FIELD": "plate", "BOOTSTRAP": 0}
    arcs, poles, _, residuals, regions = load(processing, "fitpepsegments", inputs, STAGE_LAYERS)
    young, old = (symbol.color() for symbol in symbols(arcs))
    assert young.lightness() > old.lightness()
    assert [symbol.color() for symbol in symbols(poles)] == [young, old]
    assert [bool(symbol) for symbol in symbols(residuals)] == [True] * 10
    assert symbols(regions) == []


@pytest.mark.usefixtures("loaded")
def test_an_empty_result_loads_and_has_nothing_to_step_through(processing):
    inputs = {"RIDGES": layer(RIDGE), "GAP": layer(shapely.box(0, 0, 2, 2).wkt), "SAMPLES": 1}
    (alternatives,) = load(processing, "inpaintboundaries", inputs, ["ALTERNATIVES"])
    alternatives.dataProvider().truncate()
    style_alternatives(alternatives)
    assert step_alternatives(alternatives, 1) == "No alternative has a boundary."


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("output", ["ARCS", "EULER_POLES", "OUTPUT"])
def test_ink_is_where_the_features_are_and_nowhere_else(loaded, output, view):
    result = loaded["temporary", output]
    ink = np.argwhere(drawn(result, view).min(axis=-1) < 235) + 0.5
    expected = pixels(shapes(result), view)
    assert len(expected)
    assert KDTree(ink).query(expected)[0].max() < 6
    assert KDTree(expected).query(ink)[0].max() < (14 if output == "EULER_POLES" else 6)


@pytest.mark.parametrize("view", VIEWS)
def test_rasters_are_red_on_ridges_and_blue_on_trenches(loaded, view):
    lines = loaded["temporary", "OUTPUT"]
    kinds = np.array([line["kind"] for line in lines.getFeatures()])
    for output, kind, sign in (
        ("DIVERGENCE", "ridge", 1),
        ("DIVERGENCE", "trench", -1),
        ("PROBABILITY", "ridge", 1),
        ("PROBABILITY of trenches", "trench", -1),
    ):
        image = drawn(loaded["temporary", output], view)
        places = pixels(np.array(shapes(lines))[kinds == kind], view).astype(int)
        red, _, blue = image[tuple(places.T)].T
        assert sign * np.median(red - blue) > 15, (output, kind)
        assert (image.min(axis=-1) < 250).mean() < 0.03


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("palette", [KIND_COLOURS.values(), DIVERGENCE_COLOURS, age_colours(5)])
def test_colour_blind_people_can_tell_the_colours_apart(eye, palette):
    linear = np.array([to_rgb(colour) for colour in palette]) ** 2.2
    seen = rgb2lab(np.clip(linear @ np.transpose(EYES[eye]), 0, 1) ** (1 / 2.2))
    # About 2 is the least difference that can be seen at all.
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 12
