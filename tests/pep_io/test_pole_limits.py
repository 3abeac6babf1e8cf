"""Input past a limit is refused quickly, and before it fills the memory."""

import subprocess
import sys

import pytest
from pole_samples import fit, memory_layer
from qgis.core import QgsProcessingException, QgsProcessingFeatureSourceDefinition, QgsProject

from plate_tools.core.pep import limits

HEADER = "age,plat,plon,plate\n"
#: Reads tables with 500 MB and ten seconds to spare, and prints why each was refused.
READ_UNDER_A_CAP = """
import resource, sys, time
from pathlib import Path
from plate_tools.core.errors import InputError
from plate_tools.core.pep.table_paths import read_paths
from plate_tools.core.pep.table_text import read_table
held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 5 * 10**8,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 10,) * 2)
for path in sys.argv[1:]:
    try:
        read_paths(read_table(Path(path)))
    except InputError as error:
        print(error)
"""


def rows(count, groups=1):
    return "".join(f"{k / 100},{80 - k / 5000},10,{k % groups}\n" for k in range(count))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are those of Linux")
def test_text_files_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    wide = ",".join(["x"] * limits.MAX_COLUMNS)
    cases = {
        "5,000 MB, and the limit is 100": HEADER,
        "500,001 rows, and the limit is 500,000": HEADER + "1,2,3,4\n" * 2_000_000,
        "2,000,000 characters": "1," * 10**6,
        "2,001 columns, and the limit is 2,000": f"{wide},x\n",
        "cells, and the limit is 10,000,000": HEADER + rows(200) + f"{wide}\n" * 6000,
        "100,001 poles, and the limit is 100,000": HEADER + rows(limits.MAX_POLES + 1),
        "1,002 groups": HEADER + f"1,2,3,{'x' * 10**5}\n" + rows(5000, 1001),
    }
    paths = [tmp_path / f"{k}.csv" for k in range(len(cases))]
    for path, text in zip(paths, cases.values(), strict=True):
        path.write_text(text)
    with paths[0].open("a") as sparse:
        sparse.truncate(5 * 10**9)
    command = [sys.executable, "-c", READ_UNDER_A_CAP, *paths]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
    for line, cause in zip(process.stdout.splitlines(), cases, strict=True):
        assert cause in line


@pytest.mark.parametrize(("expression", "counted"), [("", "5,000"), ("age >= 0", "2,000")])
def test_a_layer_is_refused_before_it_is_read(processing, monkeypatch, expression, counted):
    monkeypatch.setattr(limits, "MAX_ROWS", 1000)
    layer = memory_layer("None?field=age:double", [[1.0]] * 5000)
    QgsProject.instance().addMapLayer(layer)
    source = QgsProcessingFeatureSourceDefinition(layer.id(), filterExpression=expression)
    try:
        with pytest.raises(QgsProcessingException, match=f"at least {counted} rows.* is 1,000"):
            fit(processing, source)
    finally:
        QgsProject.instance().removeMapLayer(layer)


@pytest.mark.parametrize(
    ("poles", "groups", "method", "message"),
    [
        (800, 200, 0, "200 groups make 4,000,000.* Lower BOOTSTRAP to 10,000"),
        (6250, 1, 1, "6,250 poles.* 125,000,000.* Lower BOOTSTRAP to 16,000"),
    ],
)
def test_too_many_resamples_in_all(processing, tmp_path, poles, groups, method, message):
    (table := tmp_path / "poles.csv").write_text(HEADER + rows(poles, groups))
    with pytest.raises(QgsProcessingException, match=message):
        fit(processing, str(table), METHOD=method, BOOTSTRAP=limits.MAX_BOOTSTRAP)
