"""Headers, margins and totals; and rows that only look like them."""

import numpy as np
import pandas as pd
import pytest

import regresslib as rl

from .samples import TOWNS, A, B, Y, doubts, lines, said

BODY = lines(TOWNS, A, B, Y)
TABLE = "town,a,b,y\n" + BODY


@pytest.mark.parametrize(
    "head",
    [
        "Ort,2024,2023,2022", "pays,2020,1990,2005", "地区,2019年,2020年,2021年", "店,1月,2月,3月",
        "sample,400nm,450nm,520nm", "地域,2021년,2022년,2023년", "land,1850,1900,1950",
        "area,2021,2022*,2023 (p)", ",2023,2022,2021", "site,2019,2020,growth",
    ],
)  # fmt: skip
@pytest.mark.parametrize("title", ["", "Table 4: output\n"])
def test_a_header_of_labels_that_are_numbers(read, head, title):
    data = read(f"{title}{head}\n{BODY}")
    assert [*data.features, data.target] == head.split(",")[1:] and data.y.tolist() == Y


@pytest.mark.parametrize(
    "text",
    [
        lines(range(2012, 2000, -1), A, Y),
        lines(TOWNS, [2010, *range(1500, 2600, 100)], [1950, *range(2600, 1500, -100)]),
        lines(TOWNS, range(1990, 2002), range(2005, 2017)),
        lines([f"{a} kg" for a in A], [f"{b} cm" for b in B]),
        lines([1, *B[1:]], [2, *B[:-1]], [3, *A[1:]]),
    ],
)
def test_a_first_row_that_is_data(read, text):
    data = read(text)
    assert len(data.y) == 12 and "no header" in doubts(data)


@pytest.mark.parametrize(
    ("head", "names"),
    [
        (",Umsatz,,Gewinn\nOrt,Nord,Süd,\n", "Nord|Süd|Gewinn"),
        ("town,Rain,,Crop\n,2021,2020,2021\n", "Rain 2021|Rain 2020|Crop 2021"),
        ("town,Rain,Sun,Crop\n,2021,2021,2021\n", "Rain 2021|Sun 2021|Crop 2021"),
        (",产量,,\n地区,2021年,2022年,2023年\n", "2021年|2022年|2023年"),
        (",left,left,right\ntown,x,z,x\n", "left x|left z|right x"),
        ("town,Rain,,Crop\n,spring,autumn,\n", "spring|autumn|Crop"),
        ("town,Weight,,Cost\n,kg,lb,€\n", "Weight kg|Weight lb|Cost €"),
        ("town,age,wait,pulse\ntext,float,float,float\n", "age|wait|pulse"),
        ("town,age,mass,pressure\n,years,kg,mmHg\n", "age|mass|pressure"),
        ('Q0,Q1,Q2,Q3\nWhere?,Age?,Pay?,Mood?\n{"a":0},{"a":1},{"a":2},{"a":3}\n', "Q1|Q2|Q3"),
    ],
)
def test_a_header_of_several_rows(read, save, head, names):
    data = read(head + BODY)
    assert "|".join([*data.features, data.target]) == names and data.y.tolist() == Y
    assert data.encode(save(head + BODY)).equals(data.frame)


def test_years_under_a_title_in_gbk(read):
    counties = [f"{name}县" for name in "甲乙丙丁戊己庚辛壬癸子丑"]
    data = read("产量统计\n地区,2012年,2011年,2010年\n" + lines(counties, A, B, Y), "gbk")
    assert (data.features, data.target, data.y.tolist()) == (("2012年", "2011年"), "2010年", Y)


def test_bare_numbers_that_may_be_names_are_left_to_the_user(read):
    text = "400,410,420,430\n" + lines(A, B, A[::-1], Y)
    assert "header=True" in doubts(read(text)) and read(text, header=True).y.tolist() == Y


def test_rival_headers_are_named_and_can_be_chosen(read):
    text = f"place,v1,v2,v3\nYour town,Your age,Your pay,Your mood\n{BODY}"
    assert "not row 1" in doubts(read(text)) and "header_rows=" in doubts(read(text))
    for options, target in [
        ({"header_rows": 1}, "v3"), ({"target": "V3"}, "v3"), ({"header_rows": 2}, "Your mood"),
        ({"header_rows": [1, 2]}, "v3 Your mood"),
    ]:  # fmt: skip
        data = read(text, **options)
        assert (data.target, data.y.tolist()) == (target, Y)


def test_header_rows_settles_numbers_under_a_header(read):
    assert read(f"town,a,b,y\n,7,3,5\n{BODY}", header_rows=[1, 2]).features == ("a 7", "b 3")
    text = f"town,a,b,y\n,2001,2002,2003\n{BODY}"
    assert len(read(text).y) == 12 and len(read(text, header_rows=1).y) == 13


@pytest.mark.parametrize("sep", ["\t", ";", ",", " "])
@pytest.mark.parametrize("labels", [B, sorted(B), [f"r{b}" for b in B]])
def test_row_names_with_no_name_over_them(read, sep, labels):
    data = read(f"a{sep}y\n" + lines(labels, A, Y, sep=sep))
    assert (data.features, data.y.tolist()) == (("a",), Y)


