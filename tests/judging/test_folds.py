"""Folds are judged against the true error: on fresh groups, fresh rows, or the future."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, TimeSeriesSplit

import regresslib as rl
from regresslib import explore

pytestmark = pytest.mark.filterwarnings("error")


def table(rows, **columns):
    """The last column is the target."""
    names = tuple(f"x{j}" for j in range(rows.shape[1] - 1))
    return rl.Dataset(rows[:, :-1], rows[:, -1], names, **columns)


def patients(count=30, seed=0, visits=(2, 9)):
    """A patient's visits are alike, and the target has nothing to do with the features."""
    rng = np.random.default_rng(seed)
    who = rng.permutation(np.repeat(np.arange(count), rng.integers(*visits, count)))
    rows = rng.normal(size=(count, 4))[who] + 0.05 * rng.normal(size=(len(who), 4))
    return table(rows, ids={"patient": np.char.add("P", who.astype(str))})


def shops(count, days, seed=0):
    """Every shop follows the same random walks, which have nothing to do with each other."""
    rng = np.random.default_rng(seed)
    shop, day = np.divmod(rng.permutation(count * days), days)
    rows = rng.normal(size=(days, 4)).cumsum(axis=0)[day] + 0.3 * rng.normal(size=(len(day), 4))
    return table(rows, ids={"shop": shop}, dates={"day": day.astype(float)})


def miss(old, new, k):
    return np.mean((new.y - rl.lwlr(old.X, old.y, new.X, k)) ** 2)


def every_split(data, **options):
    """The rows of each outer split, and of each inner one."""
    folds = rl.folds_for(data, **options)
    for kept, held in folds:
        yield kept, held
        yield from ((kept[a], kept[b]) for a, b in folds.within(kept))


def apart(labels, splits):
    return all(len(held) and not set(labels[kept]) & set(labels[held]) for kept, held in splits)


@pytest.mark.slow
def test_grouped_folds_estimate_the_error_on_fresh_groups():
    ours, shuffled, true = [], [], []
    for seed in range(80):
        data = patients(seed=seed)
        ours.append(rl.lwlr_cv(data.X, data.y, [1], groups=data.ids["patient"]).mse[0])
        shuffled.append(rl.lwlr_cv(data.X, data.y, [1]).mse[0])
        true.append(miss(data, patients(40, seed + 500), 1))
    assert np.mean(ours) == pytest.approx(np.mean(true), rel=0.2)
    assert np.mean(shuffled) < np.mean(true) / 2


@pytest.mark.parametrize("count", [1, 10])
def test_dated_folds_estimate_the_error_in_the_future(count):
    ours, shuffled, true = [], [], []
    for seed in range(30):
        whole = shops(count, 140, seed)
        past = whole.dates["day"] < 120
        data = whole.subset(past)
        ours.append(rl.ridge_cv(data.X, data.y, [0], folds=rl.folds_for(data)).mse[0])
        shuffled.append(rl.ridge_cv(data.X, data.y, [0]).mse[0])
        true.append(np.mean((rl.ols(data.X, data.y).predict(whole.X) - whole.y)[~past] ** 2))
    assert np.mean(ours) == pytest.approx(np.mean(true), rel=0.35)
    assert np.mean(shuffled) < np.mean(true) / 2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["groups", "copies", "labels", "splitter"])
def test_compare_finds_nothing_in_noise_and_tunes_on_the_same_kind_of_fold(kind):
    data = patients(40)
    who, bare = data.ids["patient"], replace(data, ids={})
    first = np.unique(who, return_index=True, return_inverse=True)
    result = {
        "groups": lambda: rl.compare(data),
        "copies": lambda: rl.compare(bare.subset(first[1][first[2]])),
        "labels": lambda: rl.compare(bare, folds=first[2] % 4),
        "splitter": lambda: rl.compare(bare, folds=GroupKFold(4), groups=who),
    }[kind]()
    assert result.mse.min() > 0.8 * data.y.var() and "the mean" not in result.behind
    assert np.median(result.settings[-1]) > 1  # a leak in the inner folds would choose a tiny k


def test_chains_of_identifiers_stay_together_and_unknown_ones_tie_nothing():
    data = patients()
    who = data.ids["patient"]
    home = np.where(np.isin(who, ["P1", "P2"]), "farm", "")
    both = replace(data, ids={"visit": np.arange(len(who)), "patient": who, "home": home})
    assert apart(np.where(home == "", who, home), every_split(both))
    assert "the same patient or the same home stay on one side: 29 groups" in str(
        rl.folds_for(both)
    )


@pytest.mark.parametrize(("count", "days"), [(1, 60), (20, 30), (30, 2), (12, 4)])
def test_dates_and_groups_are_both_kept_apart(count, days):
    data = shops(count, days)
    day, folds = data.dates["day"], rl.folds_for(data)
    assert len(folds) >= 3 and "earlier rows only, by day" in str(folds)
    splits = list(every_split(data) if days > 4 else folds)
    assert all(day[kept].max() < day[held].min() for kept, held in splits)
    assert count == 1 or apart(data.ids["shop"], every_split(data))


