"""Footers, and totals that rounding keeps off the exact sum."""

import numpy as np
import pandas as pd
import pytest

import regresslib as rl

from .samples import TOWNS, A, B, Y, lines, said

FOOTERS = [
    "", ",,,\n制表：财务部,,,\n", "Prepared by,Li,Checked by,Wu\n",
    "Source: our survey\nNotes: none\n",
    "Source: offices in Leeds, York, Hull, Bath, and Ely\n", ",printed on 2024-03-01,,\n",
    "2024 annual report\n",
]  # fmt: skip


def blocks(label, error=0.0, above=False):
    """Three regions of four rows, each with its subtotal, and a grand total."""
    rows = []
    for k, region in enumerate(["east", "west", "north"]):
        part = range(4 * k, 4 * k + 4)
        own = [f"{i + 1},{region},{B[i]},{Y[i]}\n" for i in part]
        sums = f"{sum(B[i] for i in part)},{sum(Y[i] for i in part) + error:.1f}\n"
        total = [f"{label.format(region)},{sums}"]
        rows += total + own if above else own + total
    return "No.,region,b,y\n" + "".join(rows)


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("label", ["小计,{}", ",Zusammen"])
def test_a_footer_changes_nothing(read, label, footer):
    data = read(blocks(label) + f"合计,,{sum(B)},{sum(Y):.1f}\n" + footer)
    assert data.y.tolist() == Y and data.features == ("region=north", "region=west", "b")


def test_a_footer_that_pandas_has_read(save):
    data = rl.read_table(pd.read_csv(save(blocks(",Zusammen") + FOOTERS[2])))
    assert data.y.tolist() == Y and len(data.features) == 3 and "footer" in said(data)


@pytest.mark.parametrize("label", ["Subtotal,{}", ",{} total", ",{}小计", ",Total {}"])
@pytest.mark.parametrize("above", [False, True])
def test_subtotals_by_name(read, label, above):
    data = read(blocks(label, 0.4, above))
    assert data.y.tolist() == Y and len(data.features) == 3


def test_subtotals_with_no_name_that_were_summed_before_rounding():
    rng = np.random.default_rng(0)
    for _ in range(20):
        parts = rng.uniform(200, 900, (4, 6, 2))
        whole = np.concatenate([parts, parts.sum(axis=1, keepdims=True)], axis=1).reshape(-1, 2)
        data = rl.read_table(pd.DataFrame(whole.round(), columns=["a", "y"]))
        assert data.y.tolist() == parts[:, :, 1].round().ravel().tolist()


@pytest.mark.parametrize("label", ["Total", "合计", "UK total", "Insgesamt"])
@pytest.mark.parametrize("factor", [0.995, 1.004, 1.3])
def test_a_first_row_called_the_total(read, label, factor):
    sums = ",".join(f"{sum(column) * factor:.1f}" for column in (A, B, Y))
    assert read(f"town,a,b,y\n{label},{sums}\n" + lines(TOWNS, A, B, Y)).y.tolist() == Y


@pytest.mark.parametrize(
    "labels",
    [["Total Recall", *TOWNS[1:]], ["partial", "total", "none"] * 4, ["total", "part"] * 6],
)
def test_observations_with_the_word_total(read, labels):
    assert read("kind,a,b,y\n" + lines(labels, A, B, Y)).y.tolist() == Y


def test_named_subtotals_under_a_total_with_another_name(read):
    head, body = blocks(",{} total").split("\n", 1)
    assert read(f"{head}\n,全国,{sum(B)},{sum(Y):.1f}\n{body}").y.tolist() == Y


def test_a_first_row_that_matches_one_sum_by_chance(read):
    assert len(read("a,b,y\n" + lines([4.4, *A], [sum(B), *B], [21.5, *Y])).y) == 13
    assert read("a,b,y\n" + lines(*([round(sum(c), 1), *c] for c in (A, B, Y)))).y.tolist() == Y
