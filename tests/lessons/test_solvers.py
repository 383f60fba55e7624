"""What lesson 09 says of the solvers, and of other libraries."""

import re
import warnings
from functools import cache

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import cg
from sklearn.linear_model import Lasso, Ridge
from statsmodels.regression.linear_model import OLS

import regresslib as rl
from regresslib import explore

from .claims import claim, figures, value
from .course import cells, run

DIABETES, HILBERT = rl.datasets.load("diabetes"), rl.datasets.load("hilbert")
Z = (DIABETES.X - DIABETES.X.mean(axis=0)) / DIABETES.X.std(axis=0)
Y = DIABETES.y - DIABETES.y.mean()
BEST = rl.ridge(Z, Y, 10).coef


@pytest.fixture(scope="module")
def lesson():
    """The lesson's own functions."""
    scope = {"np": np}
    for cell in cells("solvers"):
        if cell.startswith(("def gradient_descent", "def conjugate", "from scipy import sparse")):
            run(cell, scope)
    return scope


def table_with(kappa, seed):
    """A table of that condition number, and coefficients for it."""
    rng = np.random.default_rng(seed)
    U, V = (np.linalg.qr(rng.normal(size=shape))[0] for shape in [(100, 10), (10, 10)])
    return U * np.geomspace(1, 1 / kappa, 10) @ V.T, rng.normal(size=10)


@cache
def attempt(solver, kappa, seed):
    """The relative error on a problem of known answer, and the warning that came with it."""
    X, w = table_with(kappa, seed)
    with warnings.catch_warnings(action="ignore"):
        fit = rl.ridge(X, X @ w, 0, intercept=False, solver=solver, max_iter=200)
    return np.linalg.norm(fit.coef - w) / np.linalg.norm(w), fit.warning


@claim(
    "our fit holds it down, and bends the coefficients to make up the height",
    'only "a little off" before because the intercept happened to be small',
    "scikit-learn's coefficients stay where they were",
)
def test_the_gap_is_in_proportion_to_the_intercept():
    X, A = HILBERT.X, np.column_stack([np.ones(10), HILBERT.X])
    usual, shares = Ridge(0.01).fit(X, HILBERT.y), []
    for shift in [0, 273, -50]:
        y = HILBERT.y + shift
        mine, model = np.linalg.solve(A.T @ A + 0.01 * np.eye(11), A.T @ y), Ridge(0.01).fit(X, y)
        assert model.coef_ == pytest.approx(usual.coef_)
        assert 0 < mine[0] / model.intercept_ < 1
        shares.append(X.mean(axis=0) @ (mine[1:] - model.coef_) / model.intercept_)
    assert shares[0] > 0 and shares == pytest.approx([shares[0]] * 3)


@claim(
    "Crossing the valley raises both coefficients together. That is the strong direction",
    "trades one coefficient for the other. That is the weak direction",
)
def test_which_way_the_valley_runs():
    strong, weak = np.linalg.svd(Z[:, 4:6], full_matrices=False)[2]
    assert strong.prod() > 0 > weak.prod()


@claim("has ten billion entries, and would fill 80 gigabytes")
def test_the_size_of_a_wide_tables_matrix():
    matrix = np.broadcast_to(0.0, (100_000, 100_000))
    assert (matrix.size, matrix.nbytes) == (1e10, 80e9)


@claim(
    "A step size of 0.0022 zigzags, but ends nearest, 0.36 away. At 0.0024 each zigzag is wider "
    "than the last, and the walk ends farther off than it began",
    "a step covers only about an eighth of the way along it",
)
def test_thirty_steps(says):
    explorer = explore.thirty_steps_downhill()
    sizes = explorer.controls[0].positions
    start, end = np.transpose(
        [list(map(value, figures(explorer.frame(i).text))) for i in range(12)]
    )
    best = end.argmin()
    says(sizes[best], end[best], sizes[best + 1])
    steepest = np.linalg.norm(Z[:, 4:6], 2) ** 2 + 10
    assert 1 < sizes[best] * steepest < 2 < sizes[best + 1] * steepest
    assert end[best + 1] > start[0]
    assert round(1 / (sizes[best] * (np.linalg.norm(Z[:, 4:6], -2) ** 2 + 10))) == 8


