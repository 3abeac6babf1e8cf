"""How the results of Fit PEP segments are drawn: by age, in the colours of the report."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from qgis.core import (
    QgsFillSymbol,
    QgsGeometryGeneratorSymbolLayer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsSymbolLayerUtils,
    QgsVectorLayer,
)

from ..core.colours import age_colours
from .symbols import Entry, add_labels, distinct, draw, line, marker

#: A label, a condition and a colour.
_Class = tuple[str, str, str]

_AGE_CLASSES = 6
# A shapefile holds truth values as numbers, and without resamples there are none.
_UNRESOLVED = 'coalesce(NOT "resolved", FALSE)'
#: A region's edge without its cuts along the antimeridian and the poles. It is in short pieces,
#: or QGIS would draw a chord where it passes behind an orthographic globe.
#: The legend's patch, which has no stage, keeps its whole edge.
_OUTLINE = (
    'if(try("stage") IS NULL, boundary($geometry), '
    "segments_to_lines(intersection(boundary($geometry), geom_from_wkt('POLYGON((-179.999 -89.999, "
    "179.999 -89.999, 179.999 89.999, -179.999 89.999, -179.999 -89.999))'))))"
)
_GROUP = "if(coalesce(\"group\", '') = '', '', \"group\" || ' ')"


def style_arcs(layer: QgsVectorLayer) -> None:
    """Colour the arcs by age."""
    draw(layer, (Entry(label, where, line(colour, 1)) for label, where, colour in _stages(layer)))


def style_euler_poles(layer: QgsVectorLayer) -> None:
    """Draw labelled stars. Unresolved ones are small and hollow, and have a question mark."""

    def star(colour: str, is_unresolved: bool) -> QgsSymbol:
        hollow, full = ("star", 4, "white", colour), ("star", 6, colour, "black")
        return marker(*(hollow if is_unresolved else full))

    draw(layer, _set_apart(_stages(layer), _UNRESOLVED, "unresolved", star))
    ages = 'round("age_young", 1) || \'-\' || round("age_old", 1)'
    add_labels(layer, f"{_GROUP} || {ages} || ' Ma' || if({_UNRESOLVED}, '?', '')")


def style_regions(layer: QgsVectorLayer) -> None:
    """Outline the regions, and tint the resolved ones.

    The others may hold most of the globe, and QGIS cannot fill such a polygon in every view.
    """

    def region(colour: str, is_unresolved: bool) -> QgsSymbol:
        fill = "no" if is_unresolved else "solid"
        symbol = QgsFillSymbol.createSimple({"color": colour, "style": fill, "outline_style": "no"})
        outline = QgsGeometryGeneratorSymbolLayer.create({"SymbolType": "Line"})
        outline.setGeometryExpression(_OUTLINE)
        outline.setSubSymbol(line(colour, 0.25))
        symbol.appendSymbolLayer(outline)
        symbol.setOpacity(1 if is_unresolved else 0.45)
        symbol.setClipFeaturesToExtent(False)
        return symbol

    draw(layer, _set_apart(_stages(layer), _UNRESOLVED, "unresolved", region))


def style_change_points(layer: QgsVectorLayer) -> None:
    """Draw diamonds with their ages."""
    layer.setRenderer(QgsSingleSymbolRenderer(marker("diamond", 2.8, "white", "black")))
    add_labels(layer, "round(\"age\", 1) || ' Ma'")


def style_residuals(layer: QgsVectorLayer) -> None:
    """Draw each pole in the colour of its stage; outliers are hollow."""

    def dot(colour: str, is_outlier: bool) -> QgsSymbol:
        return marker("circle", 1.8, *(("white", colour) if is_outlier else (colour, "white")))

    if _is_one_path(layer):
        classes = _numbered({n: f"Stage {n}" for (n,) in distinct(layer, "stage")})
    else:
        classes = _by_age(layer, "age_used", "age_used")
    draw(layer, _set_apart(classes, '"outlier"', "outlier", dot))


def _stages(layer: QgsVectorLayer) -> list[_Class]:
    """Return a class for each stage of one path; several paths share classes of age."""
    if not _is_one_path(layer):
        return _by_age(layer, "age_young", "age_old")
    stages = distinct(layer, "stage", "age_young", "age_old")
    return _numbered({n: f"Stage {n}, {_span(young, old)}" for n, young, old in stages})


def _is_one_path(layer: QgsVectorLayer) -> bool:
    return len(layer.uniqueValues(layer.fields().indexOf("group"), 2)) < 2


def _numbered(labels: dict[int, str]) -> list[_Class]:
    colours = age_colours(max(labels, default=0))
    return [(label, f'"stage" = {n}', colours[n - 1]) for n, label in labels.items()]


def _by_age(layer: QgsVectorLayer, young: str, old: str) -> list[_Class]:
    youngest = layer.minimumValue(layer.fields().indexOf(young))
    oldest = layer.maximumValue(layer.fields().indexOf(old))
    ends = QgsSymbolLayerUtils.prettyBreaks(youngest, oldest, _AGE_CLASSES)
    spans, age = list(pairwise([youngest, *ends])), f'("{young}" + "{old}") / 2'
    bounds = ["", *(f" AND {age} > {low}" for low, _ in spans[1:])]
    return [
        (_span(*span), f"{age} <= {span[1]}{bound}", colour)
        for span, bound, colour in zip(spans, bounds, age_colours(len(spans)), strict=True)
    ]


def _set_apart(
    classes: list[_Class], doubt: str, word: str, symbol: Callable[[str, bool], QgsSymbol]
) -> Iterator[Entry]:
    for label, condition, colour in classes:
        yield Entry(label, f"{condition} AND NOT {doubt}", symbol(colour, False))
        yield Entry(f"{label}, {word}", f"{condition} AND {doubt}", symbol(colour, True))


def _span(young: float, old: float) -> str:
    return f"{round(young, 1):g}-{round(old, 1):g} Ma"
