"""What lesson 03 says is computed here, and what it advises holds on other samples too."""

import re

import numpy as np
import pytest
from scipy.stats import zscore
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import regresslib as rl
from regresslib import explore

from .claims import claim

ABALONE = rl.datasets.load("abalone")
X, y = ABALONE.X, ABALONE.y
SEX, WHOLE, SHUCKED, VISCERA, SHELL = 0, 4, 5, 6, 7
ROWS = np.random.default_rng(5233).choice(len(y), 30, replace=False)
FEW, REST = ABALONE.subset(ROWS), ABALONE.subset(np.delete(np.arange(len(y)), ROWS))
ON_ALL = rl.ols(X, y).coef
LAMS = np.geomspace(0.001, 1000, 30)


def pipeline(lam):
    return make_pipeline(StandardScaler(), Ridge(lam))


def trace(data, lams):
    return rl.ridge_path(data.X, data.y, lams, standardize=True)


def mse(path, data):
    return np.mean((data.y - path.predict(data.X).T) ** 2, axis=1)


def trials(n, lams, count=200, data=ABALONE):
    """For random samples of n rows, and each λ: the coefficients, and the MSE on the other rows."""
    rng, coefs, errors = np.random.default_rng(7), [], []
    for _ in range(count):
        old, new = np.split(rng.permutation(len(data.y)), [n])
        path = rl.ridge_path(data.X[old], data.y[old], lams, standardize=True)
        coefs.append(path.coefs)
        errors.append(np.mean((data.y[new] - path.predict(data.X[new]).T) ** 2, axis=1))
    return np.array(coefs), np.array(errors)


def left_out(X, y, *lams):
    return rl.ridge_cv(X, y, lams, standardize=True).mse


def readouts(explorer):
    """The numbers in the readout, for each position of the slider."""
    texts = [explorer.frame(i).text for i in range(len(explorer.controls[0].positions))]
    numbers = [[float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text)] for text in texts]
    return dict(zip(explorer.controls[0].positions, numbers, strict=True))


@pytest.fixture(scope="module")
def thirties():
    return trials(30, [0, 1], count=400)


@claim(
    "43% for least squares, and 4% for ridge",
    "They might almost as well toss a coin",
    "The answers have drawn together, and the share with the wrong sign falls from 43% to 4%",
    "Our biologist finds a large *negative* coefficient",
)
def test_small_samples_get_the_sign_wrong_and_ridge_mends_it(says, thirties):
    rng = np.random.default_rng(1)
    samples = [rng.choice(len(y), 30, replace=False) for _ in range(1000)]
    coefs = [rl.ridge_path(X[s], y[s], [0, 1], standardize=True).coefs for s in samples]
    says(*np.mean(np.array(coefs)[:, :, SHELL] < 0, axis=0))

    plain, shrunk = thirties[0][:, :, SHELL].T
    assert 0.35 < np.mean(plain < 0) < 0.5 and np.mean(shrunk < 0) < 0.08
    assert np.mean(abs(shrunk - ON_ALL[SHELL]) < abs(plain - ON_ALL[SHELL])) > 0.7
    assert rl.ols(FEW.X, FEW.y).coef[SHELL] < -2 * ON_ALL[SHELL] < 0


@claim(
    "The RMSE rises only from 2.40 to 2.44",
    "Least squares chose about −20, and its RMSE, the typical miss, is 2.4 rings",
    "gives shell weight about −20. Its RMSE is 2.4 rings",
    "As the coefficient of shell weight goes up, that of whole weight comes down",
)
def test_reversing_shell_weight_costs_almost_nothing(says):
    seen, best = readouts(explore.shell_weight_trade()), trace(FEW, [0])
    says(seen[-20][2], seen[10][2])
    assert mse(best, FEW)[0] ** 0.5 == pytest.approx(seen[-20][2], abs=0.005)
    assert best.coefs[0, SHELL] == pytest.approx(-20, abs=1)
    assert np.all(np.diff([whole for _, whole, _ in seen.values()]) < 0)


