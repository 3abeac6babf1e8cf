"""Text tables, as people save them, give the poles that they hold."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from plate_tools.core.errors import InputError
from plate_tools.core.pep.polarity import reversed_poles
from plate_tools.core.pep.table_paths import Kind
from plate_tools.core.sphere import to_vectors

AGES = [0.5, 10.5, 20.5, 30.5, 40.5]
LATS = [-88.5, -71.5, -44.5, -12.5, 20.5]
LONS = [350.5, 10.5, 95.5, 101.5, 110.5]
A95S = [1.5, 2.5, 3.5, 2.5, 4.5]
BODY = [",".join(map(str, row)) for row in zip(AGES, LATS, LONS, A95S, strict=True)]
CLEAN = "\n".join(["Age,Plat,Plon,A95", *BODY]) + "\n"


def with_columns(header, cells, names="Age,Plat,Plon,A95"):
    """Return the clean table with more columns in front."""
    return "\n".join([f"{header},{names}", *(f"{cells},{row}" for row in BODY)])


def assert_clean(result):
    (path,) = result.paths
    np.testing.assert_allclose(path.poles.vectors, to_vectors(LONS, LATS), atol=1e-12)
    np.testing.assert_allclose(path.poles.ages, AGES)
    np.testing.assert_allclose(np.degrees(path.poles.a95), A95S)


SAVINGS = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": "# " + CLEAN.replace(",", "   "),
    "byte-order mark": "\ufeff" + CLEAN,
    "upper case": CLEAN.upper(),
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": CLEAN.replace("\n", "\r\n,,,\r\n\r\n"),
    "title rows": "Table 1. Age, latitude and longitude of poles\nWindow,10\n\n" + CLEAN,
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "oldest first": "\n".join(["Age,Plat,Plon,A95", *BODY[::-1]]),
    "longitudes from -180": CLEAN.replace("350.5", "-9.5").replace("95.5", "-264.5"),
    "hemisphere letters": CLEAN.replace("-71.5", "71°30'S").replace("350.5", "9.5 W"),
    "one antipode": CLEAN.replace("-44.5,95.5", "44.5,275.5"),
    "no header": "\n".join(BODY),
    "no header under a title": "\n".join(["My poles", *BODY]),
    "units row": CLEAN.replace("A95\n", "A95\n(Ma),(deg),(deg),(deg)\n"),
    "totals": CLEAN + "Total,1,2,3\n",
    "sites first": with_columns("SLat,SLon", "10,20"),
    "plain sites first": with_columns("Lat,Lon", "10,20"),
    "sites of plain poles": with_columns("site_lat,site_lon", "10,20", "Age,Lat,Lon,A95"),
    "directions": with_columns("dec,inc,a95", "10,20,9"),
    "stage is no age": with_columns("stage,paleolat", "1,20", "Ar-Ar age,Plat,Plon,A95"),
    "two header rows": "Site,,,Pole,,\n" + with_columns("Lat,Lon", "10,20", "Age,Lat,Lon,A95"),
}


@pytest.mark.parametrize("text", SAVINGS.values(), ids=SAVINGS)
def test_savings_of_one_table_give_the_same_poles(read, text):
    assert_clean(read(text))


@pytest.mark.parametrize(
    "header",
    [
        "Age (Ma),Pole latitude (°N),Pole longitude (°E),\N{GREEK SMALL LETTER ALPHA}95 (°)",
        "mean_age,VGP_lat,VGP_lon,P95",
        "AgeNominal,PLAT,PLONG,Theta 95",
        "time,latitude,longitude,alpha95",
        "Ma,λp (°N),φp (°E),A95",
        "age_ma,lat_pole,lon_pole,pole_alpha95",
    ],
)
def test_usual_names(read, header):
    assert_clean(read("\n".join([header, *BODY])))


def test_unusual_names_are_listed_and_can_be_chosen(read):
    text = "\n".join(["Alter,Breite,Länge,Fehler", *BODY])
    with pytest.raises(InputError, match=r"LAT_FIELD.*Alter, Breite, Länge, Fehler"):
        read(text)
    assert_clean(read(text, age="alter", lat="Breite", lon="field_3", a95="Fehler"))


def test_headings_can_say_south_west_and_ka(read):
    poles = read("Age (ka),Plat (°S),Plon (°W)\n500,80,30\n1500,70,40\n").paths[0].poles
    np.testing.assert_allclose(poles.vectors, to_vectors([-30, -40], [-80, -70]))
    np.testing.assert_allclose(poles.ages, [0.5, 1.5])


def test_several_pairs_are_listed_and_each_has_its_own_a95(read):
    text = with_columns("A95,Plat1_RM,Plon_RM", "9,10,20", "Age,Plat_S2,Plon_S2,A95_S2")
    with pytest.raises(InputError, match=r"(?s)Plat1_RM and LON_FIELD=Plon_RM.*Plat_S2"):
        read(text)
    assert_clean(read(text, lat="Plat_S2"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Plat,Plon", "slat,slon"), "sampling sites.*slat, slon"),
        (with_columns("dec,inc", "1,2", "Age,lat,lon,k"), "sampling sites"),
        (CLEAN.replace("Plat,Plon", "Plon,Plat"), r"latitudes outside -90 to 90, such as 350\.5"),
        (CLEAN.replace("Age", "Depth"), "AGE_FIELD.*Depth, Plat"),
        (with_columns("U-Pb age", "3", "K-Ar age,Plat,Plon,A95"), "U-Pb age, K-Ar age"),
        ("0,10,20\n10,25,30\n20,40,45\n", r"(?s)no header.*field_2: 10 to 40"),
        (CLEAN.replace("-", "~"), r"4 values that are not numbers, such as '~88\.5'"),
        ("Age,Plat,Plon\n-1,80,0\n9999,70,0\n", "No row can be used.*age outside 0 to 4600"),
        ("Age,Plat,Plon\n", "no rows"),
        ("", "no rows"),
    ],
)
def test_ambiguous_or_wrong_tables_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_every_skipped_row_is_counted_with_its_reason(read):
    bad = ["5,,10,1", "6,nan,10,1", "n/a,80,10,1", "7,99,10,1", "8,80,-999,1", "9,80,10,1,5"]
    result = read(CLEAN + "\n".join(bad))
    assert_clean(result)
    assert result.warnings == [
        "Skipped 1 of 11 rows: cells that do not line up with the header (row 12).",
        "Skipped 2 of 11 rows: position blank or not a number (rows 7, 8).",
        "Skipped 1 of 11 rows: latitude outside -90 to 90 (row 10).",
        "Skipped 1 of 11 rows: longitude outside -720 to 720 (row 11).",
        "Skipped 1 of 11 rows: age blank or not a number (row 9).",
    ]


def test_age_window(read):
    result = read(CLEAN, window=(10.5, 31))
    assert result.paths[0].poles.ages.tolist() == [10.5, 20.5, 30.5]
    assert "Skipped 1 of 5 rows: older than 31 Ma (row 6)." in result.notes


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("low_age,high_age", "10,20", (10, 15, 20)),
        ("AgeLower,AgeUpper", "20,10", (10, 15, 20)),
        ("age,min_age,max_age", "12,10,20", (10, 12, 20)),
        ("age,min_age,max_age", "30,10,20", (np.nan, 30, np.nan)),
        ("Age,AgeError,FROMAGE,TOAGE", "12,2,12,0", (10, 12, 14)),
        ("age,age_sigma,age_unit", "1.2,0.1,Ga", (1000, 1200, 1400)),
        ("age,age_unit", "950,Years AD (+/-)", (np.nan, 0.001, np.nan)),
        ("Age", "10\N{EN DASH}20", (10, 15, 20)),
        ("Age", "15 ± 5", (10, 15, 20)),
        ("Age", '"1,078"', (np.nan, 1078, np.nan)),
    ],
)
def test_ages_and_their_ranges(read, header, cells, expected):
    poles = read(f"plat,plon,{header}\n80.5,10,{cells}\n").paths[0].poles
    np.testing.assert_allclose(np.r_[poles.age_min, poles.ages, poles.age_max], expected)


def test_magic_contribution_gives_each_result_once(read):
    text = """tab,sites
