"""What lesson 13 promises and advises, tried on other samples than the lesson's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from regresslib.lessons.elastic_net import explorers as beyond

import regresslib as rl

MEAT = rl.datasets.load("meatspec")


def rmse(fit, data):
    return np.sqrt(np.mean((fit.predict(data.X) - data.y) ** 2))


def split(rng, count):
    return map(MEAT.subset, np.split(rng.permutation(215), [count]))


def test_the_nets_list_of_channels_is_steadier_and_longer_than_the_lassos():
    rng = np.random.default_rng(1)
    samples = [next(split(rng, 100)) for _ in range(6)]
    lasso, net = (
        np.array([rl.elastic_net(s.X, s.y, 30, mix, standardize=True).coef != 0 for s in samples])
        for mix in (1, 0.99)
    )

    def overlap(kept):
        return np.sum(kept[1:] & kept[:-1]) / np.sum(kept[1:] | kept[:-1])

    assert overlap(net) > 1.5 * overlap(lasso) and net.sum() > 3 * lasso.sum()


@pytest.mark.parametrize("mix", [0, 0.8, 0.99, 1])
@pytest.mark.parametrize("lam", [4, 40, 400])
def test_the_explorer_of_the_mix_draws_the_librarys_solutions(lam, mix):
    X, z = np.linalg.cholesky(beyond.TWINS).T, beyond.twin_samples()
    drawn = beyond.descend(beyond.TWINS, z, lam * mix, lam * (1 - mix), 400)
    fits = [rl.elastic_net(X, y, lam, mix, intercept=False) for y in np.linalg.solve(X.T, z).T]
    assert_allclose(drawn.T, [fit.coef for fit in fits], atol=1e-5)


def test_the_lasso_drops_either_twin_and_the_net_hardly_ever_does():
    z = beyond.twin_samples(500, seed=1)
    assert np.all(np.mean(beyond.descend(beyond.TWINS, z, 40, 0, 400) == 0, axis=1) > 0.15)
    assert np.mean(beyond.descend(beyond.TWINS, z, 32, 8, 400) == 0) < 0.02


def test_pcr_predicts_like_ridge_and_the_rule_of_99_per_cent_fails():
    rng, errors = np.random.default_rng(1), []
    for _ in range(8):
        old, new = split(rng, 172)
        d = np.linalg.svd((old.X - old.X.mean(axis=0)) / old.X.std(axis=0), compute_uv=False)
        by_rule = np.argmax(np.cumsum(d**2) >= 0.99 * np.sum(d**2)) + 1
        fits = [rl.pcr(old.X, old.y, m, standardize=True) for m in (by_rule, 20)]
        fits.append(rl.ridge(old.X, old.y, d[19] ** 2, standardize=True))
        errors.append([rmse(fit, new) for fit in fits])
    rule, pcr, ridge = np.mean(errors, axis=0)
    assert rule > 3 * pcr and pcr == pytest.approx(ridge, rel=0.15)


@pytest.mark.parametrize(("width", "n"), [(0.1, 5), (0.3, 10), (0.7, 1000)])
def test_the_normal_posterior_is_the_one_that_algebra_gives(width, n):
    precision = n * beyond.PAIR / 4 + np.eye(2) / width**2
    centre = np.linalg.solve(precision, n * beyond.PAIR @ beyond.BEST / 4)
    _, mode, mean, outline = beyond.posterior("ridge", width, n)
    assert_allclose([mode, mean], [centre, centre], atol=1e-6)
    gaps = outline.T - centre
    assert_allclose(np.sum(gaps @ precision * gaps, axis=1), -2 * np.log(0.1), rtol=0.05)


def test_the_laplace_posterior_has_a_zero_mode_yet_lies_mostly_above_zero():
    draws = np.random.default_rng(1).laplace(0, 0.3, (200_000, 2))
    gaps = draws - beyond.BEST
    weights = np.exp(-10 * np.sum(gaps @ beyond.PAIR * gaps, axis=1) / 8)
    lam, mode, mean, _ = beyond.posterior("lasso", 0.3, 10)
    X = np.linalg.cholesky(10 * beyond.PAIR).T
    assert_allclose(mode, rl.lasso(X, X @ beyond.BEST, lam, intercept=False).coef, atol=1e-9)
    assert mode[1] == 0 and np.average(draws[:, 1] > 0, weights=weights) > 0.75
    assert_allclose(mean, np.average(draws, axis=0, weights=weights), atol=0.03)


def test_the_priors_penalty_recovers_the_coefficients_best():
    rng, lams, errors = np.random.default_rng(1), [2.25, 4.5, 9, 18, 36], []
    for _ in range(300):
        X, w = rng.normal(size=(20, 8)), rng.normal(0, 1, 8)
        path = rl.ridge_path(X, X @ w + rng.normal(0, 3, 20), lams, intercept=False)
        errors.append(np.sum((path.coefs - w) ** 2, axis=1))
    assert lams[np.mean(errors, axis=0).argmin()] == 3**2 / 1**2


@pytest.mark.parametrize("average", [np.mean, np.median])
def test_least_squares_descends_twice_and_ridge_falls_all_the_way(average):
    test, train, smallest = (average(part, axis=1) for part in beyond.descent(1, samples=40))
    plain = dict(zip(beyond.SIZES, test[:, 0], strict=True))
    assert 0.25 < plain[400] < plain[10] / 2 and plain[10] < plain[2] and plain[39] > 10 * plain[10]
    peak = beyond.SIZES.index(39)
    assert test[:, 0].argmax() == smallest.argmin() == peak and train[peak:, 0].max() < 1e-9
    assert np.all(np.diff(test[:, beyond.LAMS.index(40)]) < 0)


def test_on_meatspec_the_second_descent_loses_to_ten_channels_and_to_ridge():
    rng, errors = np.random.default_rng(1), []
    for _ in range(15):
        (old, new), order = split(rng, 40), rng.permutation(100)
        for p, lam in [(10, 0), (39, 0), (100, 0), (100, 0.001)]:
            fit = rl.ridge(old.X[:, order[:p]], old.y, lam, standardize=True)
            errors.append(np.mean((fit.predict(new.X[:, order[:p]]) - new.y) ** 2))
    for average in (np.mean, np.median):
        ten, peak, hundred, ridge = average(np.reshape(errors, (-1, 4)), axis=0)
        assert max(ten, ridge) < hundred < peak / 4


# Second answers to the exercises.


def by_the_library(x, r, lam, mix):
    return rl.elastic_net(x, r, lam, mix, intercept=False).coef[0]


def prior_as_extra_rows(X, y, sigma, centre, width):
    rows = np.vstack([X / sigma, np.diag(1 / width)])
    return np.linalg.lstsq(rows, np.append(y / sigma, centre / width), rcond=None)[0]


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


def try_the_four_plans():
    data, rng, errors = rl.datasets.load("diabetes"), np.random.default_rng(1), []
    Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y
    for _ in range(100):
        rows = rng.permutation(442)
        ten, new, nine = rows[:10], rows[11:], np.delete(Z, rng.integers(10), axis=1)
        plans = [
            rl.ols(Z[rows[:11]], y[rows[:11]]).predict(Z[new]),
            rl.ridge(Z[ten], y[ten], rl.ridge_cv(Z[ten], y[ten]).best).predict(Z[new]),
            rl.ols(Z[rows[:5]], y[rows[:5]]).predict(Z[new]),
            rl.ols(nine[ten], y[ten]).predict(nine[new]),
        ]
        errors.append(np.mean((plans - y[new]) ** 2, axis=1))
    return "ABCD"[np.median(errors, axis=0).argmin()]


SECOND = {
    "net-update": by_the_library,
    "posterior-mode": prior_as_extra_rows,
    "each-copy": by_descent,
    "more-rows-worse": try_the_four_plans,
}
