"""The same table, as people really save it."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import regresslib as rl
from regresslib.tables import cells

ROWS = [[1.5, -2, 1200.25], [2.25, 4, 35000.5], [0.125, 7, 980], [4, 1, 2500000], [3.5, 9, 410.75]]
FRAME = pd.DataFrame(ROWS, columns=["size", "age", "price"])
CSV = FRAME.to_csv(index=False, lineterminator="\n")
HEAD, BODY = CSV.split("\n", 1)


def dressed(separator, *formats, head=HEAD):
    lines = [separator.join(f(v) for f, v in zip(formats, row, strict=True)) for row in ROWS]
    return "\n".join([head.replace(",", separator), *lines])


def german(value):
    return f"{value:,.3f}".translate(str.maketrans(",.", ".,"))


SAME = {
    "clean": CSV,
    "bom and crlf": "\ufeff" + CSV.replace("\n", "\r\n"),
    "dos end mark": CSV + "\x1a",
    "old mac": CSV.replace("\n", "\r"),
    "tabs": CSV.replace(",", "\t"),
    "semicolons": CSV.replace(",", ";"),
    "decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "decimal commas in quotes": FRAME.to_csv(index=False, decimal=","),
    "decimal commas between spaces": FRAME.to_csv(index=False, sep=" ", decimal=","),
    "aligned": FRAME.to_string(index=False),
    "aligned with row labels": FRAME.to_string(),
    "aligned under a title": "Houses sold in the spring\n" + FRAME.to_string(index=False),
    "title": "Houses sold, 2024\n\n" + CSV,
    "padded title": "Houses sold,,\n,,\n" + CSV,
    "title as wide as the table": "Houses, flats, and farms\n" + CSV,
    "excel's hint": "sep=;\n" + CSV.replace(",", ";"),
    "comments": "# made by hand, in 2024, twice\n" + CSV + "# the end\n",
    "units": f"{HEAD}\nm²,years,EUR\n{BODY}",
    "blank rows": CSV.replace("\n", "\n\n"),
    "spaces": CSV.replace(",", " , "),
    "quotes": FRAME.to_csv(index=False, quoting=1),
    "trailing separator": CSV.replace("\n", ",\n"),
    "trailing separator below the header": HEAD + "\n" + BODY.replace("\n", ",\n"),
    "index": FRAME.to_csv(),
    "index saved twice": FRAME.reset_index(names="Unnamed: 0").to_csv(),
    "total and source": CSV + "Total,19,2537591.5\nSource: our survey\n",
    "header repeated": f"{HEAD}\n{BODY}{HEAD}\n",
    "currency": dressed(",", "{}%".format, str, '"${:,.2f}"'.format),
    "german": dressed(";", german, str, lambda v: german(v) + " €"),
    "french": dressed("\t", str, str, lambda v: f"{v:,}".replace(",", "\u202f")),
    "minus signs": CSV.replace("-2", "−2"),
    "accountant's minus": CSV.replace("-2", "(2)"),
    "r's write.table": HEAD
    + "\n"
    + "".join(f'"{i}",{row}\n' for i, row in enumerate(BODY.split(), 1)),
    "side calculations": CSV.replace("\n", ",,,\n").replace("980.0,,,", "980.0,,slope,2.5"),
    "summary rows": CSV + "\nMean,3.8,507518.3\nSD,4.4,1113900\n",
    "mean row": CSV + "Average,3.8,507518\nTotal (n=5),19,2537591.5\n",
    "markdown": "".join(
        f"| {row.replace(',', ' | ')} |\n" for row in [HEAD, "---,---,---", *BODY.split()]
    ),
    "full-width commas": CSV.replace(",", "，"),
    "whole prices": dressed(";", german, "{},-".format, german),
    "units in every cell": dressed(",", "{} cm".format, "{}岁".format, "{}万".format),
    "units in the cells": dressed(",", "{} m2".format, str, str),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reads_like_the_clean_file(read, text):
    data = read(text)
    assert (data.features, data.target) == (("size", "age"), "price")
    assert np.c_[data.X, data.y].tolist() == ROWS


@pytest.mark.parametrize("options", [{}, {"delimiter": ","}, {"delimiter": "\t", "fmt": "%.3f"}])
@pytest.mark.parametrize("named", [False, True])
def test_numpy_savetxt(tmp_path, options, named):
    header = options.get("delimiter", " ").join("abc") * named
    np.savetxt(tmp_path / "t.txt", ROWS, header=header, **options)
    data = rl.read_table(tmp_path / "t.txt")
    assert np.c_[data.X, data.y].tolist() == ROWS
    assert data.features == (("a", "b") if named else ("x1", "x2"))


@pytest.mark.parametrize("name", ["ex0.txt", "abalone.txt"])
def test_the_books_files(reference, name):
    data = rl.read_table(reference / "book" / name, keep="x1")  # ex0's column of ones
    assert_allclose(np.c_[data.X, data.y], np.loadtxt(reference / "book" / name))


@pytest.mark.parametrize("head", ["0,1,2", "2021,2022,2023", "850,852,fat"])
def test_a_header_of_numbers(read, head):
    data = read(f"{head}\n{BODY}")
    assert len(data.y) == 5 and (*data.features, data.target) == tuple(head.split(","))


def test_header_can_be_overridden(read):
    assert len(read(f"7,3,5\n{BODY}").y) == 6
    assert read(f"7,3,5\n{BODY}", header=True).target == "5"
    assert len(read(f"0,1,2\n{BODY}", header=False).y) == 6


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        *(("面积,房龄,价格", codec) for codec in ["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
        *(("Größe,durée,Preis €", codec) for codec in ["utf-8", "utf-16", "cp1252"]),
    ],
)
def test_encodings(read, head, codec):
    for options in [{}, {"encoding": codec}]:
        data = read(f"{head}\n{BODY}", codec, **options)
        assert ",".join([*data.features, data.target]) == head


def test_a_workbook_with_a_cover_a_title_and_percent_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About these data"])
    sheet = book.create_sheet("Data")
    for row in [["Houses"], [], [None, "sold", "size", "age", "price"]]:
        sheet.append(row)
    for day, (size, age, price) in enumerate(ROWS, 1):
        sheet.append([None, pd.Timestamp(2024, 1, day), size / 100, str(age), price])
        sheet.cell(sheet.max_row, 3).number_format = "0.0%"
    book.save(tmp_path / "t.xlsx")
    data = rl.read_table(tmp_path / "t.xlsx")
    assert np.c_[data.X, data.y].tolist() == ROWS
    assert all(word in repr(data) for word in ["'Data'", "'Houses'", "'sold'"])


@pytest.mark.filterwarnings("ignore:Dropped 2 of 6")
def test_everything_dropped_or_recoded_is_reported(read):
    data = read(
        "ID,Name,Day,City,Price,Size,Remark\n"
        "1,a,2024-01-05,Paris,10,1,\n2,b,2024-01-06,Lyon,20,2,\n3,c,2024-01-07,paris ,30,oops,\n"
        "4,d,2024-01-08,Nice,40,4,new\n5,e,2024-01-09,Lyon,,5,\n6,f,2024-01-10,PARIS,60,6,\n",
        target="price",
    )
    assert data.features == ("City=Nice", "City=Paris", "Size")
    assert data.X.tolist() == [[0, 1, 1], [0, 0, 2], [1, 0, 4], [0, 1, 6]]
    assert data.y.tolist() == [10, 20, 40, 60]
    for words in ["'ID'", "'Name'", "'Day'", "'Remark'", "'oops' in row 4", "row 4, 6", "'Lyon'"]:
        assert words in repr(data)


def test_a_gap_or_a_word_in_the_first_row_is_not_a_header(read):
    for first, note in [("1,,3", "row 2"), ("1,oops,3", "'oops' in row 2"), (",,3", "row 2")]:
        data = read(f"{HEAD}\n{first}\n{BODY}")
        assert (data.target, len(data.y)) == ("price", 5) and note in repr(data)


@pytest.mark.parametrize("first", ["m,NA", "m,unknown", "x,"])
def test_a_first_row_with_no_number_is_not_the_header(read, first):
    data = read(f"sex,cost\n{first}\nf,200\nm,150\nf,300\nm,320\n")
    assert (data.features, data.target, len(data.y)) == (("sex=m",), "cost", 4)


def test_rows_that_only_look_like_a_header_or_a_mean_are_kept(read):
    assert read("0,1\n1,2.7\n2,7.4\n3,20.1\n").y[0] == 1
    assert read("q,y\nGood,100\nPoor,90\nGood,150\nPoor,120\nAverage,110\n").y[-1] == 110


def test_a_guessed_decimal_mark_is_noted(read):
    assert "pass decimal=" in repr(read("a\tb\n50\t120.000\n60\t150.000\n75\t189.500\n"))


def test_names_stay_text(read):
    data = read(f"<b>,$a$,<script>\n{BODY}")
    assert data.features == ("<b>", "$a$") and "<script>" not in data._repr_html_()


def test_the_rest_of_the_file_or_an_option_settles_the_decimal_mark(read):
    text = "a\tb\n1,234\t{}\n2,500\t7\n3,100\t8\n"
    assert read(text.format("0,5")).X[0, 0] == 1.234
    assert read(text.format("0.5")).X[0, 0] == 1234
    assert read(text.format("5"), decimal=",").X[0, 0] == 1.234
    assert read(text.format("5"), decimal=".").X[0, 0] == 1234
    with pytest.raises(ValueError, match="ambiguous: '1,234' in row 2.*decimal="):
        read(text.format("5"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        (HEAD, {}, "No rows of numbers"),
        (CSV, {"target": "cost"}, "no column 'cost'.*'price'"),
        ("a,b\n1,x\n2,y\n3,x\n", {}, "'b' is not a column of numbers.*'a'"),
        (CSV + "1,2,3,4\n", {}, "Row 7 has 4 cells"),
        ("a,b\n50,120,000\n60,150,000\n75,189,500\n", {}, "Row 2 has 3 cells"),
        ("a;b\n50;$120,000\n60;$150,000\n75;$189,500\n", {}, "ambiguous"),
        ("a,b\n1,5k\n2,6k\n3,7k\n4,8\n", {}, "mixes units"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n9 1 2\n", {}, "Row 3 has 2 cells"),
        (CSV.replace("2.25", '"2.25'), {}, "Row 3.*quot"),
        ("a;b\n1,5;1\n2.5;2\n3;3\n", {}, "mixes decimal"),
        ("a,b\n$1,1\n€2,2\n$3,3\n", {}, "mixes units"),
        ("a,b\n5%,1\n0.05,2\n3%,3\n", {}, "mixes units"),
        ("a,b\nx,1\ny,2\nz,3\n", {}, "too few.*identifier"),
        ("é," + CSV, {"encoding": "ascii"}, "encoding="),
    ],
)
def test_refusals_name_their_cause(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_files_that_cannot_be_read(tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(cells.LIMIT + 1)
    for name in ["old.xls", "broken.xlsx"]:
        (tmp_path / name).write_text("?")
    for name, message in [
        ("big.csv", "200.1 MB, over the limit of 200 MB"), ("old.xls", "Save"),
        ("broken.xlsx", "not a readable"),
        ("absent.csv", "no file"),
    ]:  # fmt: skip
        with pytest.raises(ValueError, match=message):
            rl.read_table(tmp_path / name)
