"""The claims of this lesson, and second answers to its exercises."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from pytest import approx
from regresslib.lessons.splines import explorers
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer

import regresslib as rl
from regresslib import explore

from .claims import claim

CRASH = rl.datasets.load("mcycle")
TIME, Y = CRASH.X[:, 0], CRASH.y
TABLE = pd.DataFrame({"time": TIME, "y": Y})
KNOTS = np.quantile(TIME, np.arange(1, 8) / 8)
BUMPS = explorers._bumps(TIME, np.pad(np.r_[TIME.min(), KNOTS, TIME.max()], 3, mode="edge"))


def cubic_basis(x, knots):
    return np.c_[np.vander(x, 4, increasing=True)[:, 1:], np.clip(x[:, None] - knots, 0, None) ** 3]


def powers(x, degree):
    return np.vander((x - 30) / 30, degree + 1)[:, :-1]


def misses(B, seed, y=Y):
    """Each row's error when its fold is held out."""
    found, B = np.empty(len(y)), np.c_[np.ones(len(y)), B]
    for old, new in KFold(10, shuffle=True, random_state=seed).split(B):
        found[new] = y[new] - B[new] @ np.linalg.lstsq(B[old], y[old])[0]
    return found


def rms(values):
    return np.mean(np.square(values)) ** 0.5


def readouts(explorer):
    positions = explorer.controls[0].positions
    texts = [explorer.frame(i).text for i in range(len(positions))]
    numbers = np.array([re.findall(r"\d+\.\d", text) for text in texts], dtype=float)
    return pd.DataFrame(numbers, positions, ["training", "held_out"])


@claim(
    "One fit did not see the last reading, and it flies off the plot. That one miss "
    "is so large that, on held-out rows, the polynomial does hardly better than the "
    "straight line"
)
def test_one_miss_ruins_the_polynomial():
    errors, line = misses(powers(TIME, 10), 2), rms(misses(TIME, 2))
    assert abs(errors[-1]) > 300 and 0.9 * line < rms(errors) < line
    assert rms(errors[:-1]) < 0.6 * line


def leverage(B):
    return np.sum(np.linalg.qr(np.c_[np.ones(len(B)), B])[0] ** 2, axis=1)


@claim(
    "the last reading has a leverage of 0.99",
    "that set it loose at the ends too, where few readings hold it",
    "its long last piece is a single cubic, with little room to swing",
)
def test_why_the_polynomial_swings(says):
    last = [leverage(powers(TIME, degree))[-1] for degree in [1, 3, 6, 10]]
    says(last[-1])
    assert np.all(np.diff(last) > 0) and leverage(cubic_basis(TIME, KNOTS))[-1] < 0.7
    assert leverage(cubic_basis(TIME, np.r_[KNOTS[:5], 50, 54]))[-1] > 0.95  # short last pieces
    time = np.r_[TIME, np.linspace(50, 57.6, 30)]  # the same crash, with more readings at its end
    y = np.r_[Y, np.random.default_rng(0).normal(0, 15, 30)]
    assert abs(misses(powers(time, 10), 2, y)[132]) < 40


@claim(
    "the held-out error is about halved",
    "Polynomials of high degree swing at their ends. A spline joins "
    "cubic pieces smoothly at knots, and is steadier",
)
def test_the_spline_beats_the_polynomial():
    spline = cubic_basis(TIME, KNOTS)
    ratios = [rms(misses(spline, seed)) / rms(misses(powers(TIME, 10), seed)) for seed in range(8)]
    assert spline.shape[1] == 10 and max(ratios) < 0.75
    assert ratios[2] == approx(0.5, abs=0.05) and np.median(ratios) == approx(0.5, abs=0.1)


@claim(
    "Nearly all of that gain is at the last reading. On the others, the polynomial's "
    "RMSE is 25 and the spline's is 23"
)
def test_where_the_spline_gains():
    bases = [powers(TIME, 10), cubic_basis(TIME, KNOTS)]
    assert [round(rms(misses(B, 2)[:-1])) for B in bases] == [25, 23]
    for seed in range(6):
        gain = misses(bases[0], seed) ** 2 - misses(bases[1], seed) ** 2
        assert gain[-1] > 0.85 * gain.sum()


@claim("neither the slope nor the slope's own derivative jumps")
def test_a_cubed_hinge_starts_gently():
    piece = Polynomial([-2, 1]) ** 3
    assert [piece.deriv(order)(2) for order in range(4)] == [0, 0, 0, 6]