@claim(
    "The whole animal is little more than its meat, gut and shell",
    "Thousands of animals hold enough exceptions to settle the matter",
    "Often it picks huge coefficients that cancel each other",
    "With few rows, many fits nearly tie, and least squares changes wildly",
)
def test_the_unsteadiness_comes_from_collinear_weights_and_few_rows(thirties):
    parts, plain = X[:, SHUCKED:].sum(axis=1), thirties[0][:, 0]
    assert 0.9 < np.median(parts / X[:, WHOLE]) < 1
    assert np.corrcoef(plain[:, WHOLE], plain[:, SHUCKED:].sum(axis=1))[0, 1] < -0.9
    assert np.mean(abs(plain[:, WHOLE]) > 2 * ON_ALL[WHOLE]) > 1 / 3
    assert trials(2000, [0], count=30)[0][:, 0, SHELL].min() > 0

    without_relatives = rl.Dataset(X[:, [SEX, SHELL]], y, ("sex", "shell"), "rings", "two")
    assert np.mean(trials(30, [0], 100, without_relatives)[0][:, 0, 1] < 0) < 0.02


@claim(
    "Its coefficient becomes a thousand times smaller, and so escapes the penalty almost entirely",
    "As given, the weights are small numbers, so they need large coefficients and are charged "
    "heavily. Multiplied by 1,000, they escape the penalty.",
    "With the scaler, the units make no difference",
)
def test_units_decide_the_penalty_unless_we_standardise():
    weights, rescaled = FEW.X[:, WHOLE:], FEW.X * np.repeat([1, 1000], 4)
    free = rl.ols(weights, FEW.y).coef
    assert np.linalg.norm(Ridge(1).fit(weights, FEW.y).coef_) < 0.2 * np.linalg.norm(free)
    assert 1000 * Ridge(1).fit(1000 * weights, FEW.y).coef_ == pytest.approx(free, rel=0.01)
    before, after = (pipeline(1).fit(A, FEW.y).predict(A) for A in [FEW.X, rescaled])
    assert before == pytest.approx(after)


@claim(
    "Given two copies of a feature, ridge shares the work equally between them",
    "the inverse exists*, even with more features than rows",
    "The best $b$ is then $\\bar{y}$",
)
def test_ridge_has_one_answer_on_copies_and_on_a_wide_table():
    Z = zscore(FEW.X[:5, [SHELL, *range(1, 8)]])
    A = Z.T @ Z + 0.01 * np.eye(8)
    assert np.linalg.matrix_rank(Z.T @ Z) < 8 and np.linalg.eigvalsh(A).min() > 0.0099
    w, fit = np.linalg.solve(A, Z.T @ (FEW.y[:5] - FEW.y[:5].mean())), Ridge(0.01).fit(Z, FEW.y[:5])
    assert w[0] == pytest.approx(w[-1]) and w == pytest.approx(fit.coef_)
    assert fit.intercept_ == pytest.approx(FEW.y[:5].mean())


@claim("Ridge holds back large coefficients that cancel, *even when they are right*")
def test_ridge_agrees_on_too_small_a_coefficient_for_whole_weight(thirties):
    plain, shrunk = thirties[0][:, :, WHOLE].T
    assert shrunk.std() < plain.std() / 5 and np.mean(shrunk < ON_ALL[WHOLE] / 2) > 0.9


@claim(
    "Shell weight is positive by $\\lambda = 0.1$, and goes on *growing* "
    "until about $\\lambda = 1$",
    "It is taking over the work that whole weight gives up",
    "falls at every step, but a single coefficient need not",
    "Shell weight crosses zero and grows, before it shrinks",
)
def test_shell_weight_grows_while_the_total_shrinks():
    seen = readouts(explore.ridge_on_thirty())
    assert seen[0.03][1] < 0 < seen[0.1][1] and max(seen, key=lambda lam: seen[lam][1]) == 1
    assert np.all(np.diff([numbers[2] for numbers in seen.values()]) < 0)
    assert seen[1][1] == pytest.approx(trace(FEW, [1]).standardized[0, SHELL], abs=0.005)

    # With no whole weight to take over from, shell weight starts high and only falls.
    alone = rl.ridge_path(np.delete(FEW.X, WHOLE, axis=1), FEW.y, [0, 1], standardize=True)
    assert alone.standardized[0, -1] > alone.standardized[1, -1] > 0


