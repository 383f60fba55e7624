import openpyxl
import pytest

import regresslib as rl


@pytest.fixture
def save(tmp_path):
    def save(text, codec="utf-8", name="t.csv"):
        (tmp_path / name).write_bytes(text.encode(codec))
        return tmp_path / name

    return save


@pytest.fixture
def read(save):
    return lambda text, codec="utf-8", **options: rl.read_table(save(text, codec), **options)


@pytest.fixture
def book(tmp_path):
    """A workbook from each sheet's rows. `change` is given the last sheet."""

    def book(change=lambda sheet: None, merge="", **sheets):
        made = openpyxl.Workbook()
        made.remove(made.active)
        for title, rows in sheets.items():
            sheet = made.create_sheet(title)
            for row in rows:
                sheet.append(row)
        for cells in merge.split():
            sheet.merge_cells(cells)
        change(sheet)
        made.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return book
