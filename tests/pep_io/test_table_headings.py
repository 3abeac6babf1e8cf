"""Headings and cells as papers print them mean what their authors meant."""

import pytest
from test_table_reading import A95S, AGES, BODY, CLEAN, LATS, LONS, assert_clean, with_columns

from plate_tools.core.errors import InputError
from plate_tools.core.pep.table_paths import read_paths
from plate_tools.core.pep.table_text import read_table
from plate_tools.core.sphere import to_lonlat

SIGMA = "\N{GREEK SMALL LETTER SIGMA}"


def table_of(header, row):
    return "\n".join([header, *map(row, AGES, LATS, LONS, A95S)])


def west(age, lat, lon, a95):
    return f"{age},{lat},{360 - lon},{a95}"


def south(age, lat, lon, a95):
    return f"{age},{-lat},{lon},{a95}"


def with_sides(age, lat, lon, a95):
    return f"{age},{abs(lat)},{'NS'[lat < 0]},{min(lon, 360 - lon)},{'ew'[lon > 180]},{a95}"


def with_degrees(age, lat, lon, a95):
    return f"{age},{abs(lat)}°{'NS'[lat < 0]},{lon}°E,{a95}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        table_of("Age,Plat (°N),Plon (°W),A95", west),
        table_of("Age,Plat_N,Plon_W,A95", west),
        table_of("Age,Plat (°S),Plon (°E),A95", south),
        table_of("Age,Lat (degrees north),Lon (degrees west),A95", west),
        table_of("Age,Lat (oN),Lon (oW),A95", west),
        table_of("Age,Plat,Plon,A95\n,°N,°W,", west),
        table_of("Age,Plat S,Plon E,A95", south),
        table_of("Age,Plat,NS,Plon,EW,A95", with_sides),
        table_of("Age,Plat,Plon,A95", with_degrees),
        table_of("Age,Plat,Plon_W,A95", lambda age, lat, lon, a: f"{age},{lat},{lon - 360},{a}"),
        CLEAN.replace("Plat,Plon", "Plat_S,Plon_S"),
    ],
    ids=lambda text: " ".join(text.split("\n")[:2]),
)
def test_south_and_west_keep_their_sign(tmp_path, text, encoding):
    (path := tmp_path / "poles.csv").write_text(text, encoding)
    assert_clean(read_paths(read_table(path)))


@pytest.mark.parametrize(
    "units",
    [
        ("(degrees)", "(degrees)"),
        ("degs", "degs"),
        ("(N/S)", "(E/W)"),
        ("(°N/S)", "(°E/W)"),
        ("(+N -S)", "(+E -W)"),
        ("(S pole)", "(S pole)"),
        ("(South America)", "(South America)"),
        ("(West Africa)", "(West Africa)"),
    ],
    ids=str,
)
def test_other_headings_leave_the_sign_alone(read, units):
    assert_clean(read(CLEAN.replace("Plat,Plon", "Plat {},Plon {}".format(*units))))


@pytest.mark.parametrize(
    ("per_ma", "units"),
    [
        (1, ["million years", "Millions of years ago", "M yr", "m.y.", "10^6 yr", "x10⁶ years"]),
        (1, ["Ma; 2020 years revised", "Myrs", "Mio. years"]),
        (1e3, ["kyrs", "k.y.", "thousand years", "10^3 yr", "1000 years"]),
        (1e-3, ["Gyrs", "b.y.", "billion years", "10^9 yr"]),
        (1e6, ["years", "yr BP"]),
    ],
)
def test_a_multiple_of_years_in_the_heading_scales_the_ages(read, per_ma, units):
    for unit in units:
        header = f"Age ({unit}),Plat,Plon,A95"
        assert_clean(read(table_of(header, lambda x, *y: ",".join(map(str, (x * per_ma, *y))))))


def test_letters_count_as_sides_only_under_a_heading_for_them(read):
    rows = [f"{row.rpartition(',')[0]},W,{row.rpartition(',')[2]}" for row in BODY]
    assert_clean(read("\n".join(["Age,Plat,Plon,Limb,A95", *rows])))
    assert "west from 'E/W'" in read("\n".join(["Age,Plat,Plon,E/W,A95", *rows])).notes[0]


def test_a_sign_that_was_lost_in_a_footnote_does_no_harm(tmp_path):
    (path := tmp_path / "poles.csv").write_text(CLEAN + "Eocene (56\N{EN DASH}34 Ma),,,", "cp1252")
    assert_clean(read_paths(read_table(path)))