@claim(
    "It is up by 9% at $\\lambda = 1$, but by 33% at 10",
    "Whole weight falls from 11 to below 1 by $\\lambda = 1$, and moves little after that",
    "That sign has turned by $\\lambda = 0.1$",
    "By $\\lambda = 1$ no coefficient is above 3 in size",
)
def test_the_four_rules_on_thirty_animals(says):
    path = trace(FEW, [0, 0.1, 1, 10])
    W, errors = path.standardized, mse(path, FEW)
    says(*(errors[2:] / errors[0] - 1))
    assert round(W[0, WHOLE]) == 11 and 0 < W[3, WHOLE] < W[2, WHOLE] < 1
    assert W[0, SHELL] < 0 < W[1, SHELL]
    assert abs(W[2]).max() < 3 == round(y.std())


@claim(
    "The training error only rises",
    "The held-out error falls, and then climbs",
    "The bottom is close to the $\\lambda$ that the rules chose",
)
def test_only_held_out_error_has_a_bottom():
    path = trace(FEW, LAMS)
    assert np.all(np.diff(mse(path, FEW)) > 0)
    assert 0.3 < LAMS[mse(path, REST).argmin()] < 1


@claim(
    "Ridge predicts better in nine samples out of ten",
    "predicts better than least squares for nine in ten",
)
def test_ridge_wins_on_other_small_samples(thirties):
    plain, shrunk = thirties[1].T
    assert np.mean(shrunk < plain) == pytest.approx(0.9, abs=0.04)


@claim(
    "the large coefficients are well measured, and the four rules shrink away something real",
    "With thousands, there is next to nothing to gain",
    "The rules' choice predicts *worse* than least squares",
    "the large coefficients were well measured",
)
def test_the_rules_fail_on_all_the_animals():
    plain, chosen = left_out(X, y, 0, 100)
    assert chosen > plain + 0.1 and left_out(X, y, *LAMS).min() > plain - 0.02
    assert abs(rl.infer(X, y).t[WHOLE:]).min() > 5


@claim(
    "it runs from least squares to all zeros",
    "with twice the rows, it takes twice the $\\lambda$ to shrink as hard",
    "A trace collapses when features are collinear, whether or not there are enough rows",
)
def test_the_trace_has_one_shape_for_any_number_of_rows():
    first, last = trace(ABALONE, np.exp([-10, 19])).coefs
    assert first == pytest.approx(ON_ALL, rel=1e-3) and abs(last).max() < 0.01
    twice = rl.ridge(np.vstack([FEW.X, FEW.X]), np.tile(FEW.y, 2), 2, standardize=True)
    assert twice.coef == pytest.approx(trace(FEW, [1]).coefs[0])
    for data in [FEW, ABALONE]:
        start, later = trace(data, [0, len(data.y) / 30]).coefs[:, WHOLE]
        assert later < start / 4


@claim(
    "The rule usually wins on 30 animals, and usually loses on 1,000",
    "shrink until RSS is about to rise by more than 3%",
)
@pytest.mark.parametrize(("n", "least", "most"), [(30, 0.75, 1), (1000, 0, 0.3)])
def test_shrinking_until_rss_is_up_3_percent_wins_only_on_few_rows(n, least, most):
    rng, lams, wins = np.random.default_rng(1), np.append(0, np.geomspace(0.01, 1000, 16)), []
    for _ in range(60):
        old, new = np.split(rng.permutation(len(y)), [n])
        squares = (y - rl.ridge_path(X[old], y[old], lams, standardize=True).predict(X).T) ** 2
        rss, test = squares[:, old].sum(axis=1), squares[:, new].mean(axis=1)
        wins.append(test[rss <= 1.03 * rss[0]][-1] < test[0])
    assert least <= np.mean(wins) <= most


