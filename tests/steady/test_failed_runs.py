"""A run that fails leaves earlier files as they were, adds none, and does not spoil the next."""

import resource
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from inpaint.boundary_files import RIDGE
from qgis.core import QgsProcessingException, QgsProcessingFeedback, QgsVectorLayer
from steady_worlds import INPAINT, LINES, PEP, POLES, contents, inputs, memory_layer

#: In the order of writing. A small file comes first, so that there is something to take back.
FILES = {
    PEP: {"EULER_POLES": "a.geojson", "ROTATION_FILE": "b.rot", "RESIDUALS": "c.gpkg"},
    INPAINT: {"OUTPUT": "a.shp", "ALTERNATIVES": "b.gpkg", "DIVERGENCE": "c.tif"},
}


@pytest.fixture
def earlier(tmp_path):
    """Return the parameters of a run whose outputs would replace files, and check those after."""
    folder = tmp_path / "results"
    folder.mkdir()
    for names in FILES.values():
        for name in names.values():
            (folder / name).write_text("earlier work")
    before = contents(folder)
    yield (
        lambda algorithm: (
            inputs(algorithm, tmp_path / "inputs")
            | {output: str(folder / name) for output, name in FILES[algorithm].items()}
        )
    )
    assert contents(folder) == before


@contextmanager
def files_limited_to(size):
    """Make writing fail past a size, as it does when the disk fills up."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def worker(processing):
    """Return a function that gives the worker's process, which is started if need be."""
    from plate_tools.plate_tools_plugin import worker_client

    def process():
        worker_client.start_worker()
        return worker_client._worker.process

    return process


@pytest.mark.parametrize(
    ("algorithm", "only", "size"),
    [
        (PEP, None, 50_000),
        (PEP, "EULER_POLES", 300),
        (PEP, "ROTATION_FILE", 100),
        (INPAINT, None, 50_000),
        (INPAINT, "OUTPUT", 300),
        (INPAINT, "DIVERGENCE", 1000),
    ],
)
def test_a_full_disk(processing, worker, earlier, algorithm, only, size):
    parameters = earlier(algorithm) | {
        name: None for name in FILES[algorithm] if only not in (None, name)
    }
    # The worker would inherit the limit, and keep it.
    worker()
    with pytest.raises(QgsProcessingException, match=r"^Cannot write"), files_limited_to(size):
        processing.run(algorithm, parameters)


@pytest.mark.parametrize("algorithm", [PEP, INPAINT])
def test_cancelling_once_a_file_is_written(processing, earlier, tmp_path, algorithm):
    from plate_tools.core.staging import Staging

    feedback, written = QgsProcessingFeedback(), []

    def cancel(frame, event, _):
        if event == "call" and frame.f_code is Staging.stand_in.__code__:
            written.extend(tmp_path.glob("results/.plate_tools-*/new/a.*"))
            if written:
                feedback.cancel()

    parameters = earlier(algorithm)
    sys.setprofile(cancel)
    try:
        with pytest.raises(QgsProcessingException, match="Cancelled"):
            processing.run(algorithm, parameters, feedback=feedback)
    finally:
        sys.setprofile(None)


def test_a_worker_out_of_memory_says_so(processing, worker, earlier):
    parameters = earlier(INPAINT)
    processing.run(INPAINT, parameters | dict.fromkeys(FILES[INPAINT]))
    resource.prlimit(worker().pid, resource.RLIMIT_AS, (2**20, 2**20))
    # The request is larger than any memory that the worker has to spare.
    ridge = memory_layer(RIDGE.segmentize(1e-4))
    with pytest.raises(QgsProcessingException, match="out of memory"):
        processing.run(INPAINT, parameters | {"RIDGES": ridge})


def test_a_worker_that_died_between_runs_is_replaced(processing, worker, tmp_path):
    process = worker()
    process.kill()
    process.wait()
    results = processing.run(INPAINT, inputs(INPAINT, tmp_path) | {LINES[INPAINT]: "memory:"})
    assert results["OUTPUT"].featureCount() > 0


@pytest.mark.parametrize("is_layer", [False, True])
@pytest.mark.parametrize(
    ("algorithm", "source", "output"), [(PEP, "INPUT", "RESIDUALS"), (INPAINT, "GAP", "AREA")]
)
def test_an_output_cannot_replace_an_input(
    processing, tmp_path, algorithm, source, output, is_layer
):
    given = inputs(algorithm, tmp_path) | dict.fromkeys(list(FILES[algorithm])[:1], "memory:")
    path = str(shutil.copy(given[source], tmp_path / f"copy{Path(given[source]).suffix}"))
    before = contents(tmp_path)
    given |= {source: QgsVectorLayer(path) if is_layer else f"{path}|layerid=0", output: path}
    with pytest.raises(QgsProcessingException, match=f"replace the file that {source} is read"):
        processing.run(algorithm, given)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("{}", "{}/gap.shp"),
        ("{}|layername=gap", "{}/gap.shp"),
        ("{}/all.gpkg|layername=GAP", "ogr:dbname='{}/all.gpkg' table=gap (geom)"),
        ("{}/all.gpkg|subset=select * from other", "ogr:dbname='{}/all.gpkg' table=other (geom)"),
        ("{}/all.gpkg", "ogr:dbname='{}/all.gpkg' table=\"gap\" (geom)"),
        ("{}/all.gpkg|layername=other", "ogr:dbname='{}/all.gpkg' table=\"Other\" (geom)"),
    ],
)
def test_an_input_is_spared_in_a_folder_and_in_a_database(processing, tmp_path, source, output):
    given = inputs(INPAINT, tmp_path) | {"OUTPUT": "memory:"}
    (folder := tmp_path / "layers").mkdir()
    tables = [f"ogr:dbname='{folder}/all.gpkg' table=\"{x}\" (geom)" for x in ("gap", "other")]
    for copy in (str(folder / "gap.shp"), *tables):
        processing.run("native:promotetomulti", {"INPUT": given["GAP"], "OUTPUT": copy})
    given |= {"GAP": source.format(folder)}
    with pytest.raises(QgsProcessingException, match="that GAP is read from"):
        processing.run(INPAINT, given | {"AREA": output.format(folder)})
    beside = output.lower().replace("gap", "area").replace("other", "gap")
    assert QgsVectorLayer(processing.run(INPAINT, given | {"AREA": beside.format(folder)})["AREA"])


def test_an_input_is_spared_under_the_address_of_a_provider(processing, tmp_path):
    path = Path(shutil.copy(POLES, tmp_path / "my poles.csv"))
    given = inputs(PEP, tmp_path) | {"EULER_POLES": "memory:", "RESIDUALS": str(path)}
    with pytest.raises(QgsProcessingException, match="replace the file that INPUT is read from"):
        processing.run(PEP, given | {"INPUT": f"delimitedtext://{path.as_uri()}?type=csv"})
    assert path.read_bytes() == Path(POLES).read_bytes()


def test_a_table_is_spared_in_a_folder_with_an_apostrophe(processing, tmp_path):
    (folder := tmp_path / "today's").mkdir()
    table = "ogr:dbname='{}/all.gpkg' table=poles".format(str(folder).replace("'", r"\'"))
    source = processing.run(
        "native:savefeatures",
        {"INPUT": POLES, "OUTPUT": f"{folder}/all.gpkg", "LAYER_NAME": "poles"},
    )
    with pytest.raises(QgsProcessingException, match="replace the table that INPUT is read from"):
        processing.run(PEP, {"INPUT": source["OUTPUT"], "EULER_POLES": table})
