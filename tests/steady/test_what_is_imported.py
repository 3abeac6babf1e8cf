"""Starting is quick because little is imported."""

import subprocess
import sys

from speed_rows import job

#: Lists what the worker has imported once it has read its networks.
WORKER = """
import sys
from plate_tools.core.inpaint import discriminator, fill, messages, model_file, scoring, worker
model_file.read_model(), discriminator.bundled_scorer()
print(*sys.modules)
"""


def test_loading_the_plugin_imports_only_qgis_and_the_standard_library():
    assert job("plugin_load")["heavy"] == []


def test_the_worker_imports_nothing_slow_that_it_does_not_need():
    modules = subprocess.check_output([sys.executable, "-c", WORKER], text=True).split()
    assert "torch" in modules
    slow = {"sympy", "torch._dynamo", "matplotlib", "osgeo", "qgis", "scipy.stats"}
    assert slow.intersection(modules) == set()