site,lat,lon,age,dir_dec,dir_inc
a,10,20,5,1,2
>>>>>>>>>>
tab,locations
location,lat_n,lon_e,age_low,age_high,dir_alpha95,dir_tilt_correction,pole_lat,pole_lon,pole_dp,pole_dm
A,1,2,10,20,9,0,50,100,2,8
A,1,2,10,20,9,100,70,100,2,8
A,1,2,10,20,9,100,70,100,2,8
B,1,2,30,40,9,nan,60,110,1,9
"""
    result = read(text.replace(",", "\t"))
    poles = result.paths[0].poles
    np.testing.assert_allclose(poles.vectors, to_vectors([100, 110], [70, 60]))
    np.testing.assert_allclose(np.degrees(poles.a95), [4, 3])
    assert any(note.startswith("Skipped 2 of 4 rows: a result repeated") for note in result.notes)


def test_a_result_of_bad_quality_is_skipped(read):
    result = read(with_columns("result_quality", "g") + "\nb,25,60,300,1")
    assert_clean(result)
    assert "result_quality of b (row 7)" in result.warnings[0]


def test_a_grade_of_b_is_not_bad(read):
    result = read(with_columns("Result quality", "A") + "\nB,25,60,300,1")
    assert 25 in result.paths[0].poles.ages


@pytest.mark.parametrize("code", ["", 0, -999, 999])
def test_dp_and_dm_stand_in_for_a_missing_a95(read, code):
    result = read(f"Age,Plat,Plon,A95,dp,dm\n0,80,0,{code},2,8\n5,70,0,{code},{code},{code}")
    np.testing.assert_allclose(np.degrees(result.paths[0].poles.a95), [4, np.nan])
    assert "dp and dm" in result.notes[0]


def block(lon, ages=range(0, 90, 10)):
    return "".join(f"{t},{88 - t / 2},{lon}\n" for t in ages)


HEADER = "age,plat,plon\n"


@pytest.mark.parametrize(
    ("first", "second", "groups"),
    [
        (f"{HEADER}India,,\n", "Africa,,\n", ["Africa", "India"]),
        (f"India\n{HEADER}", f"\nAfrica\n{HEADER}", ["Africa", "India"]),
        (HEADER, HEADER, ["table 1", "table 2"]),
    ],
)
def test_blocks_that_overlap_in_age_are_paths(read, first, second, groups):
    text = f"{first}{block(0)}{second}{block(99)}A note"
    assert [(path.group, len(path.rows)) for path in read(text).paths] == [(x, 9) for x in groups]
    assert len(read(text, find_groups=False).paths) == 1


@pytest.mark.parametrize("between", [HEADER, f"Table 1 (continued)\n{HEADER}", "Dykes,-,-\n"])
def test_a_block_goes_on_past_a_page_break(read, between):
    text = f"{HEADER}India,,\n{block(0, range(0, 50, 10))}{between}{block(0, range(50, 90, 10))}"
    paths = read(f"{text}Africa,,\n{block(99)}").paths
    assert [(path.group, len(path.rows)) for path in paths] == [("Africa", 9), ("India", 9)]


@pytest.mark.parametrize(
    ("older", "overlaps"),
    [(block(99, range(78, 140, 10)), False), (block(0, range(5, 90, 10)), True)],
)
def test_blocks_along_one_path_stay_together(read, older, overlaps):
    result = read(f"{HEADER}Lavas,,\n{block(0)}Red beds,,\n{older}")
    assert len(result.paths) == 1
    assert ("such as 'Red beds', overlap in age" in result.warnings[-1]) == overlaps


def two_plates(column):
    rows = [
        f"{p},{t},{88 - t / 2},{lon}" for t in range(0, 90, 10) for p, lon in [(9, 0), (10, 99)]
    ]
    return "\n".join([f"{column},age,plat,plon", *rows])


@pytest.mark.parametrize("column", ["Plate ID", "Block"])
def test_plates_are_told_apart_by_name_or_by_their_paths(read, column):
    paths = read(two_plates(column)).paths
    assert [(path.group, len(path.rows)) for path in paths] == [("9", 9), ("10", 9)]
    assert len(read(two_plates(column), find_groups=False).paths) == 1


def test_names_in_any_column_can_separate_paths_but_measures_cannot(read):
    named = two_plates("Kontinent").replace("\n9,", "\nAfrika,").replace("\n10,", "\nIndien,")
    assert [path.group for path in read(named).paths] == ["Afrika", "Indien"]
    assert len(read(two_plates("A95")).paths) == 1


def test_studies_of_one_plate_stay_one_path(read):
    noise = np.random.default_rng(0).normal(0, 5, (60, 2))
    rows = [f"{k % 4},{k},{70 - k / 2 + a},{100 + b}" for k, (a, b) in enumerate(noise)]
    assert len(read("\n".join(["study,age,plat,plon", *rows])).paths) == 1


TRACK = "age,lat,lon\n0,19,-155\n10,23,-164\n20,-26,8\n30,29,-178\n"


def test_a_hotspot_track_is_never_flipped(read):
    named = "chain," + TRACK.strip().replace("\n", "\nH,")
    for result in (read(named), read(TRACK, Kind.HOTSPOT)):
        assert result.paths[0].is_hotspot
        np.testing.assert_allclose(result.paths[0].poles.vectors[2], to_vectors(8, -26))


def test_the_sample_sites_of_a_hotspot_are_its_track(read):
    assert_clean(read(with_columns("Hotspot", "H", "Age,Sample lat,Sample lon,A95")))


def test_unnamed_points_are_told_apart_by_where_they_start(read):
    assert read(TRACK.replace("-26,8", "26,-172")).paths[0].is_hotspot
    assert not read(CLEAN.replace("Plat,Plon", "lat,lon")).paths[0].is_hotspot
    assert read(TRACK).paths[0].flipped.tolist() == [False, False, True, False]


@given(st.integers(0, 2**32), st.sampled_from([1, 10, 30]))
def test_any_mix_of_polarity_is_undone_on_a_path_around_the_world(seed, spacing):
    rng = np.random.default_rng(seed)
    ages = np.arange(0.0, 300, spacing)
    path = to_vectors(1.5 * ages + rng.normal(0, 3, len(ages)), rng.normal(10, 3, len(ages)))
    path = Rotation.random(random_state=rng).apply(path)
    signs = rng.choice([-1, 1], len(ages))
    flipped = reversed_poles(path * signs[:, None], ages)
    assert len(set(np.where(flipped, -signs, signs))) == 1
    assert flipped.mean() <= 0.5


def test_a_stray_pole_does_not_reverse_the_rest():
    path = to_vectors([0, 5, 10, 104, 20, 25, 30], 0)
    assert np.delete(reversed_poles(path, np.arange(7.0) * 5), 3).sum() == 0
