"""What a column is taken for, and each way out that a note names."""

import ast
import re
import warnings

import pytest

from .samples import A, B, Y, beside, doubts, lines, said

pytestmark = pytest.mark.filterwarnings("ignore:Dropped")


def advice(text, option):
    """The option as the message spells it."""
    return {option: ast.literal_eval(re.search(rf"{option}=(\[.*?\]|\{{.*?\}})", text)[1])}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("$103k|$1.2M|$85k|$640k|$2B|$7k|$9k", [103e3, 1.2e6, 85e3, 640e3, 2e9, 7e3, 9e3]),
        ("1,2 Mio. €|850 Tsd. €|3,5 Mrd. €|970.000,00 €|2 Mio. €|4 Mio. €|5 Mio. €",
         [1.2e6, 85e4, 3.5e9, 97e4, 2e6, 4e6, 5e6]),
        ("1.1 million|2 billion|750,000.0|3 million|4|5|6", [1.1e6, 2e9, 75e4, 3e6, 4, 5, 6]),
        ("420|960|1.3k|75|88", [420, 960, 1300, 75, 88]),
        ("3万|4.5万|7万|2千|1.1亿", [3e4, 4.5e4, 7e4, 2e3, 1.1e8]),
        ("2万元|3万元|4万元|6500元", [2e4, 3e4, 4e4, 6500]),
        ("1.5千克|2千克|3千克|800克", [1500, 2000, 3000, 800]),
        ("4.1 e|5.2|6.3 bp|7.4|8.5 u", [4.1, 5.2, 6.3, 7.4, 8.5]),
        ("4.1p|5.2p|6.3p|7.4e|8.5p|9.1p|2.2p", [4.1, 5.2, 6.3, 7.4, 8.5, 9.1, 2.2]),
        ("12*|15|17†|19|21 (p)|23", [12, 15, 17, 19, 21, 23]),
        ("1 day|2 days|3 days|5 days", [1, 2, 3, 5]),
        ("5 €|6 EUR|7 €", [5, 6, 7]),
    ],
)  # fmt: skip
def test_scales_and_flags(read, cells, values):
    data = read(beside(cells.split("|")))
    assert data.X[:, 0].tolist() == (values * 6)[:12] and "'c'" in said(data)


@pytest.mark.parametrize(
    "cells",
    ["5 kg|6 kg|7 kg|15 lb", "2 km|3 km|4 km|800 m", "3万|4万|5万|8.5", "$5k|$6k|$7k|€8k",
     "2 h|3 h|4 h|1 d", "1.8 m|1.7 m|1.6 m|175"],
)  # fmt: skip
def test_mixed_units_are_refused_with_two_ways_out(read, cells):
    text = beside(cells.split("|"))
    with pytest.raises(ValueError, match="mixes units.*row 2.*row 5") as error:
        read(text)
    assert read(text, **advice(str(error.value), "drop")).features == ("a",)
    assert len(read(text, **advice(str(error.value), "categories")).features) == 4


def test_a_bare_number_among_units_is_pointed_out(read):
    assert "'1.75' as 1.75" in doubts(read(beside(["1.8 m", "1.7 m", "1.6 m", "1.9 m", "1.75"])))


def test_a_long_column_of_different_numbers(read):
    cells = [f"{i},5" if i % 100 else "NA" for i in range(1500)]
    data = read("a;y\n" + lines(cells, [i % 7 for i in range(1500)], sep=";"))
    assert data.X[:, 0].tolist() == [i + 0.5 for i in range(1500) if i % 100]
    assert "15 'NA'" in said(data)


def test_units_with_no_majority_are_named_too(read):
    cells = [f"{b} {'kg' if b % 2 else 'lb'}" for b in B]
    assert "mixes units" in said(read(beside(cells)))
    with pytest.raises(ValueError, match="mixes units"):
        read(beside(cells), target="c")


