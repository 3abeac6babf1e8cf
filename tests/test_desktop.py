"""The zip in the real desktop, with an empty profile and no torch. Runs have their own thread here.

One visit serves every test. With ``--basetemp FOLDER``, its screenshots are in FOLDER/desktop0.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from environments import qgis_variables

pytestmark = pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")

#: Keeps QGIS from reaching for the network.
OFFLINE = r"""
[app]
news-feed\items\httpsfeedqgisorg\disabled=true
[core]
NewsFeed\httpsfeedqgisorg\disabled=true
[fonts]
downloadMissingFonts=false
[plugin-manager]
automatically-check-for-updates=false
"""
PEP, INPAINT = "fitpepsegments", "inpaintboundaries"


@pytest.fixture(scope="module")
def seen(archive, bare_python, separate_python, tmp_path_factory):
    """What desktop_script.py noted."""
    folder = tmp_path_factory.mktemp("desktop")
    settings = folder / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text(OFFLINE)
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "qgis", "--nologo"]
    command += ["--noversioncheck", "--profiles-path", folder]
    command += ["--code", Path(__file__).with_name("desktop_script.py")]
    given = {"FOLDER": folder, "ZIP": archive, "PYTHON": separate_python}
    env = qgis_variables(folder, bare_python) | {"QT_QPA_PLATFORM": "xcb"}
    # QGIS names a layer after its file only if that is not in the temporary folder.
    env["TMPDIR"] = str(tmp_path_factory.mktemp("scratch"))
    env |= {f"DESKTOP_TEST_{name}": str(path) for name, path in given.items()}
    desktop = subprocess.Popen(command, cwd=folder, env=env, start_new_session=True)
    try:
        assert desktop.wait(timeout=900) == 0
    finally:
        with suppress(ProcessLookupError):
            os.killpg(desktop.pid, signal.SIGKILL)
    report = json.loads((folder / "report.json").read_text())
    assert "error" not in report, report["error"]
    assert report["installed in"].startswith(str(folder))
    return report


def names(run):
    return [name for name, _, _ in run["layers"]]


def test_the_menu_comes_and_everything_goes(seen):
    assert seen["menu"][:2] == ["Fit PEP segments…", "Inpaint plate boundaries…"]
    assert seen["left"] == {"menu": False, "provider": False, "worker": False}


def test_few_parameters_are_in_front(seen):
    fields = ["AGE_FIELD", "A95_FIELD", "GROUP_FIELD"]
    assert seen[PEP]["in front"] == ["INPUT", *fields, "METHOD", "SEGMENTS"]
    layers = ["RIDGES", "TRENCHES", "OTHER", "GAP", "CONTINENTS"]
    assert seen[INPAINT]["in front"] == [*layers, "SAMPLES"]


def test_layers_and_fields_are_preselected(seen):
    assert seen[PEP]["chosen"] == {"INPUT": "poles", "AGE_FIELD": "age", "A95_FIELD": "a95"}
    layers = ("RIDGES", "TRENCHES", "OTHER", "GAP")
    assert seen[INPAINT]["chosen"] == {name: name.lower() for name in layers}


@pytest.mark.parametrize(("name", "doi"), [(PEP, "cageo.2022.105150"), (INPAINT, "2018TC005427")])
def test_help_icon_and_tooltips(seen, name, doi):
    assert doi in seen[name]["help"]
    assert seen[name]["has icon"]
    # QGIS gives every tooltip a title and an identifier, in a paragraph each.
    assert [key for key, tip in seen[name]["tooltips"].items() if tip.count("<p>") < 3] == []


def test_tooltips_have_units(seen):
    tooltips = seen[PEP]["tooltips"]
    units = {"AGE": r"\bMa\b", "A95|LAT_|LON_|SITE": "[Dd]egrees", "BREAKS": "Ma"}
    units |= {"DURATION": "Myr", "RATE": "degrees/Myr", "PENALTY": "radians"}
    for pattern, unit in units.items():
        tips = [tip for name, tip in tooltips.items() if re.search(pattern, name)]
        assert tips
        assert all(re.search(unit, tip) for tip in tips)


def test_run_alone_gives_named_results_and_says_what_was_chosen(seen):
    poles, lines = seen[PEP]["defaults"], seen[INPAINT]["defaults"]
    assert names(poles) == ["Euler poles (poles)", "Arcs (poles)"]
    assert re.search(r"Took .* age from 'age'.*chose 5 stages", poles["log"], re.DOTALL)
    assert names(lines) == ["Proposed boundaries (gap)"]
    assert re.search(r"bundled generator on \w+.*km of boundaries", lines["log"], re.DOTALL)


def test_a_second_run_stacks_points_over_lines_over_areas(seen):
    stacks = {
        name: [x.split(" (")[0] for x in names(seen[name]["everything"])] for name in (PEP, INPAINT)
    }
    assert stacks == {
        PEP: ["Euler poles", "Change points", "Arcs", "Residuals", "Confidence regions"],
        INPAINT: [
            *("Proposed boundaries", "Alternatives", "Known boundaries"),
            *("Probability", "Probability", "Divergence", "Filled area"),
        ],
    }
    _, count, legend = seen[PEP]["everything"]["layers"][0]
    assert [label.split(",")[0] for label in legend] == [f"Stage {k + 1}" for k in range(count)]


def test_without_torch_the_log_has_the_commands_and_the_setting(seen):
    log = seen["without torch"]["log"]
    assert re.search(r"-m venv .*-m pip install .*Providers > Plate Tools", log, re.DOTALL)


def test_the_cancel_button_stops_a_run(seen):
    assert "Cancelled. Nothing was written." in seen["cancelled"]["log"]
    assert seen["cancelled"]["layers"] == []


def test_the_menu_steps_through_the_alternatives(seen):
    assert seen["alternatives"] == ["Alternative 2", "Alternative 1", "Alternative 8"]


def test_selections_and_filters(seen):
    assert "11 poles from 0 to 20 Ma" in seen["selected"]["log"]
    assert "7 poles from 88 to 100 Ma" in seen["filtered"]["log"]


def test_batches_give_styled_layers(seen):
    arcs, lines = (sorted(seen[f"batch of {name}"]["layers"]) for name in ("ARCS", "OUTPUT"))
    assert [(name, count, len(legend)) for name, count, legend in arcs] == [
        ("arcs1", 2, 2),
        ("arcs2", 3, 3),
    ]
    assert [name for name, _, _ in lines] == ["output1", "output2"]
    assert all(legend[0].startswith("Ridge, support") for _, _, legend in lines)


def test_the_models_give_styled_layers(seen):
    ((name, _, legend),) = seen["complete a network"]["layers"]
    assert (name, legend[0]) == ("Network", "Ridge, known")
    legends = {name: legend for name, _, legend in seen["filter and fit poles"]["layers"]}
    assert all(legends[name][1].startswith("Stage 2, ") for name in ("Arcs", "Euler poles"))