@claim(
    r"\text{downhill} = (d^2 + \lambda)\, (c_{\text{best}} - c)",
    "a step size just under their speed limit",
    "the largest coefficient is about 25",
    "Any more, and each step ends farther off than it began",
)
def test_the_strongest_direction_sets_the_speed_limit(lesson):
    _, d, Vt = np.linalg.svd(Z, full_matrices=False)
    w = np.random.default_rng(0).normal(size=10)
    assert Vt @ (Z.T @ (Y - Z @ w) - 10 * w) == pytest.approx((d**2 + 10) * (Vt @ (BEST - w)))
    walk, limit = lesson["gradient_descent"], 2 / (d[0] ** 2 + 10)
    assert 0.85 * limit < 0.001 < limit and np.abs(BEST).max() == pytest.approx(25, abs=1)
    assert walk(Z, Y, 10, 0.99 * limit, 1e-10)[0] == pytest.approx(BEST)
    with pytest.raises(RuntimeError, match="Not converged"):
        walk(Z, Y, 10, 1.01 * limit, 1e-10)


@claim(
    "The more ill-conditioned the table, the longer the walk",
    r"grow in proportion to the condition number of $X^\top X$",
    "If $m_{\\max}$ is a million times $m_{\\min}$, one more digit takes over a million steps",
)
def test_the_walk_grows_with_the_square_of_kappa(lesson):
    steps = []
    for kappa in [4, 8, 16]:
        X, w = table_with(kappa, 1)
        steps.append(lesson["gradient_descent"](X, X @ w, 0, 1, 1e-12)[1])
    assert np.divide(steps[1:], steps[:-1]) == pytest.approx([4, 4], rel=0.1)
    assert rl.exercise("best-step").answer(1000, 1, 0)[1] ** 1e6 > 0.1


@claim(
    "A tighter tolerance costs more steps, and buys more digits",
    "the floor of a thin valley is nearly level even far from its lowest point",
    "met its loosest tolerance while it was still off by 7",
)
def test_what_is_left_lies_along_the_floor(lesson):
    walks = [lesson["gradient_descent"](Z, Y, 10, 0.001, tol) for tol in [1e-2, 1e-4, 1e-8]]
    gaps = np.array([np.linalg.norm(w - BEST) for w, _ in walks])
    assert np.all(np.diff(gaps) < 0) and np.all(np.diff([steps for _, steps in walks]) > 0)
    assert round(np.abs(walks[0][0] - BEST).max()) == 7
    floor = np.linalg.svd(Z, full_matrices=False)[2][-2:]
    assert np.linalg.norm(floor @ (walks[0][0] - BEST)) > 0.95 * gaps[0] > 5


@claim(
    "A solver that has converged does not change the answer",
    "Our own `rl.ridge` takes the same six",
    "`sag` stops a little short",
)
def test_six_solvers_agree():
    for solver in ["cholesky", "svd", "sparse_cg", "lsqr", "sag", "auto"]:
        model = Ridge(10, solver=solver, tol=1e-10, random_state=1).fit(Z, Y)
        assert model.coef_ == pytest.approx(BEST, abs=1e-6)
        assert rl.ridge(Z[:, :4], Y, 10, solver=solver).coef == pytest.approx(
            Ridge(10).fit(Z[:, :4], Y).coef_
        )
    loose = Ridge(10, solver="sag", random_state=1).fit(Z, Y)
    assert loose.tol == 1e-4 and 1e-4 < np.abs(loose.coef_ - BEST).max() < 0.1


@claim(
    "The features with large numbers are found first",
    "`sag` has found none of the ten small ones after 60 iterations. `lsqr` and `sparse_cg` "
    "do get there by then, but with scaled features they need only about 15",
    "Mixed units slow every iterative solver, and `sag` most of all",
    "rounding spoils this promise, and it needs more than $p$ steps",
    "Can we have the speed, and keep the answer in raw units?",
)
def test_mixed_units():
    explorer = explore.solver_steps()

    def found(iteration, solver):
        text = explorer.frame(iteration, solver).text
        return [int(count) for count in re.findall(r"(\d+)/10", text)]

    for solver in [0, 1]:
        assert "scaled < 1e-10" in explorer.frame(16, solver).text
        assert "scaled < 1e-10" not in explorer.frame(12, solver).text
        larger, smaller = found(20, solver)
        assert larger > smaller and found(60, solver) == [10, 10]
    larger, smaller = found(60, 2)
    assert larger > smaller == 0
    assert float(re.search(r"scaled (\S+);", explorer.frame(60, 2).text)[1]) < 1e-4


