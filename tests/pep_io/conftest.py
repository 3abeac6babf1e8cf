"""Reading a table from its text."""

import numpy as np
import pytest

from plate_tools.core.pep.table_columns import Fields
from plate_tools.core.pep.table_paths import Kind, Reading, read_paths
from plate_tools.core.pep.table_text import read_table


@pytest.fixture
def read(tmp_path):
    def read(text, kind=Kind.AUTOMATIC, window=(0, np.inf), find_groups=True, **fields):
        path = tmp_path / "poles.txt"
        path.write_bytes(text.encode())
        return read_paths(read_table(path), Reading(Fields(**fields), kind, find_groups, *window))

    return read
