"""Remake the example models and their style in resources.

Use the oldest supported QGIS: PLATE_TOOLS_QGIS=3.40 ./run python scripts/make_models.py
"""

import sys
from pathlib import Path
from typing import Any, TypeAlias

from qgis.core import (
    Qgis,
    QgsExpression,
    QgsMapLayer,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildDependency,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingModelParameter,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterExpression,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterString,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QPointF

from plate_tools.plate_tools_plugin.boundary_styles import network_renderer

ROOT = Path(__file__).resolve().parents[1]

Source: TypeAlias = QgsProcessingModelChildParameterSource
#: A column and a row of the designer's canvas.
Place = tuple[float, float]
_Type = Qgis.ProcessingSourceType
_COLUMN, _ROW = 230, 95
_REAL, _WHOLE, _TEXT = range(3)


class Model:
    """A model that is built step by step, with its boxes on a grid."""

    def __init__(self, name: str, description: str) -> None:
        self.model = QgsProcessingModelAlgorithm(name, "Plate Tools examples")
        self.model.setHelpContent({"ALG_DESC": description})
        self._order: list[str] = []

    def input(self, place: Place, definition: QgsProcessingParameterDefinition, tip: str) -> Source:
        """Add a parameter of the model."""
        box = QgsProcessingModelParameter(definition.name())
        box.setPosition(_point(place))
        definition.setHelp(tip)
        self.model.addModelParameter(definition, box)
        self._order.append(definition.name())
        return Source.fromModelParameter(definition.name())

    def value(self, name: str) -> str:
        """Return an expression for a text parameter. Only the dialog fills in defaults itself."""
        default = QgsExpression.quotedString(self.model.parameterDefinition(name).defaultValue())
        return f"coalesce(@{name}, {default})"

    def step(self, place: Place, title: str, algorithm: str, **values: Any) -> Source:
        """Add an algorithm, and return its OUTPUT. Values that are no sources are constants."""
        child = QgsProcessingModelChildAlgorithm(algorithm)
        child.setChildId(_identifier(title))
        child.setDescription(title)
        child.setPosition(_point(place))
        for name, value in values.items():
            sources = value if isinstance(value, list) else [value]
            child.addParameterSources(
                name, [s if type(s) is Source else Source.fromStaticValue(s) for s in sources]
            )
        return Source.fromChildOutput(self.model.addChildAlgorithm(child), "OUTPUT")

    def wait(self, step: Source, earlier: Source) -> None:
        """Run a step after one that only its expressions refer to."""
        dependency = QgsProcessingModelChildDependency(earlier.outputChildId())
        self.model.childAlgorithm(step.outputChildId()).setDependencies([dependency])

    def output(self, place: Place, title: str, source: Source, *, is_needed: bool = False) -> None:
        """Make an output of a step a result of the model.

        QGIS skips an optional result that is not asked for, even if a later step needs it.
        """
        child = self.model.childAlgorithm(source.outputChildId())
        box = QgsProcessingModelOutput(title, title)
        box.setChildId(child.childId())
        box.setChildOutputName(source.outputName())
        box.setMandatory(is_needed)
        box.setPosition(_point(place))
        child.setModelOutputs(child.modelOutputs() | {title: box})

    def save(self, folder: Path) -> None:
        """Write the model to a file of its name."""
        self.model.setParameterOrder(self._order)
        self.model.updateDestinationParameters()
        is_valid, problems = self.model.validate()
        if not is_valid:
            sys.exit("\n".join(problems))
        self.model.toFile(str(folder / f"{_identifier(self.model.name())}.model3"))


def complete_a_network() -> Model:
    """Split one layer of boundaries by type, inpaint, and merge."""
    model = Model(
        "Complete a network",
        "Splits one layer of plate boundaries by a type field, fills the gap, and merges the "
        "proposed lines with the known ones outside it. The defaults suit a GPlates export.",
    )
    classified, gap, continents = _classify(model)
    kinds = {
        name: model.step(
            (column + 1, 2.3),
            name.title(),
            "native:extractbyattribute",
            INPUT=classified,
            FIELD="kind",
            OPERATOR=0,
            VALUE=kind,
        )
        for column, (name, kind) in enumerate(
            [("RIDGES", "ridge"), ("TRENCHES", "trench"), ("OTHER", "other")]
        )
    }
    inpaint = "platetools:inpaintboundaries"
    proposed = model.step((2, 4.1), "Inpaint", inpaint, GAP=gap, CONTINENTS=continents, **kinds)
    model.output((3.3, 4.9), "Report", _also(proposed, "REPORT"))
    scored = _add_field(model, (2, 5.6), proposed, "score", _REAL, "@Inpaint_SCORE")
    known = _also(proposed, "KNOWN")
    known = model.step((0.6, 5.6), "Each once", "native:deleteduplicategeometries", INPUT=known)
    merged = model.step((1, 6.7), "Merge", "native:mergevectorlayers", LAYERS=[scored, known])
    unwanted = Source.fromStaticValue(["fid", "layer", "path"])
    network = model.step((1, 7.7), "Tidy", "native:deletecolumn", INPUT=merged, COLUMN=unwanted)
    model.output((2.2, 8.1), "Network", network, is_needed=True)
    style = Source.fromExpression("env('PLATE_TOOLS_STYLES') || '/network.qml'")
    model.step((1, 8.7), "Style", "native:setlayerstyle", INPUT=network, STYLE=style)
    return model


def _classify(model: Model) -> tuple[Source, Source, Source]:
    """Add the parameters, and a field with each line's kind. Return it, gap and continents."""
    layer, field = QgsProcessingParameterFeatureSource, QgsProcessingParameterField
    lines = model.input(
        (0, 0), layer("BOUNDARIES", "Boundaries", [_Type.VectorLine]), "Lines of every type."
    )
    model.input(
        (1, 0),
        field("TYPE_FIELD", "Type field", "GPGIM_TYPE", "BOUNDARIES"),
        "The field that tells ridges from trenches.",
    )
    for column, name, default in ((2, "Ridge", "ridge|rift"), (3, "Trench", "subduction|trench")):
        model.input(
            (column, 0),
            QgsProcessingParameterString(f"{name.upper()}_TYPES", f"{name} types", default),
            "Words in the type, in either case, with | between them: a regular expression.",
        )
    gap = model.input(
        (3.3, 3.3), layer("GAP", "Gap", [_Type.VectorPolygon]), "The regions to fill."
    )
    continents = model.input(
        (3.3, 4),
        layer("CONTINENTS", "Continents", [_Type.VectorPolygon], optional=True),
        "Continental polygons, inside the gap too.",
    )
    cases = [
        f"WHEN regexp_match(\n  attribute({model.value('TYPE_FIELD')}),\n"
        f"  '(?i)' || {model.value(f'{kind.upper()}_TYPES')}\n) THEN '{kind}'"
        for kind in ("ridge", "trench")
    ]
    kind = "\n".join(["CASE", *cases, "ELSE 'other'", "END"])
    return _add_field(model, (1, 1.1), lines, "kind", _TEXT, kind), gap, continents


def filter_and_fit_poles() -> Model:
    """Filter a compilation of poles, fit it, and export."""
    model = Model(
        "Filter and fit poles",
        "Keeps the poles that pass a filter, fits stages to them, and exports a rotation file for "
        "GPlates and a table of the stages, as CSV, a spreadsheet or any vector format.",
    )
    poles = model.input(
        (0, 0),
        QgsProcessingParameterFeatureSource("POLES", "Poles", [_Type.Vector]),
        "Dated poles, as points or as a table.",
    )
    alpha = "(alpha|\N{GREEK SMALL LETTER ALPHA})"
    # A bare alpha95 may be that of a direction, so it comes last.
    choices = (
        "array_first(array_filter(map_akeys(attributes()), regexp_match(@element, "
        f"'(?i)^({start}).?95($|[^a-z0-9])')))"
        for start in (f"(pole.?)?a|pole.?{alpha}", alpha)
    )
    heading = f"coalesce({', '.join(choices)})"
    digits = "-?[.]?[0-9][0-9.]*(?:[eE][-+]?[0-9]+)?"
    number = f"regexp_substr(replace(attribute({heading}), ',', '.'), '{digits}')"
    precise = f"coalesce(try(to_real({number})), 0) <= 15"
    model.input(
        (1, 0),
        QgsProcessingParameterExpression("FILTER", "Keep those where", precise, "POLES"),
        "By default, poles with an A95 of over 15 degrees are left out.",
    )
    condition = Source.fromExpression(model.value("FILTER"))
    kept = model.step(
        (0.5, 1.2), "Filter", "native:extractbyexpression", INPUT=poles, EXPRESSION=condition
    )
    is_default = f"{model.value('FILTER')} = {QgsExpression.quotedString(precise)}"
    is_idle = f"{is_default} AND aggregate(@Filter_OUTPUT, 'max', if({heading} IS NULL, 0, 1)) = 0"
    check = model.step(
        (2, 1.2),
        "Check for A95",
        "native:raisewarning",
        MESSAGE="No column is headed A95 or alpha95, so the default filter keeps every pole. To "
        "filter by another column, name it in FILTER.",
        CONDITION=Source.fromExpression(f"if({is_idle}, 'TRUE', 'FALSE')"),
    )
    model.wait(check, kept)
    fit = model.step((0.5, 2.4), "Fit", "platetools:fitpepsegments", INPUT=kept)
    results = {"ARCS": "Arcs", "EULER_POLES": "Euler poles", "ROTATION_FILE": "Rotations"}
    for row, (name, title) in enumerate((results | {"REPORT": "Report"}).items()):
        model.output((2, 2.2 + 0.6 * row), title, _also(fit, name), is_needed=name == "EULER_POLES")
    table = _also(fit, "EULER_POLES")
    table = _add_field(model, (0.5, 3.8), table, "n_stages", _WHOLE, "@Fit_SEGMENT_COUNT")
    table = _add_field(model, (0.5, 4.9), table, "fit_rms", _REAL, "@Fit_RMS_MISFIT")
    saved = model.step((0.5, 6), "Export", "native:savefeatures", INPUT=table)
    model.output((2, 6.5), "Stages", saved, is_needed=True)
    return model


def _add_field(
    model: Model, place: Place, layer: Source, name: str, kind: int, formula: str
) -> Source:
    settings = {"FIELD_NAME": name, "FIELD_TYPE": kind, "FORMULA": formula}
    return model.step(place, f"Add {name}", "native:fieldcalculator", INPUT=layer, **settings)


def _also(step: Source, name: str) -> Source:
    """Return another output of a step."""
    return Source.fromChildOutput(step.outputChildId(), name)


def _point(place: Place) -> QPointF:
    return QPointF(140 + _COLUMN * place[0], 60 + _ROW * place[1])


def _identifier(title: str) -> str:
    return title.lower().replace(" ", "_")


def write_style(path: Path) -> None:
    """Write the style of known and proposed lines in one layer."""
    layer = QgsVectorLayer("MultiLineString?field=kind:string&field=support:double", "", "memory")
    layer.setRenderer(network_renderer())
    layer.saveNamedStyle(str(path), categories=QgsMapLayer.StyleCategory.Symbology)


if __name__ == "__main__":
    sys.path.append(str(ROOT / "benchmarks"))
    from interfaces import in_process  # type: ignore[import-not-found]

    in_process()
    for make in (filter_and_fit_poles, complete_a_network):
        make().save(ROOT / "resources" / "examples")
    write_style(ROOT / "resources" / "styles" / "network.qml")
