"""What lesson 08 says of the SVD, of conditioning and of ridge's gain."""

import re

import numpy as np
import pytest
import sklearn
from numpy.polynomial import Polynomial
from scipy.linalg import hilbert, invhilbert
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import regresslib as rl
from regresslib import explore, plots

from .claims import claim, figures, value
from .course import cells, judge_cell, run

H, STEP = rl.datasets.load("hilbert").X, rl.datasets.load("hilbert").y
U, D, VT = np.linalg.svd(H)
ONES, ZIGZAG = np.ones(10), (-1.0) ** np.arange(10)
LAMS = np.logspace(-8, 1, 19)
CUTS_HIGH = tuple(map(int, sklearn.__version__.split(".")[:2])) >= (1, 9)


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def error_parts(w, lams, sigma=0.01):
    """The lesson's bias² and variance, with a row for each λ and a column for each direction."""
    f = D**2 / (D**2 + np.asarray(lams)[:, None])
    return (1 - f) ** 2 * (VT @ w) ** 2, f**2 * sigma**2 / D**2


def error(w, lams, sigma=0.01):
    return sum(error_parts(w, lams, sigma)).sum(axis=1)


@pytest.fixture(scope="module")
def lesson():
    """The lesson's own functions."""
    scope = {"np": np, "X": H}
    for cell in cells("ill_conditioning"):
        if cell.startswith(("def ridge_by_svd", "def average_errors")):
            run(cell, scope)
    return scope


@claim(
    "its largest coefficient is about six hundred billion",
    "exact arithmetic gives the same answer",
    "So the Hilbert matrix leaves us only about three that we can count on",
)
def test_the_explosion_is_there_in_whole_numbers():
    exact = invhilbert(10, exact=True)[:, 5:].sum(axis=1)
    assert round(np.abs(exact).max() / 1e11) == 6
    assert rl.ols(H, STEP, intercept=False).coef == pytest.approx(exact, rel=2e-3)
    assert round(16 - np.log10(D[0] / D[-1])) == 3


@claim(
    "has moved by hundreds of thousands. The huge coefficients had been cancelling each other",
    "Ridge hardly notices",
)
def test_rounding_upsets_least_squares_alone():
    w, gentle = (rl.ridge(H, STEP, lam, intercept=False).coef for lam in [0, 1e-4])
    assert (H @ np.abs(w)).min() > 1e10 and np.abs(H @ w).max() < 1.01
    assert 2e5 < np.abs((H.round(6) - H) @ w).max() < 1e6
    assert np.abs((H.round(6) - H) @ gentle).max() < 1e-4


@claim("A gap ten times smaller makes a change ten times larger")
def test_the_plank_is_the_least_squares_line():
    axes = plots.plank_on_two_points([2, 0.2], 0.2).figure.axes
    drawn = [np.polyfit(*ax.lines[1].get_data(), 1)[0] for ax in axes]
    assert drawn == pytest.approx([rl.ols([[0], [gap]], [0, 0.2]).coef[0] for gap in [2, 0.2]])
    assert drawn[1] == pytest.approx(10 * drawn[0])


@claim(
    "a standard deviation of 2.18. The wildest line comes from the pair that landed closest "
    "together. Ridge cuts the spread to 0.35, but its mean slope is only 0.36",
    r"Then raise $\lambda$ to 0.1",
)
def test_two_points(says):
    explorer = explore.two_points()
    text = explorer.frame(explorer.controls[0].labels.index("0.1"), 4).text
    _, wild, mean, calm = map(value, figures(text))
    says(wild, calm, mean)
    x, y = np.array([1.25, 1.75]) + 0.2 * np.random.default_rng(3).normal(size=(2, 20, 2))
    slopes = np.diff(y) / np.diff(x)
    assert slopes.std() == pytest.approx(wild, abs=0.005)
    assert np.abs(slopes - 1).argmax() == np.abs(np.diff(x)).argmin()


@claim(
    "The arrow $v_1$ raises both coefficients",
    "The arrow $v_2$ raises one coefficient and lowers the other",
    "Near copies among the columns make weak directions",
)
def test_the_weak_direction_trades_one_copy_for_another():
    left, _ = plots.svd([[1.4, 1.2], [0.4, 0.8]]).figure.axes
    strong, weak = (arrow.get_xy()[0] for arrow in left.patches)
    assert strong.min() > 0 > weak.prod()
    X = np.random.default_rng(0).normal(size=(30, 3))
    X[:, 1] = X[:, 0] + 1e-3 * X[:, 1]
    _, d, Vt = np.linalg.svd(X)
    assert d[-1] < 0.01 and abs(Vt[-1] @ [1, -1, 0]) == pytest.approx(2**0.5, rel=1e-4)


