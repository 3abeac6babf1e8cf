"""How the results of Inpaint plate boundaries are drawn."""

from collections.abc import Iterator

from qgis.core import (
    Qgis,
    QgsColorRampLegendNodeSettings,
    QgsColorRampShader,
    QgsFeatureRenderer,
    QgsFillSymbol,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsProperty,
    QgsRasterLayer,
    QgsRasterShader,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
    QgsSymbolLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor

from ..core.colours import DIVERGENCE_COLOURS, GAP_COLOUR, KIND_COLOURS, WEAK
from .symbols import Entry, distinct, draw, line, renderer

#: In millimetres. Kinds differ in width as well, for prints in grey.
_WIDTHS = {"ridge": 0.7, "trench": 1.1, "other": 0.4}
#: Label, condition, dashes and opacity.
_SUPPORT = (
    (f"support {WEAK} or more", f'"support" >= {WEAK}', "", 1.0),
    (f"support 0.3 to {WEAK}", f'"support" >= 0.3 AND "support" < {WEAK}', "2.2;1", 0.8),
    ("support under 0.3", '"support" < 0.3', "0.7;1", 0.6),
)


def style_proposal(layer: QgsVectorLayer) -> None:
    """Colour lines by kind. The less support one has, the paler and the more broken it is."""
    draw(layer, _proposed())


def style_gap(layer: QgsVectorLayer) -> None:
    """Tint the gaps. They have no outline, which would show their cuts at the antimeridian."""
    symbol = QgsFillSymbol.createSimple({"color": GAP_COLOUR, "outline_style": "no"})
    symbol.setOpacity(0.25)
    layer.setRenderer(QgsSingleSymbolRenderer(symbol))


def style_known(layer: QgsVectorLayer) -> None:
    """Colour known lines by kind, thinner than proposed ones."""
    layer.setRenderer(renderer(_known(kind, f"\"kind\" = '{kind}'") for kind in KIND_COLOURS))


def known_renderer(kind: str) -> QgsFeatureRenderer:
    """Return the renderer of a layer of known lines of one kind."""
    return renderer([_known(kind, "TRUE")])


def network_renderer() -> QgsFeatureRenderer:
    """Return the renderer of proposed lines together with known ones, which have no support."""
    known = (_known(kind, f'"kind" = \'{kind}\' AND "support" IS NULL') for kind in KIND_COLOURS)
    return renderer([*known, *_proposed()])


def style_alternatives(layer: QgsVectorLayer) -> None:
    """Give each alternative a tick box in the legend, and tick the first."""
    samples = [sample for (sample,) in distinct(layer, "sample")]
    layer.setRenderer(renderer(map(_alternative, samples)))
    for place in range(1, len(samples)):
        layer.renderer().updateCategoryRenderState(place, False)


def step_alternatives(layer: QgsVectorLayer, step: int) -> str:
    """Show only the alternative that is some steps from the one shown, and return its label."""
    items = layer.renderer().legendSymbolItems()
    if not items:
        return "No alternative has a boundary."
    is_shown = [layer.renderer().legendSymbolItemChecked(item.ruleKey()) for item in items]
    chosen = (is_shown.index(True) + step) % len(items) if any(is_shown) else 0
    for place, item in enumerate(items):
        layer.renderer().checkLegendSymbolItem(item.ruleKey(), place == chosen)
    layer.emitStyleChanged()
    layer.triggerRepaint()
    return items[chosen].label()


def style_divergence(layer: QgsRasterLayer) -> None:
    """Draw a diverging ramp, lighter than the lines that lie on it."""
    trench, neither, ridge = map(QColor, DIVERGENCE_COLOURS)
    ramp = QgsGradientColorRamp(trench, ridge, stops=[QgsGradientStop(0.5, neither)])
    _shade(layer, 1, ramp, (-1, 1), ("-1, trench", "1, ridge"))


def style_probability(layer: QgsRasterLayer) -> None:
    """Draw the band of ridges. A layer shows one band, so trenches get a second layer below it."""
    name, project = layer.name(), layer.project()
    if project is not None and (node := project.layerTreeRoot().findLayer(layer)) is not None:
        trenches = project.addMapLayer(layer.clone(), addToLegend=False)
        node.parent().insertLayer(node.parent().children().index(node) + 1, trenches)
        _shade_chance(trenches, 2, "trench", name)
    _shade_chance(layer, 1, "ridge", name)


def _known(kind: str, condition: str) -> Entry:
    return Entry(f"{kind.title()}, known", condition, line(KIND_COLOURS[kind], _WIDTHS[kind] / 2))


def _proposed() -> Iterator[Entry]:
    for kind, colour in KIND_COLOURS.items():
        for label, condition, dashes, opacity in _SUPPORT:
            symbol = line(colour, _WIDTHS[kind], dashes)
            symbol.setOpacity(opacity)
            yield Entry(f"{kind.title()}, {label}", f"\"kind\" = '{kind}' AND {condition}", symbol)


def _alternative(sample: int) -> Entry:
    symbol = line(KIND_COLOURS["other"], 0.35)
    cases = " ".join(f"WHEN \"kind\" = '{kind}' THEN '{c}'" for kind, c in KIND_COLOURS.items())
    colour = QgsProperty.fromExpression(f"CASE {cases} END")
    symbol.symbolLayer(0).setDataDefinedProperty(QgsSymbolLayer.Property.StrokeColor, colour)
    return Entry(f"Alternative {sample}", f'"sample" = {sample}', symbol)


def _shade_chance(layer: QgsRasterLayer, band: int, kind: str, name: str) -> None:
    clear, solid = QColor(KIND_COLOURS[kind]), QColor(KIND_COLOURS[kind])
    clear.setAlpha(0)
    _shade(layer, band, QgsGradientColorRamp(clear, solid), (0, 1), ("0", "1"))
    layer.setName(f"{name}, {kind}")


def _shade(
    layer: QgsRasterLayer,
    band: int,
    ramp: QgsGradientColorRamp,
    span: tuple[int, int],
    labels: tuple[str, str],
) -> None:
    colours = QgsColorRampShader(*span, ramp, Qgis.ShaderInterpolationMethod.Linear)
    colours.classifyColorRamp()
    legend = QgsColorRampLegendNodeSettings()
    legend.setMinimumLabel(labels[0])
    legend.setMaximumLabel(labels[1])
    colours.setLegendSettings(legend)
    shader = QgsRasterShader(*span)
    shader.setRasterShaderFunction(colours)
    shaded = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), band, shader)
    shaded.setClassificationMin(span[0])
    shaded.setClassificationMax(span[1])
    shaded.setOpacity(0.6)
    layer.setRenderer(shaded)