def test_an_age_whose_sign_was_lost_names_the_encoding(tmp_path):
    (path := tmp_path / "poles.csv").write_text(CLEAN.replace("\n20.5", "\n20.5 ± 2"), "cp1252")
    with pytest.raises(InputError, match="not saved as UTF-8"):
        read_paths(read_table(path))


@pytest.mark.parametrize("group", ["", "Plate"])
def test_a_plate_in_merged_cells_names_the_rows_below_it(read, group):
    rows = [f"{plate * (k == 0)},{row}" for plate in ("A", "B") for k, row in enumerate(BODY)]
    result = read("\n".join(["Plate,Age,Plat,Plon,A95", *rows]), group=group)
    found = {path.group: path.rows.tolist() for path in result.paths}
    assert found == {"A": [0, 1, 2, 3, 4], "B": [5, 6, 7, 8, 9]}
    assert "merged cells" in result.warnings[0]


def test_merged_cells_may_be_short_and_a_plate_may_come_again(read):
    plates = ["A", "", "", "B", "", "", "A", "", "B", ""]
    rows = map(",".join, zip(plates, BODY * 2, strict=True))
    result = read("\n".join(["Plate,Age,Plat,Plon,A95", *rows]))
    found = {path.group: sorted(path.rows.tolist()) for path in result.paths}
    assert found == {"A": [0, 1, 2, 6, 7], "B": [3, 4, 5, 8, 9]}


def test_names_along_one_path_are_no_merged_cells(read):
    rows = map(",".join, zip(["Kilauea", "", "", "Midway", ""], BODY, strict=True))
    assert_clean(read("\n".join(["Craton,Age,Plat,Plon,A95", *rows])))


def test_a_calculated_pole_is_not_taken_for_the_pole(read):
    assert_clean(read(with_columns("Plat_cal,Plon_cal", "10,20")))


def test_letters_of_footnotes_may_follow_every_a95(read):
    assert_clean(read("\n".join(["Age,Plat,Plon,A95", *(f"{row}a" for row in BODY)])))


@pytest.mark.parametrize(
    ("headings", "cells", "count"),
    [("A95", "3a", 1), ("Dec,Inc,a95,A95", "10,20,4,3a", 1), ("A95 source", "Table 3a", 0)],
)
def test_a_column_of_a95_without_one_number_is_reported(read, headings, cells, count):
    rows = (f"{row.rpartition(',')[0]},{cells}" for row in BODY)
    assert read("\n".join([f"Age,Plat,Plon,{headings}", *rows])).warnings == count * [
        "In 5 of 5 rows, 'A95' is not a number, such as '3a'. Those cells count as blank."
    ]


def test_a_mean_below_the_poles_is_no_pole(read):
    result = read(
        with_columns("Name", "Basalt") + "\nMean,20.5,-39,134,2.9\nMin,0.5,-88,10,1\nSD:,,,,1"
    )
    assert_clean(result)
    assert result.warnings == ["Skipped 3 of 8 rows: a summary below the poles (rows 7, 8, 9)."]


@pytest.mark.parametrize(
    ("name", "label"),
    [("Basalt", "Mean pole"), ("Basalt", "Mean (N=20)"), ("Mean pole", "Overall mean")],
)
def test_a_mean_may_say_what_it_is_of(read, name, label):
    poles = with_columns("Name", name)
    assert_clean(read(poles))
    result = read(f"{poles}\n{label},20.5,-39,134,2.9")
    assert_clean(result)
    assert result.warnings == ["Skipped 1 of 6 rows: a summary below the poles (row 7)."]


@pytest.mark.parametrize(
    "kinds",
    ["Mean " * 5, "VGP Mean VGP VGP Mean", "A B C Mean Mean", "A Mean B C D", "CO AZ NM WY SD"],
)
def test_means_among_the_poles_are_poles(read, kinds):
    rows = map(",".join, zip(kinds.split(), BODY, strict=True))
    assert_clean(read("\n".join(["Type,Age,Plat,Plon,A95", *rows])))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Ar-Ar age (Ma)|+/- (Ma)", "10|2"),
        ("Mean age|Age +/-", "10|2"),
        ("Nominal age|ΔAge", "10|2"),
        (f"Age (Ma)|± 2{SIGMA}", "10|2"),
        (f"Age|Age error (1{SIGMA})", "10|1"),
        (f"Age ± 1{SIGMA} (Ma)|Crustal age", "10 ± 1|90"),
        ("Name|Age", "Midway|10 ± 2"),
        ("Age|Min|Max", "10|8|12"),
        ("Younger age|Older age", "8|12"),
        ("LowAge|HighAge|LoMagAge|HiMagAge", "440|460|8|12"),
        ("Age (ka)|Age error (ka)", '"10,000"|2000'),
    ],
)
@pytest.mark.parametrize("separator", [",", "\t"])
def test_an_age_of_ten_within_two_is_that_in_any_columns(read, header, cells, separator):
    text = f"{header}|Plat|Plon" + f"\n{cells}|80.5|100" * 3
    poles = read(text.replace("|", separator)).paths[0].poles
    assert [poles.age_min[0], poles.ages[0], poles.age_max[0]] == pytest.approx([8, 10, 12])