@claim(
    "So ridge takes the least-squares distance, and multiplies it by a number between 0 and 1",
    "The coefficients move by the nudge divided by the singular value",
)
@pytest.mark.parametrize("shape", [(30, 4), (4, 4), (4, 9)])
def test_the_recipe_is_ridge(lesson, shape):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    u, d, Vt = np.linalg.svd(X, full_matrices=False)
    w, plain = np.linalg.solve(X.T @ X + 3 * np.eye(shape[1]), X.T @ y), np.linalg.lstsq(X, y)[0]
    assert lesson["ridge_by_svd"](X, y, 3) == pytest.approx(w)
    assert Vt @ w == pytest.approx(d**2 / (d**2 + 3) * (Vt @ plain))
    assert np.linalg.norm(np.linalg.lstsq(X, u)[0], axis=0) == pytest.approx(1 / d)


@claim(
    "keeps the three strongest directions nearly whole, and switches off the rest",
    "The amounts are all of an ordinary size",
    r"They part at the fourth, the first whose $d_j^2$ is below $\lambda$",
    "The Hilbert factors, at λ = 0.0001",
    "along each direction, at λ = 0.0001",
)
def test_the_gentle_ridge_keeps_three_directions():
    factors = D**2 / (D**2 + 1e-4)
    assert D[2] ** 2 > 1e-4 > D[3] ** 2
    assert factors[:3].min() > 0.9 and factors[3:].max() < 0.1
    assert 0.1 < np.abs(U.T @ STEP).min() < np.abs(U.T @ STEP).max() < 2


@claim(
    "starts at 274. When it first drops below 10, the largest residual is still only 0.08",
    "one after another, the weakest first: five are kept, then four, three and two",
    "the weak directions supplied nearly all of the coefficients' size, and very little of the fit",
)
def test_the_trace(says):
    explorer = explore.hilbert_trace()
    lams = explorer.controls[0].positions
    W = rl.ridge_path(H, ONES, lams, intercept=False).coefs
    stop = int(np.argmax(np.abs(W).max(axis=1) < 10))
    texts = [explorer.frame(i).text for i in [0, 70, stop, 199]]
    assert [re.search(r"kept: (\d)", text)[1] for text in texts] == list("5432")
    assert "coefficient: 274." in texts[0]
    says(value(figures(texts[2])[-1]))


@claim(
    "The training MSE only rises",
    "to less than a ten-thousandth of where it began",
    "They match, to within the luck of the samples",
)
def test_the_experiment_follows_the_formula(lesson):
    in_w, training = np.transpose([lesson["average_errors"](ONES, lam) for lam in LAMS])
    assert np.all(np.diff(training) > 0)
    assert in_w == pytest.approx(error(ONES, LAMS), rel=0.25)
    assert in_w.min() < 1e-4 * in_w[0] and error(ONES, LAMS).min() < 1e-4 * error(ONES, LAMS)[0]


@claim(
    "In a weak direction the variance is enormous, so switching it off is a bargain",
    "switching it off just throws away the truth. That is the way back up",
)
def test_the_two_sides_of_the_u():
    bias2, variance = error_parts(ONES, [1e-8, 10])
    assert variance[0, 3:].sum() > 0.99 * error(ONES, [1e-8])[0]
    assert bias2[1, :2].sum() > 0.9 * error(ONES, [10])[0]


@claim(
    r"for the zigzag, no $\lambda$ does much better than guessing zeros",
    "The zigzag lies mostly along the weak ones",
    "leaves hardly a mark on the targets",
    'Along a weak direction it answers "about zero", whatever the truth may be',
)
def test_ridge_recovers_a_truth_only_along_the_strong_directions():
    lams = np.logspace(-12, 4, 400)
    assert error(ONES, lams).min() < 0.1 and 8 < error(ZIGZAG, lams).min() < 10
    weak_part = VT[3:].T @ VT[3:] @ ZIGZAG
    assert weak_part @ weak_part > 9 and np.abs(H @ weak_part).max() < 0.002
    assert np.abs(rl.ridge(H, H @ weak_part, 1e-3, intercept=False).coef).max() < 0.01


