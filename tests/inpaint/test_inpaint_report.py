"""The report of inpainting: through QGIS, and its card and maps by themselves."""

import base64
import io
import json
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
import shapely
from boundary_files import BOX, RIDGE, TRENCH, layers, rotated, write
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from scipy.spatial.transform import Rotation

from plate_tools.core.globe import Globe, WorldMap
from plate_tools.core.inpaint import report
from plate_tools.core.inpaint.boundaries import Boundaries, Line
from plate_tools.core.inpaint.card import card_section, expectations
from plate_tools.core.inpaint.continents import continent_grid
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.model_file import read_model, write_model
from plate_tools.core.inpaint.results import Card, Filling, Outcome, Scores, Settings
from plate_tools.core.inpaint.window import Window
from plate_tools.core.sphere import densify, to_vectors

MARKUP = "<b>M&uuml;ller $x^$ <img src=x>"
QUALITY = [
    {
        "side_km": side,
        "f1": f1,
        "links_f1": 0.5,
        "emd": 0.3,
        "links_emd": 0.4,
        "cases": 9,
        "data": "X",
    }
    for side, f1 in ((8000, 0.4), (2000, 0.8))
]
RIDGE_RGB, TRENCH_RGB = (0xD5, 0x5E, 0x00), (0x00, 0x72, 0xB2)


class Page(HTMLParser):
    """The text, tags, addresses and pictures of a page."""

    def __init__(self, source):
        super().__init__()
        self.text, self.tags, self.addresses = "", set(), []
        self.feed(source)
        embedded = (a.split(",")[1] for a in self.addresses if a.startswith("data:image/png"))
        self.pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in embedded]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data + " "


def pixels_of(picture, colour):
    """Count the pixels of a colour, above the legend."""
    pixels = np.asarray(picture.convert("RGB"), int)[: int(0.85 * picture.height)]
    return (np.abs(pixels - colour).max(axis=-1) < 12).sum()


def card_of(training):
    return Card("", 1, json.dumps(training), 0.3, "CPU", True)


@pytest.fixture
def run(processing, tmp_path):
    def run(parameters):
        path = tmp_path / "report.html"
        results = processing.run("platetools:inpaintboundaries", parameters | {"REPORT": str(path)})
        return Page(path.read_text("utf-8")), results

    return run


def test_a_gap_on_the_pole_with_own_lines(run, tmp_path):
    turn = Rotation.from_euler("xyz", (25, 84, 170), degrees=True)
    page, results = run(layers(tmp_path, *([rotated(s, turn)] for s in (RIDGE, TRENCH, BOX))))
    assert all(address.startswith(("data:image/png;", "#")) for address in page.addresses)
    assert len(page.pictures) == 4
    assert min(pixels_of(p, rgb) for p in page.pictures for rgb in (RIDGE_RGB, TRENCH_RGB)) > 300
    # The box has an area of 24 degrees, in radians, times 2 sin(12 degrees) square radii.
    assert "a square of 2,659 km" in page.text
    assert f"Their plausibility is {results['OWN_SCORE']:.2f}" in page.text
    assert f"Recommended {results['SCORE']:.2f} {results['OWN_DISTANCE']:,.0f} km" in page.text
    assert "Alternative 8" in page.text
    assert "Matthews et al. (2016)" in page.text
    assert "themselves interpretations" in page.text


@pytest.mark.parametrize(
    ("gap", "is_corridor"),
    [
        (shapely.box(-6, -40, -4, 40), True),
        (shapely.box(-13, -40, 3, 40), False),
        (shapely.box(-5.01, -0.01, -4.99, 0.01), False),
    ],
)
def test_a_corridor_is_not_promised_the_accuracy_of_a_square(run, tmp_path, gap, is_corridor):
    page, _ = run(layers(tmp_path, gap=[gap]) | {"SAMPLES": 1})
    assert ("only a few cells wide" in page.text) == is_corridor
    assert ("gaps as narrow as this" in page.text) == is_corridor
    assert not (is_corridor and "a mean F1 of" in page.text)


def test_it_warns_of_a_long_narrow_arm_on_a_wide_gap(run, tmp_path):
    gap = shapely.box(-20, -20, 20, 20) | shapely.box(-8, -75, -3, 0)
    page, _ = run(layers(tmp_path, gap=[gap]) | {"SAMPLES": 1})
    assert "A long part of gap 1 is only a few cells wide" in page.text
    assert "a mean F1 of" in page.text


def test_an_empty_result(run, tmp_path):
    page, _ = run(layers(tmp_path, gap=[shapely.box(40, -2, 44, 2)]))
    assert "The recommended completion is empty" in page.text
    assert "No known line reaches gap 1" in page.text
    assert "Your own completion" not in page.text


