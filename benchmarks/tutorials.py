"""Remake the pictures of the README and of the tutorials, by running the demo and their commands.

PLATE_TOOLS_DATA=FOLDER ./run python benchmarks/tutorials.py
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import interfaces
from qgis import core
from qgis.PyQt.QtCore import QRectF

from plate_tools.plate_tools_plugin.boundary_styles import known_renderer
from plate_tools.plate_tools_plugin.styling import STYLES

DOCS = Path(__file__).resolve().parents[1] / "docs"
#: The files that the tutorials have the reader download, in the folder of published data.
DOWNLOADS = (
    "pb2002/PB2002_boundaries.json",
    "poles/optapm/HotspotTrails.geojson",
    "poles/rose2022/Australia_Cenozoic_poles.csv",
)


def blocks(name: str, language: str) -> list[str]:
    """Return a tutorial's code blocks of one language."""
    page = (DOCS / f"tutorial-{name}.md").read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def follow(name: str, data: Path, folder: Path) -> str:
    """Run a tutorial's commands in a folder, and return what they printed."""
    for download in DOWNLOADS:
        (folder / Path(download).name).symlink_to(data / download)
    command = ["bash", "-ec", "".join(blocks(name, "sh"))]
    return subprocess.check_output(command, cwd=folder, text=True)


def inpaint_layers(folder: Path) -> Iterator[core.QgsMapLayer]:
    """Yield the layers of the inpainting tutorial, from the top of the map."""
    yield _styled(folder / "proposed.gpkg", "OUTPUT", "Proposed")
    for kind, file in (("ridge", "ridges"), ("trench", "trenches"), ("other", "other")):
        layer = core.QgsVectorLayer(str(folder / f"{file}.gpkg"), "Bird (2003)" * (kind == "ridge"))
        layer.setRenderer(known_renderer(kind))
        yield layer
    yield _styled(folder / "area.gpkg", "AREA", "Gap")


def pep_layers(folder: Path) -> Iterator[core.QgsMapLayer]:
    """Yield the layers of the PEP tutorial, from the top of the map."""
    yield _styled(folder / "euler.gpkg", "EULER_POLES", "Euler poles")
    yield _styled(folder / "changes.gpkg", "CHANGE_POINTS", "Change point")
    yield _styled(folder / "residuals.gpkg", "RESIDUALS", "Volcanoes")
    yield _styled(folder / "arcs.gpkg", "ARCS", "Arcs")
    yield _styled(folder / "regions.gpkg", "CONFIDENCE", "95% regions")


def draw(layers: list[core.QgsMapLayer], views: list[tuple[int, int, int]], path: Path) -> None:
    """Draw maps and a legend. A view is a longitude, a latitude and a half width in kilometres."""
    project = core.QgsProject()
    for layer in layers:
        project.layerTreeRoot().addLayer(project.addMapLayer(layer, addToLegend=False))
    layout, side = core.QgsLayout(project), 130 if len(views) == 1 else 100
    for place, view in enumerate(views):
        land = project.addMapLayer(_land(*view[:2]), addToLegend=False)
        _add_map(layout, [*layers, land], view, QRectF(1 + place * (side + 3), 1, side, side))
    legend = core.QgsLayoutItemLegend(layout)
    for component in ("Subgroup", "SymbolLabel"):
        style = legend.rstyle(getattr(core.QgsLegendStyle.Style, component))
        style.textFormat().setSize(9)
    legend.attemptMove(core.QgsLayoutPoint(len(views) * (side + 3), 0))
    layout.addLayoutItem(legend)
    page = QRectF(0, 0, len(views) * (side + 3) + 72, side + 2)
    paper = core.QgsLayoutItemPage(layout)
    paper.setPageSize(core.QgsLayoutSize(page.width() + 1, page.height() + 1))
    layout.pageCollection().addPage(paper)
    core.QgsLayoutExporter(layout).renderRegionToImage(page, dpi=120).save(str(path))


def _add_map(
    layout: core.QgsLayout, layers: list[core.QgsMapLayer], view: tuple[int, ...], place: QRectF
) -> None:
    lon, lat, reach = view
    item = core.QgsLayoutItemMap(layout)
    item.attemptSetSceneRect(place)
    projection = f"+proj=laea +lon_0={lon} +lat_0={lat} +datum=WGS84 +units=km"
    item.setCrs(core.QgsCoordinateReferenceSystem.fromProj(projection))
    item.setExtent(core.QgsRectangle(-reach, -reach, reach, reach))
    item.setLayers(layers)
    item.setFrameEnabled(True)
    layout.addLayoutItem(item)


def _styled(path: Path, output: str, name: str) -> core.QgsMapLayer:
    layer = core.QgsVectorLayer(str(path), name)
    STYLES[output](layer)
    return layer


def _land(lon: float, lat: float) -> core.QgsMapLayer:
    """Return QGIS's own countries, but for those opposite a view, which would cover all of it."""
    world = Path(core.QgsApplication.pkgDataPath(), "resources", "data", "world_map.gpkg")
    countries = core.QgsVectorLayer(f"{world}|layername=countries")
    is_clear = f"distance($geometry, make_point({lon % 360 - 180}, {-lat})) > 10"
    land = countries.materialize(core.QgsFeatureRequest().setFilterExpression(is_clear))
    grey = {"color": "#e4e4e4", "outline_color": "#e4e4e4"}
    land.setRenderer(core.QgsSingleSymbolRenderer(core.QgsFillSymbol.createSimple(grey)))
    return land


def main(data: Path) -> None:
    """Run the demo, follow both tutorials, and draw their results."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, DOCS.parent / "scripts" / "demo.py", folder], check=True)
        for picture in Path(folder).glob("*.png"):
            shutil.copy(picture, DOCS / "images")
    interfaces.in_process()
    for name, layers, views in (
        ("inpaint", inpaint_layers, [(-95, -32, 3800)]),
        ("pep", pep_layers, [(-175, 36, 2500), (85, -40, 5500)]),
    ):
        with tempfile.TemporaryDirectory() as folder:
            follow(name, data, Path(folder))
            draw(list(layers(Path(folder))), views, DOCS / "images" / f"tutorial-{name}.png")


if __name__ == "__main__":
    published = os.environ.get("PLATE_TOOLS_DATA")
    main(Path(published).resolve()) if published else sys.exit("Set PLATE_TOOLS_DATA.")