@claim(
    "Shucked weight is needed most, and the column for sex is not missed",
    "dropping whole weight raises the error, although it fits the second rule best",
    "Sex does matter once it is coded in a better way",
)
def test_the_rules_for_dropping_offer_only_candidates():
    (full,) = left_out(X, y, 0)
    cost = np.array([left_out(np.delete(X, j, axis=1), y, 0)[0] - full for j in range(8)])
    assert cost.argmax() == SHUCKED and cost[SEX] < 0.005 and cost[WHOLE] > 0.1
    start, later = trace(ABALONE, [0, 300]).standardized
    assert abs(later / start).argmin() == WHOLE
    assert left_out(np.column_stack([X[:, 0] == 0, X]), y, 0)[0] < full - 0.1


@claim(
    "Even a tiny penalty cuts the error to about a quarter of that of guessing",
    "here that preference does most of the work",
    "The exact $\\lambda$ matters little, until it is so large that the fit underfits",
)
def test_preferring_small_coefficients_does_most_of_the_work_on_meat():
    meat = rl.datasets.load("meatspec")
    errors = trials(40, [0, 1e-6, 1e-4, 0.01, 100], 30, meat)[1] ** 0.5 / meat.y.std()
    smallest_perfect_fit, *small, large = np.median(errors, axis=0)
    assert small == pytest.approx([0.25] * 3, abs=0.07)
    assert smallest_perfect_fit < 0.5 and large > 0.75


@claim(
    "They shift, level off from about $\\lambda = 0.1$, and only later shrink to zero",
    "Here, with few rows, the trace's choice beats least squares",
)
def test_the_trace_of_cement_settles_at_a_good_choice():
    cement = rl.datasets.load("cement")
    start, settled, later = trace(cement, [0, 0.1, 1]).standardized[:, [1, 3]]
    assert np.all(abs(later - settled) < abs(settled - start) / 5)
    plain, chosen = left_out(cement.X, cement.y, 0, 0.1)
    assert chosen < 0.9 * plain


@claim("It then needs a huge coefficient, and the penalty all but removes it")
def test_dividing_by_the_variance_punishes_large_numbers():
    def effect(column):
        scaled = (column - column.mean()) / column.var()
        return rl.ridge(scaled, FEW.y, 1).coef[0] * scaled.std()

    assert effect(1000 * FEW.X[:, SHELL]) < effect(FEW.X[:, SHELL]) / 100


@claim("they are 0.98 and 0.47", "For $n = 30$, $\\rho = 0.97$ and $\\lambda = 1$")
def test_the_worked_factors(says):
    says(*shrink_factors(30, 0.97, 1))


@claim("It was mostly cancelling `s2`, with which it is correlated at 0.9")
def test_s1_is_set_against_s2(says):
    data = rl.datasets.load("diabetes")
    says(np.corrcoef(data.X[:, 4], data.X[:, 5])[0, 1])
    without = rl.ols(np.delete(data.X, 5, axis=1), data.y)
    assert abs(without.coef[4]) < abs(rl.ols(data.X, data.y).coef[4]) / 2


@claim("RSS is 3% above least squares there, and 16% above at the next value")
def test_the_price_on_cement(says):
    cement = rl.datasets.load("cement")
    errors = mse(trace(cement, [0, 0.3, 1]), cement)
    says(*(errors[1:] / errors[0] - 1))


@claim("keeps RSS within 5% of least squares")
def test_the_limit_in_the_question_is_the_one_that_is_marked():
    assert rl.exercise("cement-price").answer() == cement_price()


@claim(
    "the MSE is 3,130 with none of the four, 3,061 with `s1`, 3,012 with `s3`, and 3,002 with all"
)
def test_the_errors_of_the_blood_tests():
    data = rl.datasets.load("diabetes")
    tables = [data.X[:, [0, 1, 2, 3, 8, 9, *more]] for more in [[], [4], [6], [4, 5, 6, 7]]]
    assert [round(left_out(A, data.y, 0)[0]) for A in tables] == [3130, 3061, 3012, 3002]


# Second answers to the exercises.


def by_scikit_learn(X, y, lam):
    fit = Ridge(lam).fit(X, y)
    return fit.coef_, fit.intercept_


def correct_the_guess(X, y, lam, guess):
    correction, intercept = by_scikit_learn(X, y - X @ guess, lam)
    return guess + correction, intercept


