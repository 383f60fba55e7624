"""What only a workbook has: sheets, formats, formulas, and merged or hidden cells."""

import zipfile

import pytest

import regresslib as rl

from .samples import TOWNS, A, B, Y, doubts, rows

TABLE = [["a", "b", "y"], *rows(A, B, Y)]


@pytest.mark.parametrize(
    ("style", "factor"),
    [('0.0" %"', 1), (r"0.0\%", 1), ("0.0_%", 1), ("0%", 100), ('[Red]0.0%" up"', 100)],
)
def test_only_a_true_percent_format_multiplies(book, style, factor):
    def dress(sheet):
        for cell in sheet["C"]:
            cell.number_format = style

    assert rl.read_table(book(dress, data=TABLE)).y == pytest.approx([y * factor for y in Y])


def test_stored_numbers_have_no_decimal_mark_to_mistake(book):
    path = book(data=[["a", "y"], [1.234, "1,5"], [2.125, 2.25], [7.375, "4,75"]])
    for options in [{}, {"decimal": ","}]:
        data = rl.read_table(path, **options)
        assert (data.X[0, 0], data.y.tolist()) == (1.234, [1.5, 2.25, 4.75])


def test_cells_merged_down_and_a_title_merged_across(book):
    dose, site = [5, *[None] * 5, 8, *[None] * 5], ["甲", *[None] * 7, "乙", None, None, None]
    table = [["Trial of 2024"], [], ["a", "dose", "site", "y"], *rows(A, dose, site, Y)]
    data = rl.read_table(book(data=table, merge="A1:D2 B4:B9 B10:B15 C4:C11 C12:C15"))
    assert data.X[:, 1:].T.tolist() == [[5] * 6 + [8] * 6, [1] * 8 + [0] * 4]


@pytest.mark.parametrize(
    ("head", "merge", "names"),
    [
        ([["site", "Before", None, "After", None, "y"], [None, 1, 2, 1, 2]], "A1:A2 F1:F2",
         "Before 1|Before 2|After 1|After 2|y"),
        ([["site", "Soil", None, None, None, "y"], [None, "top", None, "deep"],
          [None, "N", "P", "N", "P"]], "A1:A3 B1:E1 B2:C2 D2:E2 F1:F3",
         "top N|top P|deep N|deep P|y"),
        ([["site", "产量", None, "面积", None, "y"], [None, *["2020年", "2021年"] * 2]],
         "A1:A2 B1:C1 D1:E1 F1:F2", "产量 2020年|产量 2021年|面积 2020年|面积 2021年|y"),
        ([["site", "Rain", None, "Sun", None, "y"], [None, 1998, 1999, 1998, 1999]],
         "A1:A2 B1:C1 D1:E1 F1:F2", "Rain 1998|Rain 1999|Sun 1998|Sun 1999|y"),
    ],
)  # fmt: skip
def test_merged_headers(book, head, merge, names):
    data = rl.read_table(book(data=head + rows(TOWNS, A, B, A[::-1], B[::-1], Y), merge=merge))
    assert "|".join([*data.features, data.target]) == names and data.y.tolist() == Y


def test_the_sheet_is_found_or_chosen(book):
    codebook = [["name", "low", "high"], ["a", 0, 10], ["b", 10, 99], ["y", 10, 50]]
    path = book(codes=codebook, old=[["a", "z"], *rows(A, B)], new=TABLE)
    assert rl.read_table(path).target == "z" and "sheet=" in doubts(rl.read_table(path))
    for options in [{"target": "Y"}, {"sheet": "NEW"}, {"sheet": 2}]:
        assert rl.read_table(path, **options).y.tolist() == Y
    assert rl.read_table(path, sheet="codes").target == "high"
    with pytest.raises(ValueError, match="no sheet 'x'.*'old'"):
        rl.read_table(path, sheet="x")
    with pytest.raises(ValueError, match="no column 'q'.*sheet="):
        rl.read_table(path, target="q")


def test_hidden_cells_are_named(book):
    def hide(sheet):
        sheet.column_dimensions["C"].hidden = sheet.row_dimensions[4].hidden = True

    path = book(hide, data=TABLE)
    assert "hidden column C ('y')" in doubts(rl.read_table(path))
    assert "row 4" in doubts(rl.read_table(path)) and rl.read_table(path, drop="y").target == "b"


def rewrite(path, change):
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for name, part in parts.items():
            new.writestr(name, change(part) if "sheet1" in name else part)
    return path


@pytest.mark.parametrize("stored", [b"<v></v>", b"<v>0</v>", b"<v>7</v>"])
def test_formulas_with_and_without_stored_values(book, stored):
    path = book(data=[["a", "y", "f"], *rows(A, Y, ["=3+4"] * 12)])
    rewrite(path, lambda xml: xml.replace(b"<v />", b"<v></v>").replace(b"<v></v>", stored))
    if b"7" in stored:
        assert set(rl.read_table(path).y) == {7}
        return
    with pytest.raises(ValueError, match="'f' holds formulas"):
        rl.read_table(path)
    assert "formulas in C2" in doubts(rl.read_table(path, target="y"))


@pytest.mark.parametrize("harm", [lambda xml: xml[:-90], lambda xml: xml.replace(b"3.1", b"x")])
def test_a_damaged_sheet(book, harm):
    with pytest.raises(ValueError, match="damaged"):
        rl.read_table(rewrite(book(data=TABLE), harm))
