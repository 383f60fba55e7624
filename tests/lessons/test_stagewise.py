"""What lesson 05 says of step sizes, the lasso, stopping early and the order of entry holds."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import zscore

import regresslib as rl
from regresslib import explore

from .claims import claim

ABALONE = rl.datasets.load("abalone")
X, y = ABALONE.X, ABALONE.y
Z, yc = zscore(X), y - y.mean()
SEX, HEIGHT, WHOLE, SHUCKED, VISCERA, SHELL = 0, 3, 4, 5, 6, 7
COARSE, FINE = rl.stagewise(Z, yc, 0.1, 200).coefs, rl.stagewise(Z, yc, 0.01, 2000).coefs
BEST = rl.ols(Z, yc).coef


def refit(columns):
    A = X[:, list(columns)]
    return rl.ols(A, y).score(A, y)


def pulls(w):
    return Z.T @ (yc - Z @ w)


@claim(
    "The first four steps all go to shell weight",
    "Step 13 undoes step 12, and from then on the walk goes back and forth for ever",
    "takes longest to get there, but ends closest to least squares",
    "Press Play with ε = 0.5",
    r"With $\varepsilon = 0.5$, go forward",
)
def test_the_walk_on_two_dials():
    explorer = explore.two_dial_walk()
    sizes = explorer.controls[1].positions
    texts = {eps: [explorer.update(step, eps) for step in range(61)] for eps in sizes}
    assert explorer.frame(*explorer.start).text == texts[0.5][3]
    assert ["shucked 0.0" in text for text in texts[0.5][:6]] == [True] * 5 + [False]
    assert ["undid" in text for text in texts[0.5]] == [False] * 13 + [True] * 48
    moving = [sum("undid" not in text for text in texts[eps]) for eps in sizes]
    errors = [float(texts[eps][-1].split("MSE ")[1][:4]) for eps in sizes]
    assert moving[0] > moving[1] > moving[2] and errors[0] < min(errors[1:])


@claim(
    "After forty, four features are in and four have never been touched",
    "find the feature with the strongest pull, and take one step its way",
    "the coefficient of shucked weight has gone one step down, and no other has moved",
    "the right side is about 200. After step 19, the strongest pull was well above that",
    "Once they are all below this threshold, no step helps",
)
def test_the_strongest_pull_wins_and_helps_only_above_the_threshold():
    assert np.count_nonzero(COARSE[:41].any(axis=0)) == 4
    assert COARSE[20] - COARSE[19] == pytest.approx(-0.1 * np.eye(8)[SHUCKED])
    assert round(0.1 * len(y) / 2, -2) == 200 and np.abs(pulls(COARSE[19])).max() > 1000
    for before, after in zip(COARSE[:80], COARSE[1:], strict=False):
        j, sign = try_every_move(Z, yc - Z @ before)
        pull = pulls(before)
        assert j == np.abs(pull).argmax() and sign == np.sign(pull[j])
        change = np.sum((yc - Z @ after) ** 2) - np.sum((yc - Z @ before) ** 2)
        assert change == pytest.approx(-0.2 * abs(pull[j]) + 0.01 * len(y))
        assert (change < 0) == (abs(pull[j]) > 0.1 * len(y) / 2)


@claim(
    "The coarse walk sticks after about 70 steps, with whole weight nowhere near its dot",
    "The fine walk very nearly arrives",
    "the coefficient of whole weight must rise *while* those of the other three fall",
    "take at least ten times as many steps",
)
def test_collinear_features_stop_the_coarse_walk():
    assert np.allclose(COARSE[71:-2], COARSE[73:]) and not np.allclose(COARSE[65], COARSE[67])
    gap = BEST - COARSE[-1]
    assert gap[WHOLE] > 4 and np.all(gap[[SHUCKED, VISCERA, SHELL]] < -1)
    assert np.abs(BEST - FINE[-1]).max() < 0.12 < np.abs(BEST - FINE[730]).max()
    apart = zscore(np.linalg.qr(Z)[0])  # with no correlation, the same step gets all the way
    assert rl.stagewise(apart, apart @ BEST, 0.1, 200).coefs[-1] == pytest.approx(BEST, abs=0.11)


@claim(
    "Up to a budget of about 6, the dashed lines are hidden under the solid ones",
    "While every lasso coefficient moves away from zero, stagewise with tiny steps follows",
)
@pytest.mark.parametrize(("name", "eps", "steps"), [("abalone", 0.01, 600), ("diabetes", 0.1, 880)])
def test_stagewise_follows_a_growing_lasso(name, eps, steps):
    data = rl.datasets.load(name)
    walk = rl.stagewise(data.X, data.y, eps, steps).standardized
    exact = rl.lasso_path(data.X, data.y, standardize=True).standardized
    spent, knots = np.abs(walk).sum(axis=1), np.abs(exact).sum(axis=1)
    twin = np.column_stack([np.interp(spent, knots, w) for w in exact.T])
    assert np.diff(np.abs(twin), axis=0).min() > -1e-9
    assert np.abs(walk - twin).max() < 4 * eps


@claim(
    "Stagewise keeps its features tied for the strongest pull",
    "That feature's pull is still upwards",
    "Only when that pull has become the strongest *downwards* does the coefficient fall",
    "So stagewise turns later than the lasso",
)
def test_the_leaders_stay_tied_and_turn_late():
    for w in FINE[1:301:7]:
        sizes = np.abs(pulls(w))
        assert sizes.max() - sizes[w != 0].min() < 2 * 0.01 * len(y)
    exact = rl.lasso_path(Z, yc).coefs
    peak = exact[:, SHELL].argmax()
    assert round(np.abs(exact[peak]).sum()) == 6 and pulls(exact[peak + 1])[SHELL] > 0
    turn = FINE[np.argmax(np.diff(FINE[:, SHELL]) < 0)]
    assert pulls(turn)[SHELL] == pytest.approx(-np.abs(pulls(turn)).max())
    assert np.abs(turn).sum() > 7.5


@claim(
    "of two animals with the same shell, the meatier tends to be the younger",
    "their pulls weaken too, but more slowly",
    "The pull itself passes through zero and turns negative",
)
def test_shucked_weight_pulls_up_at_first_and_then_down():
    assert rl.ols(Z[:, [SHELL, SHUCKED]], yc).coef[1] < 0 < pulls(FINE[0])[SHUCKED]
    fall = pulls(FINE[0]) - pulls(FINE[100])
    assert all(0 < fall[j] < fall[SHELL] for j in [HEIGHT, SHUCKED])
    assert pulls(FINE[180])[SHUCKED] < pulls(FINE[165])[SHUCKED] < 0


@claim(
    "The held-out error is lowest after about 300 steps, and then climbs",
    "The training error falls all the way",
    "50 samples, with ε = 0.02",
)
@pytest.mark.parametrize("seed", [0, 1])
def test_stopping_early_beats_walking_on_with_30_animals(seed):
    rng, errors = np.random.default_rng(seed), 0
    for _ in range(50):
        parts = np.split(rng.permutation(len(y)), [30])
        path = rl.stagewise(X[parts[0]], y[parts[0]], 0.02, 1000)
        squares = (y[:, None] - X @ path.coefs[::100].T - path.intercepts[::100]) ** 2
        errors += np.array([squares[rows].mean(axis=0) for rows in parts])
    training, held_out = errors
    assert np.all(np.diff(training) < 0)
    assert held_out.argmin() == 3 and held_out[-1] > 1.05 * held_out[3]


@claim("100 steps of 0.02 can spend at most 2")
def test_steps_times_their_size_is_a_budget():
    spent = np.abs(rl.stagewise(Z, yc, 0.02, 1000).coefs).sum(axis=1)
    assert np.all(spent <= 0.02 * np.arange(1001) + 1e-9) and spent[100] == pytest.approx(2)


@claim(
    "The first four features do nearly as well as all eight",
    "height adds almost nothing",
    "Shucked weight is much the better partner",
    "Height was doing work that shell weight could have done alone",
    "it is heard only once size has been dealt with",
    "The greedy list is well behind only at two features",
)
def test_the_order_of_entry_gives_a_good_short_list_but_no_ranking():
    entries = (FINE != 0).argmax(axis=0)
    order = list(np.argsort(entries))
    assert order[:3] == [SHELL, HEIGHT, SHUCKED] and refit(order[:4]) > 0.95 * refit(order)
    assert refit([SHELL, HEIGHT]) - refit([SHELL]) < 0.01
    behind = [max(map(refit, combinations(range(8), m))) - refit(order[:m]) for m in range(1, 5)]
    assert behind.pop(1) > 0.07 and max(behind) < 0.011
    alone = np.eye(8)[SHELL] * rl.ols(Z[:, [SHELL]], yc).coef
    assert FINE[entries[HEIGHT], SHELL] < 0.7 * alone[SHELL]
    assert np.all(pulls(FINE[entries[HEIGHT]])[1:] > 0)
    assert pulls(alone)[HEIGHT] < 0.2 * pulls(FINE[entries[HEIGHT]])[HEIGHT]
    assert np.abs(pulls(alone)).argmax() == SHUCKED


@claim(
    "Least squares has an $R^2$ of 0.528",
    r"Only $\varepsilon = 0.01$ reaches 0.528",
    "0.3 happens to land better than 0.1",
)
def test_only_the_finest_walk_arrives(says):
    says(refit(range(8)))
    scores = {}
    for eps in [0.01, 0.03, 0.1, 0.3, 1]:
        w = rl.stagewise(Z, yc, eps, 2000).coefs[-1]
        scores[eps] = round(1 - np.mean((yc - Z @ w) ** 2) / yc.var(), 3)
    assert [eps for eps in scores if scores[eps] == 0.528] == [0.01]
    assert scores[0.3] > scores[0.1]


@claim(r"At $\rho = 0.97$, as for whole and shucked weight, the walk can stick nearly 17 steps")
def test_how_far_off_two_weights_can_stick(says):
    rho = np.corrcoef(X.T)[WHOLE, SHUCKED]
    says(rho)
    assert 16 < largest_gap(1, rho) < 17


@claim(
    "From ones, most features still hold the 1 that we gave them",
    "about twenty times as far as one step in sex",
    "If we do the same, and switch our own standardising off, its numbers appear",
)
def test_other_starts_and_scales():
    assert np.sum(rl.stagewise(Z, yc - Z.sum(axis=1), 0.1, 20).coefs[-1] == 0) > 4
    assert X[:, SEX].std() / X[:, HEIGHT].std() == pytest.approx(20, abs=1)
    found = rl.stagewise(Z / X.std(axis=0), yc, 0.01, 199, standardize=False).coefs[-1]
    assert found == pytest.approx([0.04, 0, 0.09, 0.03, 0.31, -0.64, 0, 0.36])
    found = rl.stagewise(Z / X.std(axis=0), yc, 0.001, 4999, standardize=False).coefs[-1]
    assert found == pytest.approx([0.044, -0.011, 0.12, 0.022, 2.023, -0.963, -0.105, 0.187])


@claim(
    "of A to E are 14.3, 10.6, 31.0, 7.8 and 31.4",
    r"**C.** $\varepsilon = 0.02$, for 4,000 steps",
    r"**D.** $\varepsilon = 0.2$, for 4,000 steps",
    r"**E.** $\varepsilon = 0.2$, for 400 steps",
    "can spend at most 4,000 × 0.02 = 80",
    "can spend at most 400 × 0.2 = 80",
)
def test_the_five_runs_on_meat(says):
    says(*meat_errors().values())
    meat = rl.datasets.load("meatspec").subset(slice(150))
    for eps, steps in [(0.02, 4000), (0.2, 400)]:
        assert np.abs(rl.stagewise(meat.X, meat.y, eps, steps).standardized[-1]).sum() < 80.001


@claim(r"$\varepsilon = 0.5$ for 150 steps. The first test to enter is `s5`")
def test_s5_is_the_first_blood_test():
    data = rl.datasets.load("diabetes")
    tests = rl.stagewise(data.X, data.y, 0.5, 150).coefs[:, 4:]
    assert data.features[4 + np.nonzero(tests)[1][0]] == "s5"


# Second answers to the exercises.


def try_every_move(Z, r):
    moves = product(range(Z.shape[1]), [1, -1])
    return min(moves, key=lambda move: np.sum((r - 0.1 * move[1] * Z[:, move[0]]) ** 2))


def walk(Z, y, eps, steps):
    counts = np.zeros(Z.shape[1], dtype=int)
    for _ in range(steps):
        j, sign = try_every_move(Z, y - eps * Z @ counts)
        counts[j] += sign
    return eps * counts


def halving_walk(Z, y, eps, rounds):
    def rss(w):
        return np.sum((y - Z @ w) ** 2)

    w, axes = np.zeros(Z.shape[1]), np.eye(Z.shape[1])
    for _ in range(rounds):
        best = min(w + eps * np.vstack([axes, -axes]), key=rss)
        w, eps = (best, eps) if rss(best) < rss(w) else (w, eps / 2)
    return w


def largest_gap(eps, rho):
    """The stuck points fill a parallelogram, so try its corners."""
    corners = product([-eps / 2, eps / 2], repeat=2)
    return max((first - rho * second) / (1 - rho**2) for first, second in corners)


def meat_errors():
    meat = rl.datasets.load("meatspec")
    runs = {"A": (2, 100), "B": (2, 4000), "C": (0.02, 4000), "D": (0.2, 4000), "E": (0.2, 400)}

    def error(letter):
        path = rl.stagewise(meat.X[:150], meat.y[:150], *runs[letter])
        return np.mean((meat.y[150:] - path.predict(meat.X[150:])[:, -1]) ** 2)

    return {letter: error(letter) for letter in runs}


def next_walk():
    errors = meat_errors()
    return min(errors, key=errors.get)


def next_blood_test():
    data, tests = rl.datasets.load("diabetes"), []
    Z, residual = zscore(data.X), data.y - data.y.mean()
    for _ in range(150):
        j, sign = try_every_move(Z, residual)
        residual -= 0.5 * sign * Z[:, j]
        if j >= 4 and data.features[j] not in tests:
            tests.append(data.features[j])
    return tests[1]


SECOND = {
    "best-move": try_every_move,
    "halving-walk": halving_walk,
    "largest-gap": largest_gap,
    "next-walk": next_walk,
    "stagewise-walk": walk,
    "next-blood-test": next_blood_test,
}
SIGN = {"eps * np.sign(pulls[j]) → eps / np.sign(pulls[j])": "1 and −1 are their own reciprocals."}
EQUIVALENT = {"stagewise-walk": SIGN, "halving-walk": SIGN}