@pytest.mark.parametrize(
    "cells",
    ["Market 1|Market 2|Market 3", "Decile 1|Decile 2|Decile 9", "Junior 1|Junior 2|Novice 1",
     "1st|2nd|3rd", "2K|4K|1M", "3*|4*|5*", "1b|1d|2e", "+|++|+++", "None|Some|All"],
)  # fmt: skip
def test_categories_that_look_like_something_else(read, cells):
    data = read(beside(cells.split("|")))
    assert data.X.shape == (12, 3) and all(name.startswith("c=") for name in data.features[:2])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("OrderDate", "20241101|20241102|20241215"), ("when", "20230105|20230211|20240330"),
        ("月份", "2024.01|2024.02|2024.1|2024.11"), ("period", "202401|202402|202403"),
        ("日", "1月5日|1月6日|12月30日"), ("날짜", "1월 5일|2월 6일"), ("ShipDate", "45322|45380"),
        ("jour", "5 février 2024|6 août 2024"), ("d", "March 3|Sept. 14"), ("m", "03/2024|04/2024"),
        ("Monat", "Januar 2024|Februar 2024"), ("t", "2024-01-05T10:00|2024-01-06T11:00"),
    ],
)  # fmt: skip
def test_dates_are_dropped_unless_kept(read, name, cells):
    text = beside(cells.split("|"), name)
    assert read(text).features == ("a",) and "dates" in said(read(text))
    assert read(text, **advice(said(read(text)), "keep")).features == (name, "a")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Sales to date", [b * 500 for b in B]), ("year_to_date", B), ("Days since date", B),
        ("NO", B), ("index", [b + 100 for b in B]), ("year", range(2001, 2013)),
        ("price", [20241101, 19875050, 20119999]), ("level", [2001.05, 2001.5, 2003.11]),
    ],
)  # fmt: skip
def test_quantities_that_look_like_dates_or_identifiers(read, name, values):
    assert read(beside(values, name)).features == (name, "a")


@pytest.mark.parametrize(
    ("name", "values"),
    [("NO", range(1, 13)), ("Nr.", sorted(B)), ("#", [5, 2, 9, 1, 7, 3, 12, 8, 4, 11, 6, 10]),
     ("shop_id", [7, 3, 7])],
)  # fmt: skip
def test_identifiers_are_dropped_unless_kept(read, name, values):
    text = beside(values, name)
    assert read(text).features == ("a",)
    assert read(text, **advice(said(read(text)), "keep")).features == (name, "a")


@pytest.mark.parametrize("word", ["#NULL!", "#DIV/0!", "#VALUE!", "..", "…", ":", ": c", "\\N"])
def test_signs_for_nothing(read, word):
    data = read(beside(["no", "yes", "no", "yes", "no", word]))
    assert data.features == ("c=yes", "a") and "2 of 12 rows" in said(data)
    assert f"2 {word!r}" in said(data)


@pytest.mark.parametrize("word", ["..", "k.A.", "withheld"])
def test_a_column_that_is_mostly_one_word_takes_no_rows_with_it(read, word):
    data = read(beside([a if i % 3 == 0 else word for i, a in enumerate(A)]))
    assert data.y.tolist() == Y and f"8 {word!r}" in said(data)


def test_labels_written_once_for_several_rows(read):
    assert "fill it down" in said(read(beside(["east", *[""] * 5, "west", *[""] * 5])))


def test_a_spreadsheets_count_of_days_is_pointed_out(read):
    text = beside([45300 + b for b in B])
    assert "put 'date' in its name" in doubts(read(text))
    assert list(read(text.replace("c", "c date")).dates) == ["c date"]
    assert not doubts(read(beside([45300 + 101 * b for b in B])))


def test_words_that_are_values(read):
    text = beside(["EU", "NA", "AS"])
    assert len(read(text).y) == 8
    for options in [advice(said(read(text)), "missing"), {"missing": []}]:
        assert read(text, **options).features == ("c=EU", "c=NA", "a")
    text = beside(["0", "1", "2", "3+"])
    data = read(text, **advice(said(read(text)), "categories"))
    assert data.features == ("c=1", "c=2", "c=3+", "a") and len(data.y) == 12


