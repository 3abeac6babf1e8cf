"""The tables of parameters, outputs and fields say what the algorithms do, no more and no less."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "resources" / "samples"
PAGES = {"fitpepsegments": "fit-pep-segments.md", "inpaintboundaries": "inpaint-boundaries.md"}
INPUTS = {
    "fitpepsegments": {"INPUT": SAMPLES / "poles.csv", "BOOTSTRAP": 50},
    "inpaintboundaries": {
        name: SAMPLES / f"{name.lower()}.geojson" for name in ("RIDGES", "TRENCHES", "GAP")
    },
}
#: The sample's own columns, which the residuals carry along.
PASSED_ON = {"RESIDUALS": {"age", "plat", "plon", "a95"}}


def names(text):
    return re.findall(r"`(\w+)`", text)


def rows(algorithm, heading):
    """Yield the cells of each row under a first heading, and the paragraph above its table."""
    paragraphs = (ROOT / "docs" / PAGES[algorithm.name()]).read_text("utf-8").split("\n\n")
    for above, table in zip(["", *paragraphs], paragraphs, strict=False):
        if table.startswith(f"| {heading} |"):
            for line in table.splitlines()[2:]:
                yield [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]], above


def literal(cell):
    """Return a default that is written as a number or a truth value, or else None."""
    if re.fullmatch(r"-?[\d.]+", cell):
        return float(cell)
    return {"true": True, "false": False}.get(cell)


@pytest.fixture(params=PAGES)
def algorithm(request, processing):
    from qgis.core import QgsApplication

    return QgsApplication.processingRegistry().algorithmById(f"platetools:{request.param}")


def inputs(algorithm):
    return {p.name(): p for p in algorithm.parameterDefinitions() if not p.isDestination()}


def test_parameters_and_defaults(algorithm):
    documented = {}
    for (first, default, *_), _ in rows(algorithm, "Parameter"):
        defaults = default.replace("`", "").split(", ")
        for place, name in enumerate(names(first)):
            documented[name] = literal(defaults[min(place, len(defaults) - 1)])
    assert documented == {name: p.defaultValue() for name, p in inputs(algorithm).items()}


def test_choices(algorithm):
    meanings = {name: row[2] for row, _ in rows(algorithm, "Parameter") for name in names(row[0])}
    for name, parameter in inputs(algorithm).items():
        if parameter.type() == "enum":
            labels = [re.match(r"\w+", label)[0].lower() for label in parameter.options()]
            documented = re.findall(r"(?<![\w.])(\d) (\w+)", meanings[name].lower())
            assert documented == [(str(value), label) for value, label in enumerate(labels)]


def test_outputs(algorithm):
    documented = [name for row, _ in rows(algorithm, "Output") for name in names(row[0])]
    assert sorted(documented) == sorted(output.name() for output in algorithm.outputDefinitions())


def test_fields(algorithm, processing):
    definitions = algorithm.parameterDefinitions()
    sinks = {
        p.name(): p.description().split()[-1].lower() for p in definitions if p.type() == "sink"
    }
    documented = defaultdict(set)
    for (first, meaning), above in rows(algorithm, "Field"):
        only = re.match(r"In (`.*?`):", meaning)
        headed = [sink for sink, word in sinks.items() if above[0] == "#" and word in above]
        for sink in set(names(only[1] if only else above) or headed) & set(sinks):
            documented[sink] |= set(names(first))
    given = {name: str(value) for name, value in INPUTS[algorithm.name()].items()}
    results = processing.run(algorithm.id(), given | dict.fromkeys(sinks, "memory:"))
    written = {sink: set(results[sink].fields().names()) for sink in sinks}
    assert documented == {sink: written[sink] - PASSED_ON.get(sink, set()) for sink in sinks}
    assert max(len(name) for fields in written.values() for name in fields) <= 10
