"""Ages get their unit and their range from wherever a table gives them."""

import numpy as np
import pytest
from test_table_headings import table_of
from test_table_reading import CLEAN, assert_clean, with_columns

from plate_tools.core.pep.table_cells import parse_age


def scaled(per_ma, header="Age,Plat,Plon,A95", more=""):
    return table_of(header, lambda age, *rest: ",".join(map(str, (age * per_ma, *rest))) + more)


@pytest.mark.parametrize(
    "text",
    [
        "Table 2. Ages in ka\n" + scaled(1e3),
        "Poles of the lake (ages are given in years BP)\n\n" + scaled(1e6),
        "Table 2. Age (Ga) and position\n" + scaled(1e-3),
        "Ages in ka\n" + scaled(1, "Age (Ma),Plat,Plon,A95"),
        "Poles of the last 500 ka\n" + CLEAN,
        "Ages in this table span 50000 ka\n" + CLEAN,
        "Ages in Ma; window in kyr\n" + CLEAN,
        scaled(1e3, "Age,Plat,Plon,A95,Unit", ",ka"),
        scaled(1, "Age,Plat,Plon,A95,Unit", ",Deccan Traps"),
        scaled(1, "Age,Plat,Plon,A95,Unit", ",Ka Lae basalt"),
        scaled(1e6, "Age (cal BP),Plat,Plon,A95"),
        scaled(1, "Age BP (Ma),Plat,Plon,A95"),
        scaled(1, "Age (years x 10^6),Plat,Plon,A95"),
        scaled(1e3, "Age (yr \N{MULTIPLICATION SIGN}10³),Plat,Plon,A95"),
    ],
    ids=lambda text: " ".join(text.split("\n")[:2]),
)
def test_the_unit_of_the_ages_is_found(read, text):
    assert_clean(read(text))


@pytest.mark.parametrize("heading", ["Age (years AD)", "Age AD", "Age (yr CE)"])
def test_calendar_years_are_counted_back_from_1950(read, heading):
    (path,) = read(f"{heading},Plat,Plon\n1450,80,10\n950,82,20\n-50,84,30").paths
    np.testing.assert_allclose(path.poles.ages, [0.0005, 0.001, 0.002])


def test_a_column_of_ranges_bounds_the_ages(read):
    result = read(with_columns("Age range (Ma)", "0-50"))
    assert_clean(result)
    poles = result.paths[0].poles
    assert (set(poles.age_min), set(poles.age_max)) == ({0}, {50})
    assert "age range from 'Age range (Ma)'" in result.notes[0]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("1108-05", (1106.5, 1.5)),
        ("1108\N{EN DASH}94", (1101, 7)),
        ("1096-04", (1100, 4)),
        ("308-02", (305, 3)),
        ("120-80", (100, 20)),
        ("1100-900", (1000, 100)),
        ("45 ± 2†", (45, 2)),
    ],
)
def test_a_range_may_leave_out_the_digits_that_its_ends_share(cell, expected):
    assert parse_age(cell) == expected