@claim(
    "solving can lose about one digit for each power of ten",
    "That loses twice as many digits",
)
def test_the_normal_equations_square_the_condition_number():
    rng, lost = np.random.default_rng(0), []
    for _ in range(20):
        u, v = (np.linalg.qr(rng.normal(size=(6, 6)))[0] for _ in range(2))
        X, w = u * np.logspace(0, -6, 6) @ v, rng.normal(size=6)
        found = [np.linalg.solve(X, X @ w), np.linalg.solve(X.T @ X, X.T @ (X @ w))]
        lost.append(16 + np.log10(np.linalg.norm(found - w, axis=1)))
    assert np.median(lost, axis=0) == pytest.approx([6, 12], abs=1.2)


@claim(
    r"they have much the same $\kappa$",
    "singular values grow like the square root of the number of rows, so abalone's weakest "
    "direction is far stronger",
)
def test_more_rows_strengthen_every_direction_alike():
    abalone, cement = (standardised(rl.datasets.load(name).X) for name in ["abalone", "cement"])
    assert np.linalg.cond(abalone) == pytest.approx(np.linalg.cond(cement), rel=0.2)
    many, few, fourfold = (
        np.linalg.svd(Z, compute_uv=False) for Z in [abalone, cement, np.tile(cement, (4, 1))]
    )
    assert many[-1] > 20 * few[-1] and fourfold == pytest.approx(2 * few)


@claim("it is about three", "the sum of the rows' leverages, less 1 if there is an intercept")
def test_degrees_of_freedom():
    assert round(rl.effective_df(H, 1e-4, intercept=False)) == 3
    leverages = [rl.ridge(H, row, 0.01).predict(H) @ row for row in np.eye(10)]
    assert rl.effective_df(H, 0.01) == pytest.approx(sum(leverages) - 1)


@claim(r"whenever there is noise, some $\lambda$ above zero beats least squares on average")
@pytest.mark.parametrize("sigma", [1e-12, 0.01, 10])
def test_some_penalty_helps_any_truth(sigma):
    for w in [ONES, ZIGZAG, *np.random.default_rng(0).normal(0, 50, (5, 10))]:
        penalised, plain = error(w, [sigma**2 / (w @ w), 0], sigma)
        assert penalised < plain


@claim(
    "In versions 1.6 to 1.8, the cut-off is near the limit of the computer's digits. From version "
    "1.9 it is `tol` times the largest singular value, and `tol` is a millionth",
    "So we can see both answers, whichever version you have",
    "no message tells you so",
)
@pytest.mark.filterwarnings("error")
def test_the_cut_off_of_the_installed_scikit_learn():
    model = LinearRegression().fit(H, STEP)
    cut = 1e-6 if CUTS_HIGH else 1e-14
    w, _, kept, _ = np.linalg.lstsq(H - H.mean(axis=0), STEP - STEP.mean(), rcond=cut)
    assert model.rank_ == kept == (5 if CUTS_HIGH else 9)
    assert model.coef_ == pytest.approx(w, rel=0.01)


@claim("this table comes out right in all these versions. `rl.ols` scales the columns by itself")
def test_scaling_saves_a_column_in_small_units():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(5e7, 1e7, 50), rng.uniform(0, 0.1, 50)])
    y = X @ [1e-7, 20]
    model = make_pipeline(StandardScaler(), LinearRegression()).fit(X, y)
    assert [model[1].coef_[1] / X[:, 1].std(), rl.ols(X, y).coef[1]] == pytest.approx([20, 20])
    assert round(LinearRegression().fit(X, y).coef_[1]) == (0 if CUTS_HIGH else 20)


@claim("√λ is 0.001", r"Standardised, with $\lambda = 0.1$, how many")
def test_the_settings_of_two_exercises_are_those_of_their_answers(says):
    says(np.sqrt(1e-6))
    assert rl.exercise("read-directions").answer() == np.sum(D > 0.001)
    X = rl.datasets.load("meatspec").X[:40]
    assert rl.exercise("meat-directions").answer() == round(rl.effective_df(standardised(X), 0.1))


@claim("That is about 0.15 in C, and above 2 in all the others")
def test_the_weakest_directions_of_the_four_tables(says):
    tables = judge_cell("ill_conditioning", plots=plots)["tables"]
    weakest = {name: np.linalg.norm(standardised(X), -2) for name, X in tables.items()}
    says(weakest.pop("C"))
    assert min(weakest.values()) > 2