def test_values_that_are_missing(read):
    assert len(read(beside([1, 2, "-999.0", 4]), missing=-999).y) == 9
    assert read(beside(["a", "b", "Unknown"]), missing="unknown").features == ("c=b", "a")
    assert read(beside([10, 9, 2]), categories="C").features == ("c=9", "c=10", "a")


@pytest.mark.parametrize("cells", ["1|1,3|2|2,4", "1,2,4|2|3", "1, 3|2|1", "1;3|2|1", "1,2|2,3"])
def test_ticked_boxes_are_not_decimals(read, cells):
    text = beside([f'"{cell}"' for cell in cells.split("|")], sep=",")
    assert read(text).features == ("a",) and "lists" in said(read(text))
    data = read(text, **advice(said(read(text)), "categories"))
    assert len(data.features) == len(cells.split("|"))


def test_decimals_are_not_ticked_boxes(read):
    ticks = beside(["1", "1,3", "2,4"])
    assert read(ticks, **advice(said(read(ticks)), "keep")).X[1, 0] == 1.3
    assert read(ticks.replace(".", ",")).X[1, 0] == 1.3
    rooms = read(beside(["1", "1,5", "2,5"]))
    assert rooms.X[1, 0] == 1.5 and "decimal commas" in doubts(rooms)


@pytest.mark.parametrize(
    ("name", "values"),
    [("id", range(12)), ("won", [0, 1] * 6), ("built", range(1990, 2002)), ("", B),
     ("day", range(20240101, 20240113)), ("extra", [1.5, 2.5, 4, *[""] * 9])],
)  # fmt: skip
def test_a_doubtful_target(read, name, values):
    text = lines(["a", *A], ["y", *Y], [name, *values])
    assert "target=" in doubts(read(text)) and not doubts(read(text, target="y"))


def test_many_lost_rows_draw_a_warning_and_drop_saves_them(read):
    text = beside([1, 2, "?"])
    with pytest.warns(UserWarning, match=r"4 of 12 rows.*'c' has 4 '\?'.*drop=") as caught:
        read(text)
    assert caught[0].filename.endswith("conftest.py")
    with warnings.catch_warnings(action="error"):
        assert len(read(text, drop="c").y) == 12 and len(read(beside([*B[:11], "?"])).y) == 11


def test_the_first_rows_are_shown_as_understood(read):
    data = read("Survey\nkind;cost;y\nred;1.234,56 €;1\nblue;NA;2\nBLUE;7,50 €;3\nblue;8,00 €;9\n")
    assert data.head(2).rows == [("3", "red", 1234.56, 1), ("5", "blue", 7.5, 3)]
    assert "1234.56" in repr(data) and "1234.56" in data._repr_html_()
    assert data.subset([2]).head().rows == [("6", "blue", 8, 9)]


@pytest.mark.parametrize(
    ("head", "codec"),
    [("año", "cp1252"), ("temp °C", "cp1252"), ("Höhe", "cp1252"), ("coût", "cp1252"),
     ("面积", "gbk"), ("身高", "gbk")],
)  # fmt: skip
def test_a_guessed_encoding_is_right_and_named(read, head, codec):
    data = read(beside(B, head), codec)
    assert data.features[0] == head and "guessed the encoding" in doubts(data)


