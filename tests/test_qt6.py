"""The plugin's source keeps to what both Qt 5 and Qt 6 have."""

import ast
import importlib
import re
from enum import Enum
from pathlib import Path

import pytest
from qgis.PyQt.QtCore import Qt

FILES = sorted((Path(__file__).parents[1] / "plate_tools_plugin").glob("*.py"))
ENUMS = (type(Qt.AlignmentFlag), type(Enum))


def unscoped_enums(source):
    """Return names such as ``Qt.AlignLeft``, which Qt 6 has only as members of their enum."""
    nodes = list(ast.walk(ast.parse(source)))
    classes = {
        alias.name: getattr(importlib.import_module(node.module), alias.name, None)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("qgis")
        for alias in node.names
    }
    return [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute) and (owner := classes.get(getattr(node.value, "id", "")))
        if isinstance(type(getattr(owner, node.attr, None)), ENUMS)
    ]


def test_enums_have_their_scope():
    lax = (
        "from qgis.core import Qgis, QgsFeatureSink\nQgsFeatureSink.FastInsert, Qgis.WkbType.Point"
    )
    assert unscoped_enums(lax) == ["QgsFeatureSink.FastInsert"]
    assert [name for file in FILES for name in unscoped_enums(file.read_text("utf-8"))] == []


@pytest.mark.parametrize("gone", [r"\bPyQt5\b", r"\.exec_\(", r"\bQVariant\b", r"\bQRegExp\b"])
def test_nothing_of_qt_5_alone_is_used(gone):
    assert [file.name for file in FILES if re.search(gone, file.read_text("utf-8"))] == []
