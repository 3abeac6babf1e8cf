"""Both algorithms in the real desktop, where they run on a thread of their own."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_each_algorithm_runs_twice_from_its_dialog(tmp_path):
    script = Path(__file__).with_name("desktop_script.py")
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "qgis", "--nologo"]
    command += ["--noversioncheck", "--profiles-path", tmp_path, "--code", script]
    # QGIS's news feed would reach for the network.
    settings = tmp_path / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        "[app]\nnews-feed\\items\\httpsfeedqgisorg\\disabled=true\n[core]\nNewsFeed\\httpsfeedqgisorg\\disabled=true\n"
    )
    env = os.environ | {"DESKTOP_TEST_FOLDER": str(tmp_path), "QT_QPA_PLATFORM": "xcb"}
    desktop = subprocess.Popen(command, env=env, start_new_session=True)
    try:
        assert desktop.wait(timeout=240) == 0
        report = json.loads((tmp_path / "report.json").read_text())
        assert "error" not in report, report["error"]
        for name in ("fitpepsegments", "inpaintboundaries"):
            first, second = report[name]
            assert first == second
            assert first["ok"]
            assert min(first["features"]) > 0
        with pytest.raises(ProcessLookupError):
            os.kill(report["worker"], 0)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(desktop.pid, signal.SIGKILL)