@pytest.mark.parametrize(("word", "codec"), [("£", "utf-8"), ("Köln", "cp1252"), ("北京", "gbk")])
def test_the_only_accent_may_be_far_down(read, word, codec):
    data = read("c,y\n" + "x,1\nz,2\n" * 30_000 + f"{word},3\n", codec, categories="c")
    assert data.subset([-1]).head().rows[0][1] == word


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep": "z"}, "no column 'z'.*keep=.*'c'"), ({"missing": {"z": []}}, "no column 'z'"),
        ({"drop": "y", "target": "y"}, "is the target"), ({"keep": "c", "drop": "c"}, "both"),
        ({"header_rows": 0}, "1 or more"), ({"header_rows": 99}, "count from 1"),
        ({"header_rows": 1, "header": False}, "Leave out"), ({"sheet": "x"}, "not a workbook"),
    ],
)  # fmt: skip
def test_options_that_make_no_sense(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(beside(B), **options)


@pytest.mark.parametrize(
    "unit",
    [" miles", " sq ft", " sq. ft.", "元/㎡", " €/m²", " km/h", " Einwohner", " mg/100g", "/month",
     " per night", "万元/平方米", " square metres"],
)  # fmt: skip
def test_a_unit_may_be_long(read, unit):
    data = read("c\ty\n" + lines(*[[f"{v}{unit}" for v in values] for values in (B, Y)], sep="\t"))
    assert (data.features, data.X[:, 0].tolist(), data.y.tolist()) == (("c",), B, Y)
    assert data.encode({"c": f"7{unit}"}).c.item() == 7


@pytest.mark.parametrize(
    "cells",
    ["1 bedroom|2 bedrooms|3 bedrooms|studio", "1 child|2 children|3 or more",
     "1 year|2 years|3 years|4 years|5 years or more"],
)  # fmt: skip
def test_counts_beside_words_are_categories(read, cells):
    assert read(beside(cells.split("|"))).X.shape == (12, len(cells.split("|")))


def test_names_that_begin_with_a_number(read):
    assert read("2020 sales,2021 sales\n" + lines(A, Y)).features == ("2020 sales",)


@pytest.mark.parametrize("cell", ["7777.00", "7777,00", "7.777e3", "7 777", "7777 kg", "+7777"])
@pytest.mark.parametrize("code", [7777, 7777.0, "7777.000"])
def test_a_number_in_missing_may_be_written_in_any_way(read, cell, code):
    assert read(beside([1, 2, cell, 4]), missing=[code]).X[:, 0].tolist() == [1, 2, 4] * 3


@pytest.mark.parametrize(
    "codes", [[-99], [-999.9, -999.9], [-200, -200], [-1, -1], [9999], [-99, -98], [-999, 999]]
)
def test_a_code_for_unknown_is_missing(read, codes):
    text = beside([*codes, *range(31, 43)])
    data = read(text)
    assert data.y.tolist() == Y[len(codes) :] and str(codes[0]) in doubts(data)
    assert read(text, **advice(doubts(data), "keep")).y.tolist() == Y
    assert len(read(text, target="c", missing=["unknown"]).y) == len(data.y)
    with pytest.raises(ValueError, match="code for 'unknown'"):
        data.encode({"c": codes[0], "a": 1})


@pytest.mark.parametrize(
    "values",
    [[-1, 1], [-1, 0, 1], [-3, -3, 0, 2, 5, 1, 8, 11], [-99, -120, -80, -60], [-99, 40, -70, 85],
     [-6.9, -6.9, 0.1, 0.2, 0.4, 0.5, 0.7], [-200, *B], [999, 499, 799], [99, 60, 75], [0, 99]],
)  # fmt: skip
def test_real_values_that_look_like_codes(read, values):
    assert read(beside(values)).y.tolist() == Y


def test_a_column_that_is_mostly_a_code_takes_no_rows_with_it(read):
    data = read(beside([a if i % 3 == 0 else -999 for i, a in enumerate(A)]))
    assert data.features == ("a",) and data.y.tolist() == Y


def test_a_constant_column_is_dropped(read):
    data = read(beside([2024], "year"))
    assert data.features == ("a",) and "only value is 2024" in said(data)
    assert data.encode({"a": 2}).shape == (1, 1)
    assert read(beside([2024], "year"), keep="year").features == ("year", "a")
    assert read("k,a,y\n1,2,3\n1,4,4\n1,5,9\n7,1,\n1,3,2\n1,8,7\n").features == ("a",)


def test_the_column_that_cost_most_rows_is_named_first(read):
    columns = [[f"c{j}", *B[:j], "", *B[j + 1 :]] for j in range(8)]
    data = read(lines(*columns, ["worst", *[""] * 5, *A[5:]], ["y", *Y]))
    assert "('worst' has 5 empty" in said(data)
