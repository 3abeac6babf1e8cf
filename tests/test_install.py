"""The zip in an empty profile, the wheel, and pip from a git URL."""

import configparser
import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path, PurePosixPath, PureWindowsPath

import interfaces
import pytest
import yaml
from environments import ROOT, make_python, qgis_variables, site_packages

from plate_tools.core.inpaint.packages import instructions

SHIPPED = ("core", "plate_tools_plugin", "resources")
AT_THE_TOP = ("__init__.py", "metadata.txt", "LICENSE", "README.md", "CHANGELOG.md", "CITATION.cff")
SAMPLES = ROOT / "resources" / "samples"
LAYERS = {name: SAMPLES / f"{name.lower()}.geojson" for name in ("RIDGES", "TRENCHES", "GAP")}
PIP = ("--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir", "--quiet")


def call(*command, **options):
    process = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def contents(folder):
    """Return the bytes of each file under a folder, without Python's caches."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def differences(first, second):
    return sorted(name for name in first | second if first.get(name) != second.get(name))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the checkout, with its tests and docs, so that builds leave nothing behind."""
    copy = tmp_path_factory.mktemp("source")
    for name in (*SHIPPED, "tests", "docs", "scripts"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, copy)
    return copy


@pytest.fixture(scope="module")
def plugin(archive, tmp_path_factory):
    """The zip's folder, unpacked into an empty profile."""
    plugins = tmp_path_factory.mktemp("new user") / "profiles" / "default" / "python" / "plugins"
    shutil.unpack_archive(archive, plugins)
    return plugins / "plate_tools"


@pytest.fixture(scope="module")
def bare_qgis(plugin, bare_python):
    """Run an algorithm of the zip in a QGIS that has no packages for inpainting."""
    variables = qgis_variables(plugin.parents[4], bare_python)
    call("qgis_process", "plugins", "enable", "plate_tools", env=variables)
    return lambda algorithm, inputs, **more: interfaces.qgis_process(
        f"platetools:{algorithm}", inputs, variables | more
    )


@pytest.fixture
def choose_python(plugin):
    """Store the provider's setting in the profile, as the Options dialog does."""
    (settings,) = plugin.parents[2].glob("QGIS/QGIS*.ini")
    before = settings.read_text()
    yield lambda python: settings.write_text(
        f"{before}\n[Processing]\nConfiguration\\PLATETOOLS_PYTHON={python}\n"
    )
    settings.write_text(before)


def test_the_zip_holds_the_product_and_nothing_else(archive, plugin):
    expected = {name: (ROOT / name).read_bytes() for name in AT_THE_TOP}
    for folder in SHIPPED:
        expected |= {f"{folder}/{name}": data for name, data in contents(ROOT / folder).items()}
    assert differences(contents(plugin), expected) == []
    with zipfile.ZipFile(archive) as opened:
        names = opened.namelist()
    assert all(name.startswith("plate_tools/") for name in names)
    refused = r"/\.|__pycache__|__MACOSX|\.(pyc|so|dll|dylib|exe|sh|bat|pkl|pt)$"
    assert [name for name in names if re.search(refused, name)] == []
    assert archive.stat().st_size <= 25_000_000


def test_the_metadata_meets_the_rules_of_the_plugin_repository(plugin):
    parser = configparser.ConfigParser()
    parser.read(plugin / "metadata.txt")
    metadata = parser["general"]
    required = ("name", "description", "about", "version", "author", "qgisMinimumVersion")
    assert all(metadata[key] for key in required)
    assert (metadata["qgisMaximumVersion"], metadata["hasProcessingProvider"]) == ("4.99", "yes")
    assert "supportsQt6" not in metadata
    assert (plugin / metadata["icon"]).is_file()
    assert all(name in metadata["about"] for name in ("torch", "scikit-image", "safetensors"))
    assert "GNU GENERAL PUBLIC LICENSE" in (plugin / "LICENSE").read_text()
    guide = (ROOT / "docs" / "contributing.md").read_text()
    assert all(f"`{key}`" in guide for key, value in metadata.items() if not value)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    citation = yaml.safe_load((plugin / "CITATION.cff").read_text())
    assert metadata["version"] == project["version"] == citation["version"]


def test_bandit_finds_nothing_in_the_zip(plugin):
    report = call(sys.executable, "-m", "bandit", "--recursive", plugin)
    assert "No issues identified" in report
    assert int(re.search(r"Total lines of code: (\d+)", report)[1]) > 1000


