"""What lesson 16 says is computed here, and what it advises holds on other samples too."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from regresslib.lessons.elastic_net import explorers
from scipy.stats import zscore
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNet

import regresslib as rl
from regresslib import explore

from .claims import claim

FULL = rl.datasets.load("meatspec")
MEAT = FULL.subset(np.sort(np.unique(FULL.X, axis=0, return_index=True)[1]))
X, y = MEAT.X, MEAT.y
TENTH, YC = zscore(X[:, ::10]), y - y.mean()


def rmse(fit, data):
    return np.sqrt(np.mean((fit.predict(data.X) - data.y) ** 2))


def split(seed, count=150):
    return map(MEAT.subset, np.split(np.random.default_rng(seed).permutation(len(y)), [count]))


def pcr(data, m):
    return rl.pcr(data.X, data.y, m, standardize=True)


def five_fits(seed, mix, scale=1):
    rng = np.random.default_rng(seed)
    draws = [rng.choice(len(y), 100, replace=False) for _ in range(5)]
    fits = [rl.elastic_net(X[r], y[r] / scale, 30 / scale, mix, standardize=True) for r in draws]
    rest = [MEAT.subset(np.delete(np.arange(len(y)), r)) for r in draws]
    return np.array([fit.coef for fit in fits]), np.mean(list(map(rmse, fits, rest)))


def at_alpha(X, y, alpha, ratio):
    l1, l2 = 2 * len(y) * alpha * ratio, len(y) * alpha * (1 - ratio)
    return rl.elastic_net(X, y, l1 + l2, l1 / (l1 + l2), standardize=True)


def cv_errors(data, counts):
    folds = list(rl.folds_for(data).split(data.X))
    return [
        np.mean([rmse(pcr(data.subset(a), m), data.subset(b)) for a, b in folds]) for m in counts
    ]


@claim(
    "Neighbouring channels are correlated above 0.999",
    "when one channel is high, they all are",
    "the fat shows as a small bump near channel 41",
)
def test_the_spectra_move_together():
    correlations = np.corrcoef(X.T)
    assert np.diag(correlations, 1).min() > 0.999 and correlations.min() > 0.95
    with_fat = np.corrcoef((X - X.mean(axis=1, keepdims=True)).T, y)[-1, :-1]
    assert abs(with_fat.argmax() + 1 - 41) <= 2 and with_fat.max() > 0.7


def test_the_folds_keep_copies_together():
    for fitted, held in rl.folds_for(FULL).split(FULL.X):
        assert not set(map(tuple, FULL.X[fitted])) & set(map(tuple, FULL.X[held]))


@claim(
    "Each draw keeps three or four channels, and no channel is on all five lists",
    "17 channels are now on every list",
    "This fit draws on three",
)
def test_the_engineers_lists():
    lasso, net = (five_fits(1, mix)[0] != 0 for mix in (1, 0.99))
    assert set(lasso.sum(axis=1)) == {3, 4} and not lasso.all(axis=0).any()
    assert net.all(axis=0).sum() == 17
    assert all(np.sum(np.diff(np.flatnonzero(kept)) > 1) == 2 for kept in net)


@claim(
    "The net's list is steadier, but it is longer, and it need not predict better",
    "Features that are alike get coefficients that are alike",
    "One serves as well as the next",
    "A mix of 0.99 sounds like almost pure lasso, and yet it turned single channels into bands",
)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_net_shares(seed):
    (lasso, lasso_error), (net, net_error) = five_fits(seed, 1), five_fits(seed, 0.99)

    def overlap(kept):
        return np.sum(kept[1:] & kept[:-1]) / np.sum(kept[1:] | kept[:-1])

    assert overlap(net != 0) > 1.5 * overlap(lasso != 0) and net_error > lasso_error
    assert np.count_nonzero(net) > 5 * np.count_nonzero(lasso)
    assert np.abs(np.diff(net)).max() < np.abs(np.diff(lasso)).max() / 4
    kept = np.flatnonzero(lasso[0])
    chosen, next_door = (rl.ols(X[:, k], y).score(X[:, k], y) for k in (kept, kept + 1))
    assert chosen == pytest.approx(next_door, abs=0.02)


@pytest.mark.parametrize("mix", [0, 0.8, 0.99, 1])
@pytest.mark.parametrize("lam", [4, 40, 400])
def test_the_explorer_of_the_mix_draws_the_librarys_solutions(lam, mix):
    X, z = np.linalg.cholesky(explorers.TWINS).T, explorers._twin_samples()
    drawn = explorers._descend(explorers.TWINS, z, lam * mix, lam * (1 - mix), 400)
    fits = [rl.elastic_net(X, y, lam, mix, intercept=False) for y in np.linalg.solve(X.T, z).T]
    assert_allclose(drawn.T, [fit.coef for fit in fits], atol=1e-5)


@claim(
    "At mix 0.9 all eight samples keep both",
    "The lasso drops one of the twins in most of these samples",
    "The lasso drops $w_1$ in some samples, and $w_2$ in others",
    "every mix above 0 can still give exact zeros",
    "to about 0.9, to about 0.4, or all the way to 0",
    "at a mix of 0.9, of 0.4, or only at 0",
    "lower the mix to 0.9",
)
def test_the_explorer_of_the_mix():
    explorer = explore.net_mix()
    mixes = list(explorer.controls[0].positions)
    texts = {mix: explorer.frame(i, 0).text for i, mix in enumerate(mixes)}
    assert max(mix for mix in mixes if "0 of 8" in texts[mix]) == 0.9 and "6 of 8" in texts[1]
    assert "(exactly 0, 1" in texts[1] and "exactly 0)" in explorer.frame(len(mixes) - 1, 3).text
    z = explorers._twin_samples()[:, 0]
    for mix in mixes[1:]:
        edge = int(re.search(r"from λ = (\d+)", texts[mix])[1])
        below, above = (
            explorers._descend(explorers.TWINS, z, lam * mix, lam * (1 - mix), 50)
            for lam in (edge - 1, edge + 1)
        )
        assert below.any() and not above.any()


@claim(
    "a little noise slides the fit from one corner to the other",
    "A little of ridge's penalty should be enough to break the lasso's tie",
)
def test_the_lasso_drops_either_twin_and_the_net_hardly_ever_does():
    z = explorers._twin_samples(500, seed=1)
    assert np.all(np.mean(explorers._descend(explorers.TWINS, z, 40, 0, 400) == 0, axis=1) > 0.15)
    assert np.mean(explorers._descend(explorers.TWINS, z, 32, 8, 400) == 0) < 0.02


@claim(
    "A hundred near copies need thousands of sweeps to settle",
    "We got the right $\\lambda_1$, but only half the $\\lambda_2$ that we meant",
)
def test_scikit_learns_scale():
    def hasty(Z):
        return ElasticNet(100 / (2 * len(y)), l1_ratio=0.9, tol=1e-8, max_iter=100_000).fit(Z, YC)

    assert_allclose(hasty(TENTH).coef_, rl.elastic_net(TENTH, YC, 95, 90 / 95).coef, atol=1e-4)
    assert hasty(zscore(X)).n_iter_ > 2000


@claim(
    "Two components keep 99.6% of the variance, yet the RMSE only falls from 14.6 to 13.2. The "
    "third helps most. The error is below 3 from about 15 to 30 components. With all 100 we are "
    "back at least squares, which overfits, and it is 4.9",
    "we always guess the mean fat, and the RMSE is about 15",
)
def test_the_explorer_of_the_components(says):
    old, new = split(1)
    explorer = explore.components_kept()
    read = {
        m: [float(v) for v in re.findall(r"\d+\.\d", explorer.frame(i).text)]
        for i, m in enumerate(explorer.controls[0].positions)
    }
    says(read[2][0] / 100, read[0][1], read[2][1], read[100][1])
    errors = np.array([rmse(pcr(old, m), new) for m in range(31)])
    assert np.diff(errors).argmin() + 1 == 3 and errors[15:].max() < 3
    assert read[100][1] == round(rmse(rl.ols(old.X, old.y), new), 1)


@claim(
    "Here $v_1$ is about $(0.7, 0.7)$, and $v_2$ about $(-0.7, 0.7)$",
    r"0.7 \cdot 1 + 0.7 \cdot 2 = 2.1",
    r"-0.7 \cdot 1 + 0.7 \cdot 2 = 0.7",
)
def test_a_row_along_and_across():
    Vt = np.linalg.svd(zscore(X[:, [0, 99]]), full_matrices=False)[2]
    Vt *= np.sign(Vt[:, 1:])  # as the figure points them
    assert_allclose(Vt.round(1), [[0.7, 0.7], [-0.7, 0.7]])
    assert_allclose((Vt @ [1, 2]).round(1), [2.1, 0.7])


@claim("to drop a component we just drop its term")
def test_the_first_terms_are_least_squares_on_the_first_components():
    U, d, Vt = np.linalg.svd(TENTH, full_matrices=False)
    for m in (1, 3, 6):
        assert_allclose(rl.ols(TENTH @ Vt[:m].T, y).coef, (U.T @ YC / d)[:m])


@claim(
    "The second subtracts the early channels from the late ones",
    "subtracts the channels on either side. That makes it large when a spectrum has the bump",
    "It adds the last channels too, but they say much less about fat",
)
def test_the_tilt_and_the_bump():
    old, _ = split(1)
    Z = zscore(old.X)
    Vt = np.linalg.svd(Z, full_matrices=False)[2]
    tilt, bump = Vt[1] * np.sign(Vt[1, -1]), Vt[2] * np.sign(Vt[2, 40])
    assert tilt[:45].max() < 0 < tilt[55:].min()
    assert bump[:15].max() < 0 and bump[52:75].max() < 0
    assert np.corrcoef(Z @ bump, Z[:, 40] - (Z[:, 10] + Z[:, 60]) / 2)[0, 1] > 0.7
    left = Z - Z @ Vt[:2].T @ Vt[:2]  # without the height and the tilt
    peak, end = (np.corrcoef(left[:, k] @ bump[k], old.y)[0, 1] for k in np.s_[20:50, 85:])
    assert bump[85:].min() > 0 and end**2 < peak**2 / 3


@claim(
    "This component has only 0.3% of the variance, and it follows the fat best",
    "The first component counts every channel equally",
    "Each says only a little about fat",
    "The third has a peak near channel 41",
    "components are never correlated with each other",
    "its variance is $d_j^2 / n$",
)
def test_what_the_components_are(says):
    old, _ = split(1)
    Z = zscore(old.X)
    _, d, Vt = np.linalg.svd(Z, full_matrices=False)
    says(d[2] ** 2 / np.sum(d**2))
    correlations = np.corrcoef((Z @ Vt[:20].T).T, old.y)
    assert_allclose(correlations[:-1, :-1], np.eye(20), atol=1e-6)
    assert_allclose((Z @ Vt.T).var(axis=0), d**2 / 150, rtol=1e-6)
    assert np.abs(correlations[-1, :-1]).argmax() == 2 and max(correlations[-1, :2] ** 2) < 0.2
    assert_allclose(np.abs(Vt[0]), 0.1, atol=0.002)
    assert abs(np.abs(Vt[2, :50]).argmax() + 1 - 41) <= 2


@claim(
    "It is natural to keep just enough components to explain 99% of the variance. For our spectra "
    "that means two",
    "explain why keeping 99% of the variance can fail",
    "Trap: keeping 99% of the variance",
    "With two, we keep over 99% of the variance",
    "Two components hold over 99% of the spectra's variance",
    "Choose their number by cross-validation, and not by the variance explained",
    "its error is about a fifth of what two gave us",
    "They turn down the same directions, and so they predict much alike",
)
def test_pcr_predicts_like_ridge_and_the_rule_of_99_per_cent_fails():
    errors, counts = [], [2, 5, 10, 20, 50]
    for seed in range(1, 6):
        old, new = split(seed)
        d = np.linalg.svd(zscore(old.X), compute_uv=False)
        assert np.argmax(np.cumsum(d**2) >= 0.99 * np.sum(d**2)) + 1 == 2
        m = counts[np.argmin(cv_errors(old, counts))]
        fits = pcr(old, 2), pcr(old, m), rl.ridge(old.X, old.y, d[m - 1] ** 2, standardize=True)
        errors.append([rmse(fit, new) for fit in fits])
    rule, chosen, ridge = np.mean(errors, axis=0)
    assert rule > 3 * chosen and chosen == pytest.approx(ridge, rel=0.15)
    assert round(errors[0][0] / errors[0][1]) == 5


@claim(
    "the plain lasso predicts best. Fat shows in the *differences* between channels, and at the "
    "same `alpha` the net shrinks those harder"
)
def test_sharing_costs_the_weak_directions():
    Vt = np.linalg.svd(TENTH, full_matrices=False)[2]
    lasso, net = (Vt @ at_alpha(TENTH, YC, 0.02, ratio).coef for ratio in (1, 0.5))
    assert net[0] == pytest.approx(lasso[0], rel=0.02)  # the level, which all channels share
    assert np.linalg.norm(net[1:]) < 0.6 * np.linalg.norm(lasso[1:])
    for seed in (2, 3):
        old, new = split(seed)
        fits = [rl.elastic_net(old.X[:, ::10], old.y, 10, m, standardize=True) for m in (1, 0.5)]
        assert fits[0].score(new.X[:, ::10], new.y) > fits[1].score(new.X[:, ::10], new.y)


@claim(
    "Dividing both $y$ and $\\lambda$ by 100 leaves the lasso's list just as it was",
    "the net keeps about a quarter as many channels",
    "The squared penalty has lost most of its say",
)
def test_the_mix_depends_on_the_units_of_y():
    assert_allclose(100 * five_fits(2, 1, 100)[0], five_fits(2, 1)[0], atol=1e-6)
    for seed in (1, 2):
        kept = [np.count_nonzero(five_fits(seed, 0.99, scale)[0]) for scale in (1, 100)]
        assert round(kept[0] / kept[1]) == 4
    small = rl.elastic_net(TENTH, YC / 100, 1, 0.9).coef  # λ₁ = 0.9 and λ₂ = 0.1
    assert_allclose(100 * small, rl.elastic_net(TENTH, YC, 90.1, 90 / 90.1).coef, atol=1e-6)


@claim(
    "With two or three blends PLS is well ahead. Given enough, PCR catches up",
    "Its first blend counts each standardised feature in proportion to its correlation",
    "The two fall to much the same lowest error",
)
def test_the_rivals_of_pcr():
    gaps = []
    for seed in range(1, 5):
        old, new = split(seed)
        fits = {m: PLSRegression(m).fit(old.X, old.y) for m in (2, 3, 15)}
        gaps.append([rmse(fit, new) / rmse(pcr(old, m), new) for m, fit in fits.items()])
        path = rl.ridge_path(old.X, old.y, np.geomspace(1e-9, 1, 30), standardize=True)
        ridge = np.sqrt(np.mean((path.predict(new.X).T - new.y) ** 2, axis=1)).min()
        best = min(rmse(pcr(old, m), new) for m in range(15, 41, 5))
        assert ridge == pytest.approx(best, rel=0.2)
    two, three, fifteen = np.mean(gaps, axis=0)
    assert max(two, three) < 0.8 and fifteen > 0.85
    ratios = fits[2].x_weights_[:, 0] / np.corrcoef(old.X.T, old.y)[-1, :-1]
    assert_allclose(ratios, ratios[0])


@claim(
    "the outer bands move when $\\lambda$ changes. The band round channel 41, where we saw the "
    "bump, stays put"
)
@pytest.mark.parametrize("seed", [1, 7])
def test_only_the_band_at_the_bump_is_kept_at_every_penalty(seed):
    rows = np.random.default_rng(seed).choice(len(y), 100, replace=False)
    fits = [rl.elastic_net(X[rows], y[rows], lam, 0.99, standardize=True) for lam in (1, 30, 100)]
    always = set(np.flatnonzero(np.all([fit.coef != 0 for fit in fits], axis=0)) + 1)
    assert {40, 41} <= always and not always & {*range(5, 38), *range(45, 101)}


@claim("Make it a hundred times smaller still, and all three ratios have a CV RMSE of about 3")
@pytest.mark.parametrize("ratio", [0.5, 0.9, 1])
def test_the_net_catches_up_at_a_smaller_alpha(ratio):
    errors = []
    for a, b in rl.folds_for(MEAT).split(X):
        misses = y[b] - at_alpha(X[a, ::10], y[a], 1e-4, ratio).predict(X[b, ::10])
        errors.append(np.mean(misses**2) ** 0.5)
    assert np.mean(errors) == pytest.approx(3, abs=0.15)


# Second answers to the exercises.


def by_the_library(x, r, lam, mix):
    return rl.elastic_net(x, r, lam, mix, intercept=False).coef[0]


def by_descent(z, q, copies, lam, mix):
    w, l1, l2 = [0.0] * copies, lam * mix, lam * (1 - mix)
    for _ in range(10_000):
        before = list(w)
        for j in range(copies):
            left = z - q * (sum(w) - w[j])
            w[j] = (left - min(max(left, -l1 / 2), l1 / 2)) / (q + l2)
        if max(abs(a - b) for a, b in zip(w, before, strict=True)) < 1e-13:
            break
    return w[0]


def by_scikit_learn(X, y):
    pca = PCA().fit(zscore(X))
    fits = [np.corrcoef(column, y)[0, 1] ** 2 for column in pca.transform(zscore(X)).T]
    return pca.explained_variance_ratio_, fits


def row_by_row(X, y, l2):
    rows, targets = list(X), list(y)
    for j in range(X.shape[1]):
        rows.append([l2**0.5 if k == j else 0 for k in range(X.shape[1])])
        targets.append(0)
    return np.array(rows), np.array(targets)


def run_the_laboratory():
    (few, _), counts = split(1, 50), [2, 4, 10, 25, 35]
    m = counts[np.argmin(cv_errors(few, counts))]
    fits = {
        "pcr": pcr(few, m),
        "net": rl.elastic_net(few.X, few.y, 15, 0.99, standardize=True),
        "lasso": rl.lasso(few.X, few.y, 15, standardize=True),
    }
    needed = {name: np.count_nonzero(fit.coef) for name, fit in fits.items()}
    return {"m": m, "channels": needed["pcr"], "method": min(needed, key=needed.get)}


SECOND = {
    "net-update": by_the_library,
    "component-shares": by_scikit_learn,
    "each-copy": by_descent,
    "fifty-samples": run_the_laboratory,
    "net-as-lasso": row_by_row,
}