@claim(
    "we have exactly the same curve as before",
    "their columns are nearly collinear",
    "it places `df` − 3 knots, at quantiles",
    "it is too wide in the quiet start, and too narrow in the noisy rebound",
)
def test_bumps_and_hinges_give_one_curve():
    hinges, result = cubic_basis(TIME, KNOTS), smf.ols("y ~ bs(time, df=10)", TABLE).fit()
    for B in [hinges, BUMPS[:, 1:]]:
        assert_allclose(rl.ols(B, Y).predict(B), result.fittedvalues, atol=1e-6)
    ours, theirs = (np.linalg.cond(np.corrcoef(B.T)) for B in [hinges, BUMPS[:, 1:]])
    assert ours > 1e4 * theirs
    assert rms(result.resid[TIME < 11]) < result.scale**0.5 / 5
    assert rms(result.resid[(TIME > 25) & (TIME < 40)]) > 1.3 * result.scale**0.5
    assert np.diag(np.corrcoef(hinges[:, 3:].T), 1).min() > 0.95


@claim(
    "Four knots are enough, and anything from five to ten does about equally well",
    "The training error is lower, but the held-out error is higher",
)
def test_the_number_of_knots():
    errors = readouts(explore.spline_knots())
    assert errors.index[errors.held_out < 25][0] == 4 and np.ptp(errors.held_out.loc[5:10]) < 0.5
    assert errors.training.idxmin() == 30 and errors.held_out[30] > errors.held_out[10] + 3


@claim(
    "The held-out RMSE is lowest near $\\lambda = 0.3$",
    "In the end only the intercept is left: a flat line at the mean",
    "it is simply ridge regression on a basis",
)
def test_the_penalty(says):
    explorer = explore.spline_penalty()
    errors = readouts(explorer)
    says(errors.held_out.idxmin())
    assert_allclose(explorer.moving[0].get_ydata(), Y.mean(), atol=1.5)
    model = make_pipeline(SplineTransformer(n_knots=30), Ridge(alpha=0.3)).fit(CRASH.X, Y)
    assert rms(Y - model.predict(CRASH.X)) == approx(errors.training[0.3], abs=0.05)


@claim(
    "the wiggles on the right have halved, and the plunge has lost only a tenth of its depth. "
    "Beyond that, the plunge shrinks fast",
    "One with many readings under it can afford to stay tall, while one that chases a stray "
    "reading or two is cut down",
)
def test_what_the_penalty_shrinks():
    bumps, grid = SplineTransformer(n_knots=30).fit(CRASH.X), np.linspace(2.4, 57.6, 300)
    B, at = bumps.transform(CRASH.X), bumps.transform(grid[:, None])
    free, best, strong = (rl.ridge(B, Y, lam).predict(at) for lam in [0.0001, 0.3, 3])
    assert best[grid > 40].std() / free[grid > 40].std() == approx(0.5, abs=0.05)
    assert best.min() / free.min() == approx(0.9, abs=0.02) and strong.min() / free.min() < 0.65
    kept = [rl.ridge(B, bump, 0.3).coef[j] for j, bump in enumerate(B.T)]  # of a height of 1
    readings = B.sum(axis=0)
    assert kept[readings.argmax()] > 0.85 and np.max(np.compress(readings < 2, kept)) < 2 / 3


def penalised():
    return make_pipeline(SplineTransformer(n_knots=30), RidgeCV(np.geomspace(0.001, 100, 11)))


@claim("they rise, fall, and then cancel for good", "There are eleven")
def test_a_bump_is_a_sum_of_five_hinges():
    hinges = cubic_basis(TIME, KNOTS)[:, 4:9]
    assert_allclose(hinges @ np.linalg.lstsq(hinges, BUMPS[:, 5])[0], BUMPS[:, 5], atol=1e-9)
    assert BUMPS.shape[1] == 11 and not BUMPS[KNOTS[5] < TIME, 5].any()


@claim(
    "the two have the same broad shape, and predict about equally well",
    "few knots or a penalty? Here they do about equally well",
)
def test_a_penalised_spline_is_like_a_local_fit():
    assert rms(penalised().fit(CRASH.X, Y).predict(CRASH.X) - rl.lwlr(TIME, Y, TIME, 1.5)) < 5
    spline, local = [], []
    for old, new in KFold(10, shuffle=True, random_state=0).split(Y):
        spline += list(Y[new] - penalised().fit(CRASH.X[old], Y[old]).predict(CRASH.X[new]))
        local += list(Y[new] - rl.lwlr(TIME[old], Y[old], TIME[new], 1.5))
    assert rms(spline) == approx(rms(local), rel=0.07)
    assert rms(spline) == approx(rms(misses(BUMPS[:, 1:], 0)), rel=0.1)