def shrink_factors(n, rho, lam):
    """Solve one example by Cramer's rule, with the penalty and without."""

    def sum_and_difference(diagonal):
        determinant = diagonal**2 - (n * rho) ** 2
        first, second = 3 * diagonal - n * rho, diagonal - 3 * n * rho
        return np.array([first + second, first - second]) / determinant

    return sum_and_difference(n + lam) / sum_and_difference(n)


def one_blood_test():
    """The lowest error on random held-out rows."""
    data, rng = rl.datasets.load("diabetes"), np.random.default_rng(0)
    extra = {"none": [], "s1": [4], "s2": [5], "s3": [6], "s4": [7]}
    errors = dict.fromkeys(extra, 0)
    for _ in range(30):
        old, new = np.split(rng.permutation(442), [300])
        for name, more in extra.items():
            X = data.X[:, [0, 1, 2, 3, 8, 9, *more]]
            errors[name] += np.sum((data.y[new] - rl.ols(X[old], data.y[old]).predict(X[new])) ** 2)
    return min(errors, key=errors.get)


def read_trace():
    """The coefficient that loses the most between least squares and λ = 100."""
    data = rl.datasets.load("diabetes")
    start, later = (np.abs(Ridge(lam).fit(zscore(data.X), data.y).coef_) for lam in [0.01, 100])
    return data.features[np.argmax(start - later)]


def cement_price():
    data = rl.datasets.load("cement")

    def unexplained(model):
        return 1 - model.fit(zscore(data.X), data.y).score(zscore(data.X), data.y)

    limit = 1.05 * unexplained(LinearRegression())
    return max(lam for lam in [0.01, 0.03, 0.1, 0.3, 1, 3, 10] if unexplained(Ridge(lam)) <= limit)


def small_clinic():
    """By scikit-learn on the clinic's patients, and by trying many clinics."""
    data, lams = rl.datasets.load("diabetes"), [0, 1, 10, 100, 1000]
    old, new = map(data.subset, np.split(np.random.default_rng(1).permutation(442), [30]))
    scores = [pipeline(lam).fit(old.X, old.y).score(new.X, new.y) for lam in lams]
    (coefs, small), (_, large) = (trials(n, lams, count=40, data=data) for n in [30, 300])
    gains = [errors.mean(axis=0)[0] - errors.mean(axis=0).min() for errors in [small, large]]
    return {
        "use": lams[np.argmax(scores)],
        "steadiest": lams[coefs.var(axis=0).sum(axis=1).argmin()],
        "gain": "smaller" if gains[1] < gains[0] else "larger",
    }


SECOND = {
    "small-clinic": small_clinic,
    "ridge-closed-form": by_scikit_learn,
    "ridge-towards": correct_the_guess,
    "sum-and-difference": shrink_factors,
    "one-blood-test": one_blood_test,
    "standardise": lambda X: zscore(X),
    "read-trace": read_trace,
    "cement-price": cement_price,
}
UNSEEN = "Centred columns are perpendicular to a constant, so shifting y changes nothing."
EQUIVALENT = {
    "ridge-closed-form": {
        "y - y.mean() → y + y.mean()": UNSEEN,
        "y - y.mean() → y": UNSEEN,
        "y.mean → y.sum": UNSEEN,
    },
}


@claim("Our 30 happen to include two very old animals, which lift the training error")
def test_two_old_animals_lift_the_training_error_above_the_held_out_error():
    without = np.sort(FEW.y)[:-2]
    assert without.var() < REST.y.var() < FEW.y.var() and np.sort(FEW.y)[-2] > 20


@claim("We fix their sum at 2, which is near the best")
def test_the_twins_sum_is_near_the_best():
    assert rl.ols(zscore(FEW.X[:, SHELL]), FEW.y).coef[0] == pytest.approx(2, abs=0.25)


@claim("The sd of shell weight is about a tenth, so its coefficient of about −20 appears here as")
def test_a_raw_coefficient_is_the_standardised_one_over_the_sd():
    sd, standardised = FEW.X.std(axis=0), trace(FEW, [0]).standardized[0]
    assert standardised / sd == pytest.approx(rl.ols(FEW.X, FEW.y).coef)
    assert round(sd[SHELL], 1) == 0.1 and round(standardised[SHELL]) == -2