def test_most_of_the_globe_with_a_users_model_and_names(run, tmp_path):
    from qgis.core import QgsVectorLayer

    model = read_model(Path(__file__).parent / "stored" / "model-2.safetensors")
    training = {"data": [{"source": MARKUP}], "quality": QUALITY, "$record": MARKUP}
    write_model(tmp_path / "mine.safetensors", replace(model, training=training))
    parameters = layers(tmp_path, gap=[shapely.box(54, -90, 306, 90)]) | {
        "MODEL": str(tmp_path / "mine.safetensors"),
        "CONTINENTS": QgsVectorLayer(write(tmp_path / "land.geojson", [BOX]), MARKUP),
        "SAMPLES": 1,
    }
    page, _ = run(parameters)
    assert "70% of the globe" in page.text
    assert "only gaps of 2,000 to 8,000 km were measured" in page.text
    assert "The file mine.safetensors" in page.text
    assert "Matthews" not in page.text
    assert page.text.count(MARKUP) == 3
    assert "b" not in page.tags
    assert "x" not in page.addresses


def test_many_gaps_and_samples_give_a_page_of_bounded_size(monkeypatch):
    monkeypatch.setattr(report, "MOST_GAPS", 1)
    boxes = [shapely.box(x, y, x + 0.3, y + 0.3) for x in range(40) for y in range(25)]
    boxes[700] = boxes[700].buffer(0.1)
    outcomes, image = [], np.zeros((2, 8, 8), np.float32)
    for gap in find_gaps(boxes):
        window = Window.about(gap.centre, 0.004, 8)
        lines = [Line(0, window.unproject(np.array([[3.5, 4], [4.5, 4]])))]
        filling = Filling(gap.number, lines, [1], [lines] * 1000, window, image[0], image, [], 0)
        outcomes.append(Outcome(gap, filling, Scores(0.5, [0.5] * 1000, None)))
    known = Boundaries.from_lines([Line(1, densify(to_vectors([0, 40], [0, 25]), 4e-5))])
    source = report.report_page(report.Inputs({}, known, None, Settings()), card_of({}), outcomes)
    page = Page(source)
    assert len(page.pictures) == 4
    assert len(source) < 2e6
    assert "All 1,000 gaps" in page.text
    assert "Gap 701 " in page.text
    assert "The first 12 of 1,000" in page.text


@pytest.mark.parametrize(
    ("side", "expected"),
    [
        (4000, "F1 of 0.60 (straight links: 0.50) and a mean EMD of 0.30 (straight links: 0.40)."),
        (1900, "F1 of 0.80"),
        (1000, "this size is unknown"),
        (12_000, "this size is unknown"),
    ],
)
def test_expectations_are_interpolated_and_never_extrapolated(side, expected):
    (text,) = expectations(card_of({"quality": QUALITY}), side)
    assert expected in text


@pytest.mark.parametrize(
    "training",
    [
        None,
        ["text"],
        {"data": "mine", "quality": 3, "options": [], "started_from": 1},
        {"data": [3, {"ages_ma": ["old"]}], "quality": [{"f1": 1}, QUALITY[0] | {"f1": np.nan}]},
        {"started_from": {"quality": QUALITY}},
    ],
)
def test_a_model_without_measurements_of_its_own_promises_nothing(training):
    (text,) = expectations(card_of(training), 4000)
    assert "accuracy is unknown" in text
    assert "No measurements are recorded" in "".join(card_section(card_of(training)))


def test_a_fine_tuned_model_credits_the_data_of_its_start():
    start = {"data": [{"source": "Seton", "ages_ma": [60, 80, 200]}], "steps": 7}
    text = Page("".join(card_section(card_of({"started_from": start})))).text
    assert "Seton 3 from 60 to 200 Ma" in text
    assert "steps: 7" in text


@pytest.mark.parametrize("fill", ["polygon", "shade"])
@pytest.mark.parametrize("centre", [None, (0, 0), (180, 0), (0, 90)])
def test_maps_fill_the_inside_of_a_region(centre, fill):
    region = shapely.box(140, -40, 180, 40) | shapely.box(-180, -40, -120, 40)
    region -= shapely.box(-160, 10, -135, 30)
    figure = Figure(figsize=(4, 4))
    canvas, axes = FigureCanvasAgg(figure), figure.add_axes((0, 0, 1, 1))
    view = Globe(axes, to_vectors(*centre), 2.9, labelled=False) if centre else WorldMap(axes)
    if fill == "polygon":
        view.polygon(region, fc="k", zorder=9)
    else:
        view.shade(continent_grid([region]), "k", zorder=9)
    canvas.draw()
    places = view.project(to_vectors([150, -128, -147, 100, 10], [-25, -25, 20, 15, 50]))
    x, y = axes.transData.transform(places).astype(int).T
    is_dark = np.asarray(canvas.buffer_rgba())[::-1][y, x, 0] < 60
    assert is_dark.tolist() == [True, True, False, False, False]
