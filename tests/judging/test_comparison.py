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