@claim(
    "refuses an answer that it cannot vouch for",
    "If you set it yourself, you get the doubtful answer, with a warning in place of the error",
    "meeting the tolerance does not prove that the coefficients are right",
    "read the message afterwards, as `fit.warning`",
    "The solver stopped on the nearly level floor of the valley, far from the bottom",
)
def test_a_doubtful_answer_is_refused_unless_max_iter_is_set():
    problem = HILBERT.X, HILBERT.y, 0
    with pytest.raises(ValueError, match="may be inaccurate"):
        rl.ridge(*problem, solver="sparse_cg")
    with pytest.warns(RuntimeWarning, match="may be inaccurate"):
        fit = rl.ridge(*problem, solver="sparse_cg", max_iter=10_000)
    assert fit.warning and fit.iterations < 10_000
    best = rl.ridge(*problem).coef
    assert np.linalg.norm(fit.coef - best) > 0.5 * np.linalg.norm(best)


@claim("The check is cautious, so it refuses some good answers too")
def test_a_good_answer_may_be_refused():
    X, w = table_with(1e7, 1)
    with pytest.raises(ValueError, match="may be inaccurate"):
        rl.ridge(X, X @ w, 0, intercept=False, solver="lsqr")
    assert attempt("lsqr", 1e7, 1)[0] < 1e-6


@claim("only if it can vouch for about six digits")
@pytest.mark.parametrize("solver", ["cholesky", "sparse_cg", "lsqr", "sag"])
def test_an_answer_with_under_six_digits_is_never_vouched_for(solver):
    results = [attempt(solver, kappa, 1) for kappa in [1, 1e2, 1e4, 1e7]]
    assert not results[0][1]
    assert all(warning or error < 1e-6 for error, warning in results)


@claim(
    "`svd` and `lsqr` lose up to about one digit for each power of ten",
    "`cholesky` loses nearly two",
    "ends up far behind `lsqr`",
    "on an ill-conditioned table it magnifies rounding errors",
    "keeps the most digits",
    "arranges the arithmetic so that it loses fewer digits",
    "`sag` fails in another way: it runs out of iterations",
)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_solvers_that_avoid_the_normal_equations_keep_more_digits(seed):
    error = {s: attempt(s, 1e7, seed)[0] for s in ["svd", "lsqr", "cholesky", "sparse_cg"]}
    assert error["svd"] < 1e-8 and error["lsqr"] < 1e-6
    assert min(error["cholesky"], error["sparse_cg"]) > 1e-6
    assert "did not converge" in attempt("sag", 1e2, 1)[1]


@claim("the penalty is 884 times too strong", "Converted, it gives our model")
def test_the_conversion_to_scikit_learn():
    for lam in [100, 4000]:
        model = Lasso(lam / 884, tol=1e-12, max_iter=10_000).fit(Z, Y)
        assert model.coef_ == pytest.approx(rl.lasso(Z, Y, lam).coef, abs=1e-5)


@claim(
    "it arrives in at most $p$ steps",
    "At the tenth step, conjugate gradients lands on the answer",
    '`"lsqr"` would take the very same steps if there were no rounding',
)
def test_conjugate_gradients_arrives_in_p_steps(lesson):
    nine, ten = (lesson["conjugate_gradients"](Z, Y, 10, steps) for steps in [9, 10])
    assert np.abs(ten - BEST).max() < 1e-5 < np.abs(nine - BEST).max()
    lsqr = rl.ridge_steps(Z, Y, 10, "lsqr", 4).coefs[-1]
    assert lsqr == pytest.approx(lesson["conjugate_gradients"](Z, Y, 10, 4))


@claim(
    '`"auto"` means `svd` in `rl.ridge`, where scikit-learn takes the quicker `cholesky`',
    '`"auto"` picks `lsqr` in `rl.ridge`, and `sparse_cg` in scikit-learn',
)
def test_what_auto_picks():
    for X, ours, theirs in [(Z, "svd", "cholesky"), (sparse.csr_array(Z), "lsqr", "sparse_cg")]:
        assert Ridge().fit(X, Y).solver_ == theirs
        assert np.array_equal(rl.ridge(X, Y, 10).coef, rl.ridge(X, Y, 10, solver=ours).coef)


@claim("More columns bring hardly any more stored entries", "that would fill in all its zeros")
def test_word_counts_stay_sparse_until_they_are_centred(lesson):
    narrow, wide = lesson["word_counts"](100), lesson["word_counts"](2000)
    assert wide.nnz == pytest.approx(narrow.nnz, rel=0.05)
    assert np.all(narrow.toarray() - narrow.mean(axis=0))


@claim(
    "`alpha` = λ / n, `L1_wt=0` | `alpha` = λ / 2n, `L1_wt=1`",
    "statsmodels penalises a column of ones like any other",
)
@pytest.mark.parametrize(("method", "share", "mix"), [(rl.ridge, 1, 0), (rl.lasso, 0.5, 1)])
def test_the_conversion_to_statsmodels(method, share, mix):
    A = np.column_stack([np.ones(len(Y)), Z])
    peer = OLS(Y + 100, A).fit_regularized(alpha=share * 4000 / len(Y), L1_wt=mix)
    assert peer.params[1:] == pytest.approx(method(Z, Y, 4000).coef, abs=1e-3)
    assert peer.params[0] < 99