@pytest.mark.parametrize("gaps", [("  ", "   ", "\t"), (" ", " ", "\t"), ("\t", "    ", "\t")])
def test_spaces_and_tabs_together(read, gaps):
    text = "".join(
        f'{a}{gaps[0]}{b}{gaps[1]}{y}{gaps[2]}"{town}"\n'
        for a, b, y, town in zip(A, B, Y, TOWNS, strict=True)
    )
    assert read(text, target="x3").y.tolist() == Y


def test_spaces_inside_a_cell_between_tabs(read):
    data = read("place\ta\ty\n" + lines([f"{b} {b}" for b in B], A, Y, sep="\t"))
    assert (data.features, data.y.tolist()) == (("a",), Y)


@pytest.mark.filterwarnings("ignore:Dropped")
def test_beyond_an_empty_column(read):
    left = ["a,b", *lines(A, B).split()]
    gappy = [y if i % 3 else "" for i, y in enumerate(Y)]
    assert read(lines(left, [""] * 13, ["y", *gappy])).target == "y"
    for side in [["rate", 0.2], ["stat,value", "mean,3", "sd,2"], ["", "", "slope,2"]]:
        assert read(lines(left, [""] * 13, (side + [""] * 13)[:13])).target == "b"
    early = lines(left, [""] * 13, ["y", *Y[:7], *[""] * 5])
    assert "keep= or target=" in doubts(read(early))
    assert read(early, target="y").y.tolist() == Y[:7] and read(early, keep="y").target == "y"


SUMS = f"{sum(A):.1f},{sum(B)},{sum(Y):.1f}\n"
MEANS = f"{np.mean(A):.2f},{np.mean(B):.2f},{np.mean(Y):.2f}\n"
SDS = ",".join(f"{np.std(c, ddof=1):.2f}" for c in (A, B, Y)) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        *(f"{TABLE}{label},{SUMS}" for label in ["Итого", "Yhteensä", "", "town M", "計"]),
        f"{TABLE}Ensemble,5.2,{sum(B)},25.0\n",
        f"{TABLE}Razem,{sum(A) + 0.1:.1f},{sum(B) - 1},\n",
        f"{TABLE}Moyenne,{MEANS}",
        f"{TABLE}Somme,{SUMS}Moyenne,{MEANS}Écart type,{SDS}Source : enquête\n",
        f"town,a,b,y\n全国,{SUMS}{BODY}",
        "year,a,b,y\n" + lines(range(2001, 2013), A, B, Y) + f"Alle,{SUMS}",
        "a,y\n" + lines(A, Y) + f"{sum(A):.1f},{sum(Y):.1f}\n",
    ],
)
def test_a_total_in_any_language(read, text):
    data = read(text)
    assert data.y.tolist() == Y and "totals=False" in said(data)


@pytest.mark.parametrize("label", [",Everything", ",总 计", ",", "13,Total"])
def test_a_total_under_numbered_rows(read, label):
    data = read("no,town,a,b,y\n" + lines(range(1, 13), TOWNS, A, B, Y) + f"{label},{SUMS}")
    assert (data.features, data.y.tolist()) == (("a", "b"), Y)


def test_a_total_of_gains_and_losses(read):
    a, y = np.round(np.subtract(A, 5), 1), np.round(np.subtract(Y, 25), 1)
    assert len(read("a,y\n" + lines([*a, a.sum().round(1)], [*y, y.sum().round(1)])).y) == 12


def test_subtotals_and_a_total_that_is_no_category(read):
    table = pd.DataFrame({"side": list("EEEEWWWWNNNN"), "a": A, "y": Y})
    parts = [[part, part[["a", "y"]].sum().to_frame().T] for _, part in table.groupby("side")]
    whole = pd.concat([*sum(parts, []), table[["a", "y"]].sum().to_frame().T]).fillna("Σ")
    data = read(whole.to_csv(index=False))
    assert sorted(data.y) == sorted(Y) and data.features == ("side=N", "side=W", "a")


@pytest.mark.parametrize(
    "text",
    [
        f"{TABLE}capital,70.1,640,290.3\n",
        f"{TABLE}capital,{sum(A) * 1.02:.1f},{sum(B) + 9},{sum(Y) * 0.99:.1f}\n",
        "a,y\n" + lines(range(13), [2**i for i in range(13)]),
        "a,y\n" + lines([0] * 11 + [1, 1], [*Y, 22]),
        "a,y\n" + lines([*range(-6, 0), *range(1, 7), 0], [*range(-12, 0, 2), *range(2, 13, 2), 0]),
    ],
)
def test_a_last_row_that_is_an_observation(read, text):
    assert len(read(text).y) == 13


def test_ordinary_small_tables_lose_no_row():
    rng = np.random.default_rng(0)
    for n in rng.integers(4, 15, 150):
        table = pd.DataFrame(rng.lognormal(1, 1, (n, 3)).round(), columns=list("aby"))
        assert len(rl.read_table(table).y) == n, table


def test_totals_can_be_settled_either_way(read):
    assert len(read(f"{TABLE}Total,{SUMS}", totals=False).y) == 13
    stale = f"{TABLE}Razem,{sum(A) - 2},{sum(B) - 30},{sum(Y) - 11}\n"
    assert "totals=True" in doubts(read(stale)) and read(stale, totals=True).y.tolist() == Y
    small = "a,y\n10,1\n30,5\n25,2\n65,4\n"
    assert len(read(small).y) == 4 and "totals=True" in doubts(read(small))
    assert len(read(small, totals=True).y) == 3
