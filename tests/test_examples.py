"""The examples in docstrings and in the manual run as written."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import pytest

import plate_tools.core

ROOT = Path(__file__).parents[1]
MODULES = [
    module.name
    for module in pkgutil.walk_packages(plate_tools.core.__path__, "plate_tools.core.")
    if not module.ispkg
    and ">>>" in Path(module.module_finder.find_spec(module.name).origin).read_text()
]
PAGES = [page for page in sorted((ROOT / "docs").glob("*.md")) if ">>>" in page.read_text()]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples(name):
    assert doctest.testmod(importlib.import_module(name)).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.usefixtures("processing")
def test_manual_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # test_install.py runs what comes before this heading, where pip has installed the package.
    text = page.read_text().replace("```", "").split("## Inside QGIS")[-1]
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0