@cache
def abalone():
    data = rl.datasets.load("abalone")
    table = data.frame.assign(rings=data.y)
    terms = ["shell + shucked + C(sex)", "bs(shell, df=5) + bs(shucked, df=5) + C(sex)"]
    terms.append("bs(shell, df=5) * C(sex) + bs(shucked, df=5)")
    return table, *(smf.ols(f"np.log(rings) ~ {each}", table).fit() for each in terms)


@claim(
    "the model with lines is nested in the model with curves",
    "ours is over 150",
    "The test finds a difference",
    "AIC takes the ten new columns, but BIC does not",
)
def test_the_three_models_of_abalone():
    _, straight, curved, by_sex = abalone()
    X, lines = curved.model.exog, straight.model.exog
    assert_allclose(X @ np.linalg.lstsq(X, lines)[0], lines, atol=1e-9)
    assert curved.compare_f_test(straight)[0] > 150
    _, p_value, added = by_sex.compare_f_test(curved)
    assert p_value < 1e-4 and added == 10 and by_sex.aic < curved.aic and by_sex.bic > curved.bic


@claim("which flatters $F$, but not by nearly that much. The curves are needed")
def test_the_curves_survive_shared_luck():
    table, straight, curved, _ = abalone()
    lines, X = straight.model.exog, curved.model.exog
    new = np.linalg.svd(X - lines @ np.linalg.lstsq(lines, X)[0], full_matrices=False)[0][:, :8]
    by_runs = sm.OLS(curved.model.endog, np.c_[lines, new]).fit(
        cov_type="cluster", cov_kwds={"groups": np.arange(len(table)) // 50}
    )
    assert 30 < by_runs.f_test(np.eye(X.shape[1])[-8:]).fvalue < curved.compare_f_test(straight)[0]


@claim(
    "the one with more meat tends to be *younger*",
    "about a quarter for the shell, and a third for the meat",
    "a middling body in a tiny shell, or a middling shell with far too much meat",
    "The curve rises steeply for light shells, and then more gently",
    "the gaps between them are small beside their rise",
    "has about 8 rings, and the large female about 13",
)
def test_reading_the_curves_of_abalone():
    table, _, curved, by_sex = abalone()
    middling = table.shucked[abs(table.shell - table.shell.median()) < 0.03]
    new = pd.DataFrame({"shucked": np.linspace(*middling.quantile([0.01, 0.99])), "sex": 1})
    assert np.all(np.diff(curved.predict(new.assign(shell=table.shell.median()))) < 0)
    assert middling.max() < 0.7 * table.shucked.max() and middling.min() > 0.1
    assert table.shucked.median() == approx(1 / 3, abs=0.01)
    assert table.shell.median() == approx(1 / 4, abs=0.02)
    assert table.shell[abs(table.shucked - table.shucked.median()) < 0.03].min() > 0.05
    new = pd.DataFrame({"shell": [0.05, 0.25, 0.45], "shucked": table.shucked.median()})
    curves = np.array([by_sex.predict(new.assign(sex=sex)) for sex in [-1, 0, 1]])
    early, late = np.diff([*curves, curved.predict(new.assign(sex=1))]).T
    assert all(early > 1.5 * late) and np.ptp(curves, axis=0).max() < np.ptp(curves) / 8
    new = pd.DataFrame({"shell": [0.1, 0.4], "shucked": [0.15, 0.5], "sex": [0, -1]})
    assert np.exp(curved.predict(new)).round().tolist() == [8, 13]


@claim(
    "Our own spline carries on with its last cubic, and predicts a second crash. "
    "scikit-learn repeats its value at the edge, and `bs` refuses",
    "Then tell `bs` the whole range: `bs(time, df=10, lower_bound=0, upper_bound=60)`",
)
def test_beyond_the_last_reading():
    ours = rl.ols(cubic_basis(TIME, KNOTS), Y).predict(cubic_basis(np.array([80.0]), KNOTS))
    assert ours[0] > np.abs(Y).max()
    edge, late = penalised().fit(CRASH.X, Y).predict([[TIME.max()], [80]])
    assert late == approx(edge)
    with pytest.raises(Exception, match="outside the outermost knots"):
        smf.ols("y ~ bs(time, df=10)", TABLE[:-1]).fit().predict(TABLE[-1:])
    bounded = smf.ols("y ~ bs(time, df=10, lower_bound=0, upper_bound=60)", TABLE[:-1]).fit()
    assert abs(bounded.predict(TABLE[-1:]).item()) < 30


@claim("Repeating looks wise here only because the readings happened to end near rest")
def test_repeating_the_edge_of_a_shorter_record():
    assert penalised().fit(CRASH.X[TIME < 22], Y[TIME < 22]).predict([[80]])[0] < -80


@claim("settle on a few knots before you see the fit")
def test_choosing_the_knots_by_the_fit_spoils_the_test():
    noise = np.random.default_rng(0).normal(size=(133, 2000))

    def rss(B):
        Q = np.linalg.qr(np.c_[np.ones(133), B])[0]
        return np.sum((noise - Q @ (Q.T @ noise)) ** 2, axis=0)

    alarms = []
    for count in range(11):
        knots = np.quantile(TIME, np.arange(1, count + 1) / (count + 1))
        q, left = count + 2, 129 - count
        F = (rss(TIME) / rss(cubic_basis(TIME, knots)) - 1) * left / q
        alarms.append(stats.f.sf(F, q, left) < 0.05)
    assert_allclose(np.mean(alarms, axis=1), 0.05, atol=0.015)
    assert np.any(alarms, axis=0).mean() > 0.12


@claim(
    "The natural spline goes straight on",
    "Its columns add up to a column of ones",
    '`SplineTransformer(extrapolation="linear")` also carries on in a straight line',
)
def test_straight_beyond_the_ends():
    far = pd.DataFrame({"time": [60, 70, 80]})
    natural = smf.ols("y ~ cr(time, df=10, constraints='center')", TABLE).fit()
    linear = make_pipeline(SplineTransformer(extrapolation="linear"), Ridge()).fit(
        TABLE[["time"]], Y
    )
    assert_allclose(np.diff([natural.predict(far), linear.predict(far)], 2), 0, atol=1e-8)
    assert_allclose(smf.ols("y ~ cr(time, df=10) - 1", TABLE).exog.sum(axis=1), 1)


@claim("The curves take a few per cent off the error")
def test_a_curve_for_every_measurement():
    table = abalone()[0].drop(index=2051)
    X, y = table.drop(columns=["sex", "rings"]).to_numpy(), table.rings.to_numpy()
    models = [LinearRegression(), make_pipeline(SplineTransformer(n_knots=6), Ridge(alpha=0.01))]
    folds = list(KFold(5, shuffle=True, random_state=0).split(X))
    lines, curves = (
        rms(np.concatenate([y[new] - m.fit(X[old], y[old]).predict(X[new]) for old, new in folds]))
        for m in models
    )
    assert 0.02 < 1 - curves / lines < 0.06


def smooth_bumps(B, y, lam):
    """Least squares, with a made-up row for each difference."""
    p = B.shape[1]
    D = np.eye(p - 1, p) - np.eye(p - 1, p, k=1)
    return np.linalg.lstsq(np.r_[B, lam**0.5 * D], np.r_[y, np.zeros(p - 1)])[0]


def last_piece(w2, w3, v, knots):
    hinges = sum(size * Polynomial([-knot, 1]) ** 3 for size, knot in zip(v, knots, strict=True))
    piece = Polynomial([0, 0, w2, w3]) + hinges
    return piece.deriv(2)(0) / 2, piece.deriv(3)(0) / 6


def curve_or_line():
    """By AIC; and a parabola that the patients cannot rule out shows that nothing is proved."""
    data = rl.datasets.load("diabetes")
    table = data.frame.assign(y=data.y)
    terms = {"line": "bmi", "df=5": "bs(bmi, df=5)", "df=12": "bs(bmi, df=12)"}
    fits = {name: smf.ols(f"y ~ {term}", table).fit() for name, term in terms.items()}
    low, high = smf.ols("y ~ bmi + I(bmi**2)", table).fit().conf_int().iloc[-1]
    return {
        "use": min(fits, key=lambda name: fits[name].aic),
        "knots": len(fits["df=12"].params) - 4,
        "straight": "no" if low < 0 < high else "yes",
    }


SECOND = {
    "cubic-basis": cubic_basis,
    "smooth-bumps": smooth_bumps,
    "last-piece": last_piece,
    "curve-or-line": curve_or_line,
    "piece-slopes": lambda w: np.tri(len(w)) @ w,
}