@claim("Once a coefficient reaches zero, it is frozen there, even if it ought to come back")
def test_more_iterations_alone_do_not_mend_statsmodels_lasso():
    ours = rl.lasso(Z, Y, 100).coef
    peer = OLS(Y, Z).fit_regularized(alpha=100 / 884, L1_wt=1, maxiter=3000).params
    assert np.abs(ours[peer == 0]).max() > 10


@claim(
    "falls from 98 to 4.1, and that of XᵀX by the square of the ratio. The cause is plain from "
    "`X.std(axis=0)`: `pgg45` has 28, and `svi` has 0.4",
    "answer to within 5%",
)
def test_the_raw_units_of_prostate(says):
    data = rl.datasets.load("prostate")
    spread = dict(zip(data.features, data.X.std(axis=0), strict=True))
    says(rl.condition_number(data.X, standardize=True), spread["svi"])
    assert (round(rl.condition_number(data.X)), round(spread["pgg45"])) == (98, 28)
    assert rl.exercise("cost-of-raw-units").tolerance == 0.05


@pytest.mark.parametrize(("lam", "power"), [(1e-4, 0), (1e-2, -1), (1, -3), (100, -4)])
def test_the_judged_output_does_not_hang_on_rounding(lam, power):
    """Shuffling the rows changes the order of every sum, as another BLAS would."""
    meat = rl.datasets.load("meatspec")
    w = Ridge(lam, solver="svd").fit(meat.X, meat.y).coef_
    for seed in range(8):
        rows = np.random.default_rng(seed).permutation(len(meat.y))
        walked = Ridge(lam, solver="lsqr", max_iter=1000).fit(meat.X[rows], meat.y[rows])
        gap = np.linalg.norm(walked.coef_ - w) / np.linalg.norm(w)
        assert np.log10(gap) == pytest.approx(power, abs=0.3) and walked.n_iter_[0] < 25


# Second answers to the exercises.


def convert_lambda(lam, n):
    return 0.5 * lam / n


def free_intercept(X, y, lam):
    p = X.shape[1]
    A = np.block([[X, np.ones((len(X), 1))], [np.sqrt(lam) * np.eye(p), np.zeros((p, 1))]])
    *coef, intercept = np.linalg.lstsq(A, np.r_[y, np.zeros(p)])[0]
    return coef, intercept


def ridge_as_least_squares(X, y, lam):
    extra = np.diag(np.full(X.shape[1], -(lam**0.5)))
    return np.linalg.lstsq(np.r_[extra, X], np.r_[0 * extra[0], y])[0]


def cost_of_raw_units():
    X = rl.datasets.load("prostate").X
    return np.linalg.cond(np.cov(X.T)) / np.linalg.cond(np.corrcoef(X.T))


def precondition(X, y, lam, steps):
    matrix, scaling = X.T @ X + lam * np.eye(X.shape[1]), np.diag(1 / np.sum(X**2, axis=0))
    return cg(matrix, X.T @ y, rtol=0, maxiter=steps, M=scaling)[0]


def best_step(d_max, d_min, lam):
    """Where the two extreme factors, 1 − tm, are r and −r."""
    return np.linalg.solve([[d_min**2 + lam, 1], [d_max**2 + lam, -1]], [1, 1])


def close_the_gap():
    """Try each of the four changes."""
    meat = rl.datasets.load("meatspec")

    def gap(X=meat.X, y=meat.y, direct="svd", max_iter=1000, tol=1e-4):
        w = Ridge(1e-4, solver=direct).fit(X, y).coef_
        walked = Ridge(1e-4, solver="lsqr", max_iter=max_iter, tol=tol).fit(X, y).coef_
        return np.linalg.norm(walked - w) / np.linalg.norm(w)

    gaps = {
        "A": gap(max_iter=100_000),
        "B": gap(meat.X - meat.X.mean(axis=0), meat.y - meat.y.mean()),
        "C": gap(direct="cholesky"),
        "D": gap(tol=1e-12),
    }
    (right,) = (name for name, value in gaps.items() if value < 0.5)
    assert gaps[right] < 1e-5
    return right


SECOND = {
    "convert-lambda": convert_lambda,
    "free-intercept": free_intercept,
    "ridge-as-least-squares": ridge_as_least_squares,
    "cost-of-raw-units": cost_of_raw_units,
    "precondition": precondition,
    "best-step": best_step,
    "close-the-gap": close_the_gap,
}