def test_a_minimum_after_whole_degrees_is_not_their_minutes(read):
    poles = read("Plat,Plon,Min,Max\n80,100,8,12\n70,110,18,22").paths[0].poles
    assert to_lonlat(poles.vectors)[0] == pytest.approx([100, 110])
    assert poles.ages.tolist() == [10, 20]


def test_the_direction_keeps_its_a95_when_both_have_units(read):
    assert_clean(read(with_columns("Dec,Inc,a95 (°)", "5,45,9.9", "Age,Plat,Plon,A95 (°)")))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Lat,Long (°W)", ["19.5,155.5", "28,177", "32,172°E"]),
        ("Lat,Long (°W)", ["19.5,155.5W", "28,177W", "32,172E"]),
        ("Lat,Long (°W)", ["19.5,-155.5", "28,-177", "32,172"]),
        ("North latitude,Longitude W (deg)", ["19.5,155.5", "28,177", "32,-172"]),
        ("Lat,Lat (min),Lon,Min,E or W", ["19,30,155,30,W", "28,0,177,0,W", "32,0,172,0,E"]),
    ],
)
def test_a_track_across_the_antimeridian_keeps_its_sides(read, header, cells):
    rows = (f"{age},{row}" for age, row in enumerate(cells))
    lon, lat = to_lonlat(read("\n".join([f"Age,{header}", *rows])).paths[0].poles.vectors)
    assert [*lon, *lat] == pytest.approx([-155.5, -177, 172, 19.5, 28, 32])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Age,Plat,Plon,A95", "Age,Plat,Plon,A95"),
        ("N,India Plat,India Plon,India A95", "Age,Africa Plat,Africa Plon,Africa A95"),
    ],
)
def test_a_block_of_poles_has_its_own_ages_and_a95(read, first, second):
    assert_clean(read(with_columns(first, "300,10,20,9.9", second), lat="field_6"))


@pytest.mark.parametrize("poles", ["λp,φp", "Pole,Pole"])
def test_plain_coordinates_are_not_taken_beside_poles_with_unusual_names(read, poles):
    with pytest.raises(InputError, match="The poles may be in"):
        read(with_columns("Lat,Long", "40,-105", f"Age,{poles},A95"))


def test_a_row_that_is_commented_out_is_no_pole(read):
    rows = [row.replace(",", " ") for row in BODY]
    assert_clean(read("\n".join(["# Age (Ma) Plat Plon A95", "#15 40 300 9", *rows])))


@pytest.mark.parametrize("again", [str.lower, lambda _: '""""'], ids=["case", "ditto"])
def test_a_plate_is_one_group_however_it_is_repeated(read, again):
    rows = [f"{again(x) if k else x},{row}" for x in ("A", "B") for k, row in enumerate(BODY)]
    result = read("\n".join(["Plate,Age,Plat,Plon,A95", *rows]))
    assert {path.group: len(path.rows) for path in result.paths} == {"A": 5, "B": 5}


@pytest.mark.parametrize("mark", ["*", "**", " †", "²", "¹⁰", "¹,²", "ᵃ"])
def test_the_mark_of_a_footnote_is_no_part_of_a_number(read, mark):
    result = read(CLEAN.replace(",", ";").replace(".5", f".5{mark}"))
    assert_clean(result)
    assert not result.warnings


def test_an_a95_that_cannot_be_read_is_reported(read):
    (warning,) = read(CLEAN.replace(",3.5", ",3.5/4.1")).warnings
    assert "In 1 of 5 rows, 'A95' is not a number, such as '3.5/4.1'" in warning


@pytest.mark.parametrize(
    "header", ["Lat,Long,Age,Pole,,A95\n°N,°E,Ma,°N,°E,°", "Lat,Long,Age,Pole (°N),Pole (°E),A95"]
)
def test_units_tell_the_coordinates_of_a_pole_apart(read, header):
    assert_clean(read("\n".join([header, *(f"12.5,80.5,{row}" for row in BODY)])))


def test_a_heading_does_not_span_another_in_the_row_of_units(read):
    rows = (f"{row},{row.rpartition(',')[2]}" for row in BODY)
    assert_clean(read("\n".join(["Age,Plat,Plon,,", "(Ma),(°N),(°E),dp (°),dm (°)", *rows])))
