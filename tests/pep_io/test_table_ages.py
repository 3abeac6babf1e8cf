"""Ages get their unit and their range from wherever a table gives them."""

import numpy as np
import pytest
from test_table_headings import table_of
from test_table_reading import CLEAN, assert_clean, with_columns

from plate_tools.core.pep.table_cells import parse_age


def scaled(per_ma, header="Age,Plat,Plon,A95", *unit):
    return table_of(header, lambda age, *rest: ",".join(map(str, (age * per_ma, *unit, *rest))))


@pytest.mark.parametrize(
    "text",
    [
        "Table 2. Ages in ka\n" + scaled(1e3),
        "Poles of the lake (ages are given in years BP)\n\n" + scaled(1e6),
        "Table 2. Age (Ga) and position\n" + scaled(1e-3),
        scaled(1e3) + "\nNote: ages are in ka",
        (scaled(1e3) + "\nNote: all ages are in ka").replace(",", " "),
        scaled(1, "Age (Ma),Plat,Plon,A95") + "\nNote: ages are in ka",
        scaled(1) + "\n* Ar/Ar ages in ka were converted to Ma",
        scaled(1) + "\nAges in italics are in ka",
        scaled(1) + "\nAges in recent years were revised",
        "Ages in ka\n" + scaled(1, "Age (Ma),Plat,Plon,A95"),
        "Poles of the last 500 ka\n" + CLEAN,
        "Ages in this table span 50000 ka\n" + CLEAN,
        "Ages in Ma; window in kyr\n" + CLEAN,
        "Poles and ages (500 ka to 41 Ma)\n" + CLEAN,
        "Sorted by age in 500 kyr windows\n" + CLEAN,
        "Ages in the Ka Lae basalt\n" + CLEAN,
        "Ages in thousands of calendar years\n" + scaled(1e3),
        scaled(1e3, "Age,Unit,Plat,Plon,A95", "ka"),
        scaled(1, "Age,Unit,Plat,Plon,A95", "Deccan Traps"),
        scaled(1, "Age,Unit,Plat,Plon,A95", "Ka Lae basalt"),
        scaled(1, "Age (Ma),Unit,Plat,Plon,A95", "Ka"),
        with_columns("Duration,Unit", "500,kyr"),
        scaled(1e6, "Age (B.P.),Plat,Plon,A95"),
        scaled(1e3, "Age (kybp),Plat,Plon,A95"),
        scaled(1e6, "Age (years before AD 1950),Plat,Plon,A95"),
        scaled(1e6, "Age (cal BP),Plat,Plon,A95"),
        scaled(1e6, "Interpolated age (cal yr BP),Plat,Plon,A95"),
        scaled(1, "Age BP (Ma),Plat,Plon,A95"),
        scaled(1, "Age (years x 10^6),Plat,Plon,A95"),
        scaled(1e3, "Age (yr \N{MULTIPLICATION SIGN}10³),Plat,Plon,A95"),
    ],
    ids=lambda text: " ".join(text.split("\n")[:2]),
)
def test_the_unit_of_the_ages_is_found(read, text):
    assert_clean(read(text))


@pytest.mark.parametrize(
    "heading", ["Age (years A.D.)", "Age AD", "Age (CE)", "Ages in years AD\nAge"]
)
def test_calendar_years_are_counted_back_from_1950(read, heading):
    (path,) = read(f"{heading},Plat,Plon\n1450,80,10\n950,82,20\n-50,84,30").paths
    np.testing.assert_allclose(path.poles.ages, [0.0005, 0.001, 0.002])


@pytest.mark.parametrize(
    ("rows", "ages", "error"),
    [
        ("780;20;80,5;10\n5.000;1.000;82;20", [0.78, 5], 1),
        ("0.780;0.1;80,5;10\n5.000;1.000;82;20", [0.00078, 0.005], 0.001),
        ("780;20;80;10\n5.000;1.000;82;20", [0.005, 0.78], 0.02),
    ],
)
def test_a_point_separates_thousands_beside_decimal_commas(read, rows, ages, error):
    poles = read(f"Age (ka);Age error;Plat;Plon\n{rows}").paths[0].poles
    np.testing.assert_allclose(poles.ages, ages)
    assert poles.age_max[-1] == pytest.approx(ages[-1] + error)


@pytest.mark.parametrize(
    "text",
    [
        "Age;Error;Plat;Plon\n1.778;1,125;80,5;10\n2.581;1,125;82,5;20",
        "Age;Error;Plat;Plon;Fold\n1.778;1,125;80;10;2.1\n2.581;1,125;82;20;2.1",
        "Age Error Plat Plon\n1,778 1,125 80,5 10\n2,581 1,125 82,5 20\nAs in section 3.2 of it",
    ],
)
def test_three_decimals_in_ma_are_no_thousands(read, text):
    poles = read(text).paths[0].poles
    np.testing.assert_allclose([poles.ages, poles.age_max - 1.125], [[1.778, 2.581]] * 2)


def test_the_log_names_a_unit_from_the_title(read):
    assert "age unit from 'ka' in the title" in read("Ages in ka\n" + scaled(1e3)).notes[0]


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("Ages in Ga\n" + scaled(1e3, "Age,Age unit,Plat,Plon,A95", "ka"), "title"),
        (with_columns("Age interval,Age error", "0-100,0.25"), "Age interval"),
        (with_columns("Min age,Max age,Age error", "0,100,0.25"), "Age error"),
    ],
    ids=["title", "range", "error"],
)
def test_the_log_leaves_out_what_is_overridden(read, text, unused):
    result = read(text)
    assert_clean(result)
    assert unused not in result.notes[0]


def test_an_error_is_preferred_to_a_bin(read):
    poles = read(with_columns("Age interval,Age error", "0-100,0.25")).paths[0].poles
    np.testing.assert_allclose(poles.age_max - poles.age_min, 0.5)


def test_a_range_in_thousands_of_years_is_read_in_full(read):
    poles = read("Age (ka),Plat,Plon\n2580-12,80,10\n3000,82,20\n4000,84,30").paths[0].poles
    assert (poles.age_min[0], poles.age_max[0]) == pytest.approx((0.012, 2.58))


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