def test_a_bare_qgis_fits_poles(bare_qgis, tmp_path):
    files = {"ARCS": "arcs.gpkg", "CONFIDENCE": "c.gpkg", "ROTATION_FILE": "a.rot"}
    outputs = {name: tmp_path / file for name, file in (files | {"REPORT": "r.html"}).items()}
    process = bare_qgis("fitpepsegments", outputs | {"INPUT": SAMPLES / "poles.csv"})
    assert process.returncode == 0, process.stderr
    assert json.loads(process.stdout)["results"]["RMS_MISFIT"] < 1
    assert all(file.stat().st_size for file in outputs.values())


def test_a_bare_qgis_says_how_to_get_inpainting(bare_qgis, tmp_path):
    process = bare_qgis("inpaintboundaries", LAYERS | {"OUTPUT": tmp_path / "a.gpkg"})
    assert process.returncode == 1
    assert "torch (No module named 'torch'); scikit-image (" in process.stderr
    assert instructions(Path.home() / "plate-tools-env", sys.platform) in process.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_qgis_without_scipy_loads_the_plugin_and_names_it(bare_qgis, plugin, tmp_path):
    variables = qgis_variables(plugin.parents[4], make_python(tmp_path, ["scipy"]))
    process = bare_qgis("fitpepsegments", {"INPUT": SAMPLES / "poles.csv"}, **variables)
    assert process.returncode == 1
    assert "which lacks scipy" in process.stderr
    assert "apt install python3-scipy" in process.stderr


def test_the_setting_names_a_separate_environment(
    bare_qgis, separate_python, choose_python, tmp_path
):
    choose_python(separate_python)
    output = tmp_path / "proposed.geojson"
    outputs = {"OUTPUT": output, "DIVERGENCE": tmp_path / "d.tif", "REPORT": tmp_path / "r.html"}
    process = bare_qgis("inpaintboundaries", LAYERS | outputs | {"SAMPLES": 1})
    assert process.returncode == 0, process.stderr
    assert "ridge" in {x["properties"]["kind"] for x in json.loads(output.read_text())["features"]}


def test_the_variable_overrides_the_setting_and_may_name_the_folder(
    bare_qgis, separate_python, choose_python, tmp_path
):
    choose_python(separate_python)
    named = make_python(tmp_path / "with space", ["torch"])
    process = bare_qgis("inpaintboundaries", LAYERS, PLATE_TOOLS_PYTHON=f'"{named.parents[1]}"')
    assert f"{named}3 cannot import: torch" in process.stderr


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_manual_has_the_commands_of_the_message(platform):
    folder = (PureWindowsPath if platform == "win32" else PurePosixPath)("plate-tools-env")
    said = instructions(folder, platform).replace('"', "").splitlines()
    commands = [line.strip() for line in said if line.startswith("  ")]
    assert len(commands) == (2 if platform == "darwin" else 3)
    assert set(commands) <= set((ROOT / "docs" / "install.md").read_text().splitlines())


def test_the_commands_quote_a_home_with_a_space():
    assert '"C:\\A B\\env\\Scripts\\python.exe" -m pip' in instructions(
        PureWindowsPath("C:/A B/env"), "win32"
    )
    assert "python3 -m venv '/a b/env'" in instructions(PurePosixPath("/a b/env"), "darwin")


def wheel(source, folder):
    call(sys.executable, "-m", "pip", "wheel", *PIP, "--wheel-dir", folder, source)
    (built,) = folder.glob("plate_tools-*-py3-none-any.whl")
    return built


def git_url(source, folder):
    git = ("git", f"--git-dir={folder / '.git'}", f"--work-tree={source}")
    call("git", "init", folder)
    call(*git, "add", ".", cwd=source)
    author = ("-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    call(*git, *author, "commit", "--no-verify", "--message=Copy")
    return f"git+{folder.as_uri()}"


def test_pip_gives_the_files_of_the_zip_and_runs_both_jobs(source, plugin, tmp_path):
    outside = {"cwd": tmp_path, "env": {"PATH": str(Path(shutil.which("git")).parent)}}
    for build in (git_url, wheel):
        folder = tmp_path / build.__name__
        python = make_python(folder, ("osgeo", "PyQt", "pygplates"))
        call(python, "-m", "pip", "install", *PIP, build(source, folder / "built"), **outside)
        installed = site_packages(folder) / "plate_tools"
        assert differences(contents(installed), contents(plugin)) == []
        where = call(python, "-c", "import plate_tools; print(plate_tools.__file__)", **outside)
        assert Path(where.strip()).parent == installed
        assert python.with_name("plate-tools").is_file()
    # Both installations hold the same bytes, so one is run.
    examples, _ = (source / "docs" / "python-api.md").read_text().split("## Inside QGIS")
    (tmp_path / "examples.txt").write_text(examples)
    call(python, "-m", "doctest", "examples.txt", **outside)
    assert "train" in call(python.with_name("plate-tools"), "--help", **outside)
