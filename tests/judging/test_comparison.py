from dataclasses import replace

import numpy as np
import pytest

import regresslib as rl
from regresslib import progress
from regresslib.judging import comparison
from regresslib.judging.cross_validation import splits

pytestmark = pytest.mark.filterwarnings("error")


def errors(data):
    result = rl.compare(data)
    return dict(zip(result.methods, result.mse, strict=True))


def test_on_a_wave_only_lwlr_nears_the_noise():
    data = rl.datasets.load("wave")
    mse = errors(data)
    misses = [data.y[held] - data.y[kept].mean() for kept, held in splits(200, 5, 0)]
    assert mse["the mean"] == pytest.approx(np.mean(np.square(misses)))
    best_in_hindsight = rl.lwlr_cv(data.X, data.y, folds=5).mse.min()
    assert 0.03**2 < mse["LWLR"] == pytest.approx(best_in_hindsight, rel=0.2)
    for linear in ["least squares", "ridge", "lasso", "stagewise"]:
        assert mse[linear] == pytest.approx(0.1**2 / 2 + 0.03**2, rel=0.15)


def test_with_few_true_features_the_sparse_methods_win():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 25))
    mse = errors(rl.Dataset(X, 3 * X[:, 0] + rng.normal(size=30), tuple(map(str, range(25)))))
    assert max(mse["lasso"], mse["stagewise"]) < min(mse["ridge"], mse["least squares"]) / 2


@pytest.mark.slow
def test_held_out_rows_have_no_say_in_the_settings():
    data = rl.datasets.load("prostate")
    before = rl.compare(data).settings
    _, held = next(splits(97, 5, 0))
    data.X[held] *= 5
    data.y[held] = 100
    after = rl.compare(data).settings
    np.testing.assert_array_equal(after[:, 0], before[:, 0])
    assert not np.allclose(after[2:, 1], before[2:, 1])


def test_thinning_is_reported_and_slow_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(comparison, "LWLR_ROWS", 50)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    result = rl.compare(rl.datasets.load("abalone").sample(1000), folds=2)
    assert "fitted on 50 rows" in repr(result) and "Comparing" in capsys.readouterr().err


def test_too_few_rows():
    with pytest.raises(ValueError, match="at least 10 rows"):
        rl.compare(rl.datasets.load("cement").subset(slice(9)))


def test_gaps_are_paired_by_fold():
    data = rl.datasets.load("prostate")
    result, differences = rl.compare(data), []
    for kept, held in splits(97, 5, 0):
        guesses = data.y[kept].mean(), rl.ols(data.X[kept], data.y[kept]).predict(data.X[held])
        differences.append(np.subtract(*(np.mean((data.y[held] - g) ** 2) for g in guesses)))
    assert result.difference("the mean", "least squares") == pytest.approx(
        (
            np.average(differences, weights=[20, 20, 19, 19, 19]),
            np.std(differences, ddof=1) / 5**0.5,
        )
    )
    best = result.methods.index(result.best)
    assert result.gap[best] == result.gap_se[best] == 0
    assert result.gap_se[2] < result.se[2] / 2
    with pytest.raises(ValueError, match="no method 'ols'"):
        result.difference("ols", "ridge")


@pytest.mark.parametrize("folds", [3, 5, 10])
def test_two_equal_models_seldom_show_a_clear_gap(folds):
    """Each model has one of two features that matter alike."""
    rng, n, trials = np.random.default_rng(0), 60, 2000
    X = rng.normal(size=(2, trials, n))
    y, errors = X.sum(axis=0) + rng.normal(size=(trials, n)), []
    for kept, held in splits(n, folds, 0):
        slope = (X * y)[..., kept].sum(axis=2) / (X**2)[..., kept].sum(axis=2)
        errors.append(np.mean((y - slope[..., None] * X)[..., held] ** 2, axis=2))
    parts, clear, over_two = rl.folds_for(rl.datasets.load("wave"), folds), [], []
    for pair in np.transpose(errors, (2, 1, 0)):
        result = comparison.Scores(("a", "b"), pair.mean(axis=1), 0, 0, "y", (), pair, parts)
        clear.append(bool(result.behind))
        over_two.append(np.any(result.gap > 2 * result.gap_se))
    assert 0.005 < np.mean(clear) < 0.065 < np.mean(over_two)


def test_the_table_and_the_plot_mark_the_same_clear_gaps():
    result = rl.compare(rl.datasets.load("wave").sample(80))
    assert result.behind == result.methods[:-1] and not result.beats("ridge", "lasso")
    assert [row[6] for row in result.table().rows] == ["yes"] * 5 + [""]
    noisy = replace(result, errors=result.errors + np.outer([0, 1, 0, 0, 0, 0], [1, -1, 0, 0, 0]))
    assert [row[6] for row in noisy.table().rows] == ["yes", "no", "yes", "yes", "yes", ""]
    bars = rl.plots.comparison(noisy).figure.axes[1].patches
    assert [bar.get_facecolor() == (1, 1, 1, 1) for bar in bars] == [0, 1, 0, 0, 0, 1]


@pytest.mark.parametrize(("weights", "digits"), [((1, 1), 12), ((1.19, -300), 1)])
def test_a_target_that_is_calculated_from_features_names_them(weights, digits):
    X = np.random.default_rng(0).integers(5, 400, (30, 4)).astype(float)
    y = (X[:, [1, 3]] @ weights).round(digits)
    result = rl.compare(rl.Dataset(X, y, ("rain", "adults", "sun", "children"), "total"), folds=3)
    assert "total can be calculated from adults, children," in repr(result)
    assert (result.mse[1] == 0) == (digits == 12)
