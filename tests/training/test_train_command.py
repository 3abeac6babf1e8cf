"""``plate-tools train`` as a user meets it."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from plate_tools.core.cli import main
from plate_tools.core.inpaint.model_file import BUNDLED, read_model

SAMPLES = BUNDLED.parents[1] / "samples"
STORED = Path(__file__).parents[1] / "inpaint/stored/data-1.safetensors"
#: The command on a machine without the packages that training must not need.
BARE = """
import sys
sys.modules.update(dict.fromkeys(
    "tqdm tensorboard shapely matplotlib pygplates osgeo qgis pyproj".split()
))
from plate_tools.core.cli import main
words = "train --size 32 --steps 2 --batch 2 --checkpoint-every 1"
main(f"{words} --recipe paper --output paper --data circles".split())
main(f"{words} --output denoising --validate-every 0 --embellish 1".split() + sys.argv[1:])
"""
#: The command with Ctrl+C at work. Tests that run in a shell's background inherit it as ignored.
INTERRUPTIBLE = """
import signal
from plate_tools.core.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


def plate_tools(words, *more):
    main([*words.split(), *map(str, more)])


def test_the_papers_recipe_gives_a_model_that_inpaints(processing, tmp_path):
    model = tmp_path / "m.safetensors"
    plate_tools("train --recipe paper --data voronoi --steps 4 --validate-every 0 --output", model)
    parameters = {name.upper(): str(SAMPLES / f"{name}.geojson") for name in ("ridges", "trenches")}
    parameters |= {"GAP": str(SAMPLES / "gap.geojson"), "MODEL": str(model), "OUTPUT": "memory:"}
    barely_trained = processing.run("platetools:inpaintboundaries", parameters)["OUTPUT"]
    assert barely_trained.fields().names() == ["kind", "gap", "length_km", "support"]


def test_options_reach_the_model_file(tmp_path):
    words = "train --steps 1 --batch 3 --seed 7 --widths 32 32 --blocks 2 --embellish 0.5"
    plate_tools(f"{words} --validate-every 0 --data circles", STORED, "--output", tmp_path / "m")
    model = read_model(tmp_path / "m")
    shape, training = model.generator.architecture, model.training
    assert (shape.size, shape.widths, shape.blocks) == (80, (32, 32), 2)
    assert [training[name] for name in ("steps", "batch", "seed", "embellish")] == [1, 3, 7, 0.5]
    assert training["data"][-1]["source"] == "synthetic: circles"
    assert training["data"][0]["ages_ma"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--width 8", "--width is an option of --recipe paper"),
        ("--no-attention", "The recipe denoising takes --size, --widths, --blocks"),
        ("--recipe paper --widths=32", "--widths is an option of --recipe denoising"),
        ("--recipe paper --adversarial nan", "nan is not a number from 0 upwards"),
        ("--recipe gan", "invalid choice: 'gan'"),
        ("--wdths 32", "unrecognized arguments: --wdths"),
        ("--widths 33", "its width is 33"),
        ("--size 4 --widths 32", "--size is 4, and must be 8 or more"),
        ("--basins 1", "--basins is 1, and must be 0 to 0.9"),
        ("--blind 1", "--blind is 1, and must be between 0 and 1"),
        ("--embellish 2", "2 is not a number from 0 to 1"),
        ("--steps 0", "0 is not a whole number from 1"),
        ("--data vornoi", "vornoi is neither a file nor one of circles, ellipses, voronoi"),
        ("--start-from absent", "There is no file absent"),
    ],
)
def test_mistakes_are_named_and_leave_nothing(tmp_path, capsys, words, message):
    with pytest.raises(SystemExit) as stop:
        plate_tools(f"train --data voronoi {words} --output", tmp_path / "m")
    assert stop.value.code
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert not list(tmp_path.iterdir())


def test_help_lists_the_options_of_the_chosen_recipe(capsys):
    with pytest.raises(SystemExit):
        plate_tools("train --recipe paper --help")
    text = capsys.readouterr().out
    assert "--no-attention" in text
    assert "--widths" not in text


def test_training_needs_no_other_packages(tmp_path):
    command = [sys.executable, "-c", BARE, "--data", "earthlike", STORED]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    for text in ("pip install tensorboard", "step 1/2: ", "step 2/2: "):
        assert process.stderr.count(text) == 2
    assert "raster F1" in process.stderr
    assert sorted(file.name for file in tmp_path.iterdir()) == ["denoising", "paper"]


def test_a_terminal_without_tqdm_gets_plain_lines(tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    caplog.set_level("INFO")
    words = "train --data circles --size 32 --widths 32 --steps 2 --batch 2 --validate-every 0"
    plate_tools(f"{words} --output", tmp_path / "m")
    assert (caplog.text.count("pip install tqdm"), caplog.text.count("step 2/2: loss")) == (1, 1)


def test_a_terminal_shows_a_bar_and_ctrl_c_one_line(tmp_path, capsys):
    termios = pytest.importorskip("termios")
    words = "train --data voronoi --size 32 --widths 32 --batch 2 --checkpoint-every 5 --workers 1"
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-c", INTERRUPTIBLE, *words.split(), "--output", "m"]
    process = subprocess.Popen(command, cwd=tmp_path, stderr=terminal, start_new_session=True)
    os.close(terminal)
    try:
        shown = b""
        while b"% waiting" not in shown or not (tmp_path / "m.checkpoint").exists():
            shown += os.read(screen, 4096)
        with pytest.raises(SystemExit):
            plate_tools(f"{words} --output", tmp_path / "m")
        assert "Another run is writing" in capsys.readouterr().err
        os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):  # The terminal closes.
            while more := os.read(screen, 4096):
                shown += more
        assert process.wait(60) == 130
    finally:
        process.kill()
        os.close(screen)
    assert b"/20000 [" in shown
    assert b"Traceback" not in shown
    assert shown.splitlines()[-1].startswith(b"Interrupted. Repeat the command to go on from step")