def test_the_picture_sends_each_direction_to_an_axis_of_the_ellipse():
    X = np.array([[1.4, 1.2], [0.4, 0.8]])
    left, right = plots.svd(X).figure.axes
    v, du = (np.array([arrow.get_xy()[0] for arrow in ax.patches]) for ax in (left, right))
    assert v @ v.T == pytest.approx(np.eye(2))
    assert du == pytest.approx(v @ X.T)
    radii = np.linalg.norm(right.lines[0].get_xydata(), axis=1)
    assert np.linalg.norm(du, axis=1) == pytest.approx([radii.max(), radii.min()], rel=0.01)


@claim("Here $u_1$ raises both, while $u_2$ raises the first and lowers the second")
def test_the_path_along_the_patterns_reaches_the_targets():
    X, y = np.array([[1.4, 1.2], [0.4, 0.8]]), np.array([3.0, 0.0])
    (ax,) = plots.target_in_patterns(X, y).figure.axes
    first, second = (np.diff(line.get_xydata(), axis=0)[0] for line in ax.lines[:2])
    assert first + second == pytest.approx(y) and first @ second == pytest.approx(0)
    assert X @ X.T @ first == pytest.approx(np.linalg.norm(X, 2) ** 2 * first)
    assert first.min() > 0 and second[0] > 0 > second[1]


@claim(r"about $(0.9, 0.4)$, so its amount in the targets is $0.9 \cdot 3 + 0.4 \cdot 0 = 2.7$")
def test_the_amount_of_the_first_pattern(says):
    u = np.abs(np.linalg.svd([[1.4, 1.2], [0.4, 0.8]])[0][:, 0])
    says(*u, *u, u @ [3, 0])


@claim("No coefficients can make that part, so it stays in the residuals")
def test_a_tall_table_leaves_what_lies_along_no_pattern(lesson):
    X, y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([2.0, 6, 4])
    residuals = y - X @ lesson["ridge_by_svd"](X, y, 0)
    assert residuals == pytest.approx([-1, 2, -1])
    assert np.linalg.svd(X, full_matrices=False)[0].T @ residuals == pytest.approx([0, 0])


@claim("ten ones, which its smooth columns match more easily than a step")
def test_ones_are_an_easier_target_than_the_step():
    for lam in [1e-10, 1e-6, 1e-2]:
        ones, step = (y - rl.ridge(H, y, lam, intercept=False).predict(H) for y in [ONES, STEP])
        assert ones @ ones < step @ step / 2


def test_the_picture_refuses_a_matrix_that_it_cannot_draw():
    with pytest.raises(ValueError, match="X is 10 × 10"):
        plots.svd(H)


# Second answers to the exercises.


def shrinkage_factors(d, lam):
    return [1 / (1 + lam / value / value) for value in d]


def degrees_of_freedom(d, lam):
    return len(d) - sum(lam / (value * value + lam) for value in d)


def condition_number(X):
    return np.linalg.norm(X, 2) * np.linalg.norm(np.linalg.pinv(X), 2)


def read_directions():
    d = np.linalg.svd(hilbert(10), compute_uv=False)
    return np.sum(d**2 / (d**2 + 1e-6) > 0.5)


def meat_directions():
    X = rl.datasets.load("meatspec").X[:40]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return round(np.trace(Z @ np.linalg.solve(Z.T @ Z + 0.1 * np.eye(100), Z.T)))


def truncated_svd(X, y, tol):
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0))
    return sum(U[:, j] @ (y - y.mean()) / d[j] * Vt[j] for j in np.flatnonzero(d / d[0] > tol))


def best_penalty(d, a, sigma):
    """The root of the quotient rule's top, with the algebra left to NumPy."""
    top, bottom = Polynomial([(sigma * d) ** 2, 0, a**2]), Polynomial([d**2, 1])
    (lam,) = (top.deriv() * bottom - 2 * top).cutdeg(1).roots()
    return lam, top(lam) / bottom(lam) ** 2


def shakiest_table():
    """Fit fresh noise to each table, and measure how far the coefficients move."""
    cell, rng = judge_cell("ill_conditioning", plots=plots), np.random.default_rng(1)
    moves = {
        name: np.linalg.norm(np.linalg.lstsq(standardised(X), rng.normal(size=(len(X), 20)))[0])
        for name, X in cell["tables"].items()
    }
    *_, second, worst = sorted(moves, key=moves.get)
    assert moves[worst] > 5 * moves[second]
    return worst


SECOND = {
    "shrinkage-factors": shrinkage_factors,
    "degrees-of-freedom": degrees_of_freedom,
    "condition-number": condition_number,
    "read-directions": read_directions,
    "meat-directions": meat_directions,
    "truncated-svd": truncated_svd,
    "best-penalty": best_penalty,
    "shakiest-table": shakiest_table,
}
