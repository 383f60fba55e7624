"""A DataFrame is read as its file would be."""

import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import regresslib as rl

from .samples import A, B, Y, said

FRAME = pd.DataFrame({"a": A, "b": B, "y": Y})


def test_a_frame_gives_what_its_file_gives():
    path = rl.datasets.example_file()
    frame = pd.read_csv(path, keep_default_na=False)
    frame.index += 2  # the file's row numbers
    one, other = (rl.read_table(source, target="body_mass_g") for source in (path, frame))
    assert one.frame.equals(other.frame) and one.y.tolist() == other.y.tolist()
    assert one.notes == other.notes and one.rows.tolist() == other.rows.tolist()
    assert rl.read_table(pd.read_csv(path), target="body_mass_g").frame.equals(one.frame)


@pytest.mark.parametrize("dtype", [float, "Float64", object, pd.SparseDtype(float), "float32"])
@pytest.mark.parametrize("options", [{}, {"decimal": ","}, {"missing": [-999]}])
def test_numbers_pass_through_exactly(dtype, options):
    values = pd.Series([1.234, 0.1 + 0.2, 1 / 3, 1e-30, -123456.789e20, 2.5]).astype(dtype)
    data = rl.read_table(pd.DataFrame({"a": values, "y": values[::-1].array}), **options)
    assert data.X[:, 0].tolist() == data.y[::-1].tolist() == list(map(float, values))


def test_every_dtype_and_the_frame_is_left_alone():
    days = pd.date_range("2024-01-01", periods=12)
    frame = pd.DataFrame(
        {
            "code": pd.Categorical([30, 10, 2] * 4),
            "size": pd.Categorical(["S", "L"] * 6, ["XS", "S", "L"], ordered=True),
            "flag": [True, False, False] * 4,
            "maybe": pd.array([True, False] * 5 + [True, None], "boolean"),
            "count": pd.array([None, *B[1:]], "Int64"),
            "mix": [1.234, "2,5", Decimal("3.25"), 4] * 3,
            "word": pd.array(["x", "Z ", "z"] * 4, "string"),
            "day": days,
            "zoned": days.tz_localize("UTC"),
            "wait": pd.to_timedelta([1, 2] * 6, "D"),
            "quarter": pd.PeriodIndex(["2024Q1", "2024Q2"] * 6, freq="Q"),
            "lists": [[b] for b in B],
            "nothing": None,
            "y": Y,
        }
    )
    before = frame.copy(deep=True)
    data = rl.read_table(frame)
    assert data.features == (
        "code=10", "code=30", "size=L", "flag=True", "maybe=True", "count", "mix", "word=x"
    )  # fmt: skip
    assert data.X[:4, 6].tolist() == [2.5, 3.25, 4, 1.234] and data.y.tolist() == Y[1:-1]
    assert data.encode(frame[1:-1]).to_numpy().tolist() == data.X.tolist()
    data.X[:], data.y[:] = 0, 0
    pd.testing.assert_frame_equal(frame, before)


def test_labels_of_rows_and_columns():
    frame = FRAME.set_axis(pd.MultiIndex.from_tuples([("in", "a"), ("in", 2), ("y", "")]), axis=1)
    frame.index = pd.MultiIndex.from_product([["p", "q"], range(6)], names=["farm", "plot"])
    data = rl.read_table(frame, target=("in", "a"))
    assert data.features == ("in 2", "y") and data.rows[7] == ("q", 1)
    assert "reset_index()" in said(data) and "('p', 0)" in repr(data)
    assert "farm=q" in rl.read_table(frame.reset_index()).features
    assert rl.read_table(pd.DataFrame(FRAME.to_numpy()), target=0).features == ("1", "2")
    assert rl.read_table(FRAME.set_axis(list("aay"), axis=1)).features == ("a", "a (column 2)")


def test_a_mask_in_another_order_is_refused():
    table = FRAME.set_axis(list("lkjihgfedcba"))
    data, high = rl.read_table(table), [y for y in Y if y > 25]
    theirs, ours = table.y > 25, pd.Series(data.y) > 25
    for mask in [theirs.sort_index(), ours[::-1]]:
        with pytest.raises(ValueError, match="another order"):
            data.subset(mask)
    with warnings.catch_warnings(action="error"):
        mended = [theirs.sort_index().loc[data.rows], ours[::-1].sort_index().to_numpy()]
        for mask in [theirs, ours, *mended]:
            assert data.subset(mask).y.tolist() == high


def test_a_pivot_tables_margin_is_a_total():
    assert rl.read_table(pd.concat([FRAME, FRAME.sum().to_frame("All").T])).y.tolist() == Y


@pytest.mark.parametrize(("ending", "write"), [("dta", "to_stata"), ("json", "to_json")])
def test_files_that_pandas_reads(tmp_path, ending, write):
    getattr(FRAME, write)(path := tmp_path / f"t.{ending}")
    data = rl.read_table(path)
    assert (data.features, data.y.tolist()) == (("a", "b"), Y)


@pytest.mark.parametrize(
    ("name", "message"), [("t.sav", "SPSS"), ("t.dta", "Stata"), ("t.RData", ".RData files")]
)
def test_other_files_are_refused_as_what_they_are(save, name, message):
    with pytest.raises(ValueError, match=message):
        rl.read_table(save("\0\1", name=name))


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (np.eye(3), {}, "DataFrame"), (FRAME[:0], {}, "0 row"), (FRAME[["y"]], {}, "1 column"),
        (pd.DataFrame(), {}, "0 row"), (FRAME, {"header": True}, "leave them out"),
        (FRAME.assign(y=pd.Timestamp(0)), {}, "not a column of numbers"),
    ],
)  # fmt: skip
def test_refusals(source, options, message):
    with pytest.raises(ValueError, match=message):
        rl.read_table(source, **options)
