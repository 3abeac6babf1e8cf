"""Fit PEP segments through ``qgis_process``."""

import numpy as np
import pytest
from pole_samples import AGES, assert_true_stages, degrees_apart, path_points, places, records

from plate_tools.core.sphere import to_vectors

pytestmark = pytest.mark.usefixtures("processing")


def run(qgis_process, folder, source, output, **parameters):
    target = folder / "result.gpkg"
    process = qgis_process("fitpepsegments", INPUT=source, **{output: target}, **parameters)
    assert process.returncode == 0, process.stderr
    return records(process.results[output])


def test_india_gives_the_published_great_circles(qgis_process, published, tmp_path):
    folder = published / "poles" / "pmtec"
    source = folder / "APWPInd.xlsx"
    stages = run(qgis_process, tmp_path, source, "EULER_POLES", METHOD=2, BREAKS="50,80,100")
    apart = degrees_apart(places(stages), to_vectors(*np.loadtxt(folder / "PEP_Ind.txt").T[:2]))
    assert np.minimum(apart, 180 - apart).max() < 0.5


def test_a_noise_free_magic_table_gives_back_its_stages(qgis_process, tmp_path):
    rows = [
        f"{age}\t{age}\tMa\t{lat}\t{lon}"
        for age, (lon, lat) in zip(AGES, path_points(), strict=True)
    ]
    source = tmp_path / "locations.txt"
    header = ["tab\tlocations", "age_low\tage_high\tage_unit\tpole_lat\tpole_lon"]
    source.write_text("\n".join(header + rows))
    stages = run(qgis_process, tmp_path, source, "EULER_POLES")
    assert_true_stages({"EULER_POLES": stages})
    assert max(stage["rms"] for stage in stages) < 1e-5


NO_CRS = "WKT,age\n" + "".join(f"POINT ({k} {80 - k}),{k}\n" for k in range(9))


@pytest.mark.parametrize(
    ("text", "cause", "remedy"),
    [
        ("age,plat,plon\n0,90,0\n10,80,0\n", "the path has 2", "at least 3"),
        ("depth,plat,plon\n0,90,0\n10,80,0\n20,70,0\n", "No single age column", "AGE_FIELD"),
        (NO_CRS, "no CRS", "assign one"),
    ],
    ids=["too few poles", "no age field", "no CRS"],
)
def test_bad_input_is_explained_and_writes_nothing(qgis_process, tmp_path, text, cause, remedy):
    source = tmp_path / "poles.csv"
    source.write_text(text)
    files = {"ARCS": tmp_path / "arcs.gpkg", "REPORT": tmp_path / "report.html"}
    process = qgis_process("fitpepsegments", INPUT=source, **files)
    assert process.returncode != 0
    assert cause in process.stderr
    assert remedy in process.stderr
    assert "Traceback" not in process.stderr
    assert list(tmp_path.iterdir()) == [source]
