"""Identifiers and codes are no quantities, and the Dataset remembers who each row is."""

import numpy as np
import pandas as pd
import pytest

import regresslib as rl

from .samples import A, B, Y, beside, doubts, said

WHO = np.repeat(np.arange(20), 3)
NAMES = np.array([a + b for a in ["Al", "Be", "Cy", "Do"] for b in ["na", "ra", "la", "ma", "sa"]])


def table(name, values):
    rng = np.random.default_rng(0)
    n = len(values)
    return pd.DataFrame({name: values, "a": rng.normal(size=n), "y": rng.normal(size=n)})


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("patient_id", WHO + 101), ("Patient", WHO + 1), ("patient", np.tile(np.arange(20), 3)),
        ("Subject", 308 + 7 * WHO), ("学号", 2021001 + WHO), ("学号", 202101 + WHO // 2),
        ("shop", [f"S{i}" for i in WHO // 5]), ("participant", NAMES[WHO]), ("姓名", NAMES[WHO]),
        ("Customer Number", 13 * WHO), ("PatientID", [f"P-{i:03}" for i in WHO]),
        ("store_id", NAMES[WHO // 6]), ("who", [f"P{i:02}" for i in WHO]), ("患者ID", WHO),
        ("patient", pd.Categorical(WHO)), ("id_cliente", WHO), ("Store", WHO // 4 + 1),
        ("身份证号", 110101199001010000 + WHO), ("Patient name", NAMES[WHO]),
    ],
)  # fmt: skip
def test_an_identifier_that_repeats(read, name, values):
    frame = table(name, values)
    for data in [rl.read_table(frame), read(frame.to_csv(index=False))]:
        assert data.features == ("a",) and list(data.ids) == [name] and not data.dates
        assert pd.factorize(data.ids[name])[0].tolist() == pd.factorize(frame[name])[0].tolist()


def test_labels_follow_the_rows_that_are_kept(read):
    data = read("id,a,y\nP1,1,2\np1 ,2,5\nP2,,1\n,4,3\n,5,9\nP3,6,4\nP3,8,8\n")
    assert data.ids["id"].tolist() == ["P1", "P1", "(row 5)", "(row 6)", "P3", "P3"]
    assert data.subset(data.y > 4).ids["id"].tolist() == ["P1", "(row 6)", "P3"]
    assert len(data.sample(4).ids["id"]) == 4


def test_options_decide_whether_it_still_identifies():
    frame = table("patient", WHO)
    assert list(rl.read_table(frame, drop="patient").ids) == ["patient"]
    assert list(rl.read_table(frame.set_index("patient")).ids) == ["patient"]
    data = rl.read_table(frame, categories="patient")
    assert len(data.features) == 20 and not data.ids
    assert not rl.read_table(frame.set_index("patient").rename_axis(None)).ids


def test_many_categories_are_pointed_out_with_a_way_to_make_them_an_identifier():
    assert "' id'" in doubts(rl.read_table(table("c", NAMES[WHO])))
    assert list(rl.read_table(table("c id", NAMES[WHO])).ids) == ["c id"]


@pytest.mark.parametrize(
    "name",
    ["工号", "S.No", "Sl. No.", "Customer Number", "Invoice no", "Kundennummer", "座位号", "S/N"],
)
def test_a_numbering(read, name):
    assert read(beside(range(501, 513), name)).features == ("a",)


@pytest.mark.parametrize("name", ["id", "No.", "Plot number"])
@pytest.mark.parametrize("odd", ["8a", "8 bis", "x", "8-1"])
def test_an_odd_cell_in_a_numbering_costs_no_row(read, name, odd):
    data = read(beside([*range(1, 9), odd, 9, 10, 11], name))
    assert data.features == ("a",) and data.y.tolist() == Y


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Pipe ID", A), ("Reynolds number", [b * 100 for b in B]), ("Week number", range(1, 13)),
        ("Visit number", [1, 2, 3, 4]), ("Cylinder number", sorted([4, 6, 8] * 4)),
        ("lines of code", B), ("employee", B), ("amino", range(12)), ("acid", B),
        ("household", [1, 2, 2, 4, 3, 1, 2, 5, 2, 1, 3, 2]), ("casino", range(12)),
    ],
)  # fmt: skip
def test_quantities_under_names_like_an_identifiers(read, name, values):
    assert read(beside(values, name)).features == (name, "a")


@pytest.mark.parametrize(
    ("name", "cells"),
    [("student", "yes|no"), ("Has ID", "yes|no"), ("subject", "maths|art|music|law"),
     ("shop", "north|south|east")],
)  # fmt: skip
def test_categories_under_names_like_an_identifiers(read, name, cells):
    assert len(read(beside(cells.split("|"), name)).features) == len(cells.split("|"))


@pytest.mark.parametrize("name", ["zipcode", "ZIP", "Postal Code", "PLZ", "邮编", "regionCode"])
def test_postal_codes_are_no_slope(read, name):
    data = read(beside(["98101", "02134", "60614"], name))
    assert data.features == (f"{name}=60614", f"{name}=98101", "a")
    assert data.encode({name: 2134, "a": 1}).to_numpy().tolist() == [[0, 0, 1]]
    text = beside([98000 + b for b in B], name)
    assert read(text).features == ("a",) and "codes" in said(read(text)) and not read(text).ids
    assert read(text, keep=name).features == (name, "a")


def test_one_identifier_or_date_for_the_whole_table_is_no_group():
    data = rl.read_table(table("study_id", [7] * 9).assign(date="2024-05-01"), target="y")
    assert data.features == ("a",) and not data.ids and not data.dates