def test_short_lived_groups_cost_few_rows():
    data = shops(1, 240)
    data = replace(data, ids={"order": (data.dates["day"] + 1) // 3})
    assert apart(data.ids["order"], every_split(data))
    assert sum(len(held) for _, held in rl.folds_for(data)) >= 195


def test_the_date_is_that_of_the_event_and_rows_without_it_are_counted():
    data = shops(1, 60)
    day = np.where(np.arange(60) < 3, np.nan, data.dates["day"])
    dates = {"exported": np.full(60, 99.0), "born": -np.arange(60.0) % 7 - 900, "sold": day}
    folds = rl.folds_for(replace(data, dates=dates))
    assert "by sold. Rows without that date take no part: 3." in str(folds)
    assert min(min(*kept, *held) for kept, held in folds) == 3


def coarse(kind, rng, n=300):
    X = rng.integers(0, 2, (n, 2))
    if kind == "rating":
        return np.c_[X, np.clip(2 + X.sum(axis=1) + rng.normal(size=n), 1, 5).round()]
    if kind == "related answers":
        return np.clip(
            3 + 1.2 * rng.normal(size=(n, 1)) + 0.4 * rng.normal(size=(n, 7)), 1, 5
        ).round()
    if kind == "rounded":
        x = rng.integers(0, 40, n)
        return np.c_[x, 2 * x, (3 * x + rng.normal(size=n)).round()]
    return rng.normal(size=(n, 4)) * (rng.random((n, 1)) < 0.7)  # many rows are all zero


@pytest.mark.parametrize("kind", ["rating", "related answers", "rounded", "idle"])
def test_rows_that_are_equal_by_chance_are_not_grouped(kind):
    for seed in range(5):
        rows = coarse(kind, np.random.default_rng(seed)).astype(float)
        assert len(np.unique(rows, axis=0)) < 250 and rl.folds_for(table(rows)).shuffled


@pytest.mark.parametrize("kind", ["pasted twice", "a few", "resampled", "rating", "few settings"])
def test_copies_stay_together(kind):
    rng = np.random.default_rng(0)
    once = rng.normal(size=(60, 4)).round(2)
    if kind == "rating":
        once[:, -1] = rng.integers(1, 6, 60)
    if kind == "few settings":
        once[:, :-1] = once[:, :-1] > 0
    which = {"a few": np.r_[:60, 4, 9], "resampled": rng.integers(0, 60, 120)}
    which = which.get(kind, np.r_[:60, :60])
    data = table(once[which])
    assert apart(which, every_split(data))
    assert "every column" in repr(rl.lwlr_cv(data.X, data.y, [1, 9]))


def test_copies_are_found_wherever_they_lie_in_memory():
    for p in [1, 2, 7, 33]:
        once = np.random.default_rng(p).normal(size=(31, p + 1))
        for order in "CF":
            folds = rl.folds_for(table(np.array(np.r_[once, once], order=order)))
            assert "31 groups" in str(folds)


def test_each_way_out_of_too_few_groups_works():
    data = patients(4, visits=(6, 7))
    with pytest.raises(ValueError, match=r"same patient.*too few groups.*folds=4.*range\(24\)"):
        rl.compare(data)
    assert apart(data.ids["patient"], every_split(data, folds=4))
    assert rl.folds_for(data, groups=range(24)).shuffled

    data = patients()
    crossed = replace(data, ids={**data.ids, "nurse": np.arange(len(data.y)) % 3})
    for call in [rl.folds_for, explore.local_fit]:
        with pytest.raises(ValueError, match=r"too few groups.*groups=data.ids\[name\]"):
            call(crossed)
        assert "30 groups" in repr(call(crossed, groups=data.ids["patient"]))
    with pytest.raises(ValueError, match="too few groups"):
        rl.ridge_cv(data.X, data.y, groups=np.zeros(len(data.y)))


@pytest.mark.parametrize("folds", [KFold(3), TimeSeriesSplit(3), "own", "labels"])
def test_any_folds_give_scikit_learns_errors(folds):
    data = patients(visits=(4, 5))
    given = {"own": rl.folds_for(data), "labels": list("abc") * 40}.get(folds, folds)
    search = GridSearchCV(Ridge(), {"alpha": [1, 50]}, scoring="neg_mean_squared_error")
    search.set_params(cv=rl.folds_for(data, given) if isinstance(folds, str) else folds)
    result = rl.ridge_cv(data.X, data.y, [1, 50], folds=given)
    assert_allclose(result.mse, -search.fit(data.X, data.y).cv_results_["mean_test_score"])
    assert result.folds in repr(result) and "folds" in result.folds


def test_a_splitter_that_goes_forward_does_so_in_the_inner_splits_too():
    splits = every_split(replace(patients(), ids={}), folds=TimeSeriesSplit(3))
    assert all(kept.max() < held.min() for kept, held in splits)


def test_a_plain_table_is_shuffled_as_in_lesson_07():
    folds = rl.folds_for(rl.datasets.load("prostate"), 10, seed=3)
    expected = np.array_split(np.random.default_rng(3).permutation(97), 10)
    assert [held.tolist() for _, held in folds] == [held.tolist() for held in expected]


def test_labels_or_folds_of_other_rows_are_refused():
    data = patients(visits=(4, 5))
    data = replace(data, rows=np.arange(120))
    with pytest.raises(ValueError, match="row labels of groups"):
        rl.folds_for(data, groups=pd.Series(data.ids["patient"]).sort_values())
    with pytest.raises(ValueError, match="folds must be a label for each of the 120 rows"):
        rl.folds_for(data, [0, 1, 2])
    with pytest.raises(ValueError, match="for 120 rows, but X has 50"):
        rl.lasso_cv(data.X[:50], data.y[:50], folds=rl.folds_for(data))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "p", "count"), [("lasso", 3, 30), ("lwlr", 1, 30), ("lwlr", 3, 450)]
)
def test_the_explorers_follow_the_table(method, p, count):
    data = patients(count)
    data = replace(data, X=data.X[:, :p], features=data.features[:p])
    explorer = explore.validation_curve(data, method)
    assert "the same patient" in explorer.alt
    assert explorer.figure.axes[0].lines[0].get_ydata().min() > 0.7 * data.y.var()
