"""Lessons 03 to 05: two of a flat's features are near copies, and the lasso keeps one."""

from typing import Any

import pandas as pd
from numpy.random import Generator

import regresslib as rl

from ..questions import SAMPLE_SD, Assignment, Function, Question, Scope


def table(rng: Generator) -> pd.DataFrame:
    area = rng.uniform(30, 120, 60)
    flats = pd.DataFrame(
        {
            "area": area,
            "heated": 0.85 * area + rng.uniform(-4, 4, 60),
            "minutes": rng.uniform(5, 50, 60),
            "age": rng.uniform(0, 90, 60),
            "floor": rng.integers(0, 9, 60),
            "balcony": rng.uniform(0, 12, 60),
        }
    )
    prices = [rng.uniform(7, 10), 0, -rng.uniform(7, 10), -rng.uniform(1.2, 2), 0, 10]
    flats["rent"] = 700 + flats @ prices + rng.normal(0, 60, 60)
    return flats.round().astype(int)


def facts(scope: Scope) -> dict[str, Any] | None:
    X, y = scope["features"], scope["rent"]
    Z = (X - X.mean()) / X.std(ddof=0)
    lasso, ridge = rl.lasso(Z, y, 2000).coef, rl.ridge(Z, y, 20).coef
    without = rl.lasso(Z.drop(columns="area"), y, 2000).coef
    found = {
        "heated": X.heated.corr(y),
        "floor": X.floor.corr(y),
        "pair": X.heated.corr(X.area),
        "lasso": lasso,
        "ridge": ridge,
        "without": without,
        "raw": [without[0] / X.heated.std(ddof=0), *(ridge / X.std(ddof=0))],
    }
    true = (
        lasso[1] == lasso[4] == without[3] == 0
        and found["heated"] > 0.75
        and abs(found["floor"]) < 0.1
        and found["pair"] > 0.98
        and abs(without[0] / lasso[0] - 1) < 0.05
        and abs(ridge[1] / ridge[0] - 1) < 0.15
        and min(rl.infer(X, y).p[[1, 4]]) > 0.1  # nor does lesson 11's t-test find either
        and not rl.lasso((X - X.mean()) / X.std(), y, 2000).coef[[1, 4]].any()
    )
    return found if true else None


def _spared(rng: Generator) -> tuple:
    X = rng.normal(2, 1, (8, 3)) + rng.normal(size=(8, 1))
    return X, 5 + X @ rng.normal(0, 2, 3) + rng.normal(size=8), rng.uniform(2, 9), rng.integers(3)


def _offered(rng: Generator) -> tuple:
    x, r = rng.normal(5, 3, 7), rng.normal(0, 2, 7).round(2)
    r[-1] -= r.sum()
    return x, r, rng.uniform(2, 9)


ASSIGNMENT = Assignment(
    name="hw2",
    title="Homework 2: shrinkage",
    story="""
You need lessons 03 to 05. Here are the monthly rents of 60 made-up flats. The features are the
`area`, the `heated` area and the `balcony` in square metres, the `minutes` to the centre, the
building's `age`, and the `floor`. Whenever you fit these flats, standardise the features and leave
the intercept free. As in the lessons, we minimise RSS + $\\lambda$ · penalty.
""",
    table=table,
    setup="""
features, rent = table.drop(columns="rent"), table.rent
""",
    questions=[
        Question(
            title="A point on the trace",
            name="ridge_area",
            text="""
Fit ridge with $\\lambda = 20$. What is the *standardised* coefficient of `area`: the change in
predicted rent for one standard deviation of it?
""",
            solution="""
Z = (features - features.mean()) / features.std(ddof=0)
ridge_area = rl.ridge(Z, rent, 20).coef[0]
""",
            also=[SAMPLE_SD],
            mistakes={
                "That is for one square metre. `.coef` is in the data's own units, even with "
                "standardize=True.": ("(Z, rent, 20)", "(features, rent, 20, standardize=True)"),
                "You fitted in raw units and rescaled afterwards. Standardise first, or the "
                "penalty depends on the units.": (
                    "(Z, rent, 20).coef[0]",
                    "(features, rent, 20).coef[0] * features.area.std(ddof=0)",
                ),
                "That is least squares, with no penalty.": ("20", "0"),
                "You divided by the variance. Divide by the standard deviation.": (".std", ".var"),
            },
        ),
        Function(
            title="Spare one feature",
            name="ridge_sparing",
            text="""
Sometimes one feature is the point of the study, and only the others should be shrunk. Minimise

$$\\mathrm{RSS} + \\lambda \\sum_{j \\ne \\text{free}} w_j^2 ,$$

where `free` is the index of a column of `X`, counting from 0. The model has an unpenalised
intercept, but `X` has no column of ones. Do not standardise. Return the array $w$, with one
coefficient for each column, and without the intercept.
""",
            solution="""
def ridge_sparing(X, y, lam, free):
    A = X - X.mean(axis=0)
    charged = np.arange(X.shape[1]) != free
    return np.linalg.solve(A.T @ A + lam * np.diag(charged), A.T @ y)
""",
            mistakes={
                "That is plain ridge: the free column is penalised too.": ("!= free", ">= 0"),
                "You penalised only the column that should be free.": ("!=", "=="),
                "You spared the column before the free one. Did a column of ones shift them?": (
                    "!= free",
                    "!= free - 1",
                ),
                "Your model has no intercept. Centre X first.": (" - X.mean(axis=0)", ""),
                "You centred y but not X, which does not free the intercept.": (
                    "A = X - X.mean(axis=0)",
                    "A, y = X, y - y.mean()",
                ),
                "You penalised the intercept. Its entry on the diagonal must be zero too.": (
                    "return np.linalg.solve(A.T @ A + lam * np.diag(charged), A.T @ y)",
                    "A, charged = np.c_[np.ones(len(X)), X], np.r_[1, charged]; "
                    "return np.linalg.solve(A.T @ A + lam * np.diag(charged), A.T @ y)[1:]",
                ),
            },
            example="np.array([[1.0, 2], [2, 1], [3, 5], [4, 4]]), np.array([1.0, 3, 4, 7]), 2, 0",
            inputs=_spared,
        ),
        Question(
            title="From a budget to a penalty",
            name="budget_lam",
            text="""
A report says that it fitted the lasso to these flats "with $\\sum_j |w_j| \\le 200$", in
standardised coefficients. Which $\\lambda$ gives the same fit? You may find it by trial and
error.
""",
            solution="""
Z = (features - features.mean()) / features.std(ddof=0)
path = rl.lasso_path(Z, rent)
spent = np.abs(path.coefs).sum(axis=1)
budget_lam = np.interp(200, spent, path.lams)
""",
            also=[SAMPLE_SD],
            mistakes={
                "200 is the budget. Its price, λ, is another number, and runs the other way.": (
                    "np.interp(200, spent, path.lams)",
                    "200",
                ),
                "That is what the lasso spends at λ = 200. You need the λ that spends 200.": (
                    "spent, path.lams",
                    "path.lams[::-1], spent[::-1]",
                ),
                "That is the alpha of scikit-learn's Lasso, which is our λ / 2n.": (
                    "path.lams)",
                    "path.lams) / (2 * len(rent))",
                ),
                "That is the nearest knot of the path. The budget runs out between two knots.": (
                    "np.interp(200, spent, path.lams)",
                    "path.lams[np.argmin(abs(spent - 200))]",
                ),
                "That is half of λ. The threshold on a pull is λ / 2.": (
                    "path.lams)",
                    "path.lams) / 2",
                ),
            },
        ),
        Function(
            title="Would a new feature get in?",
            name="first_update",
            text="""
A lasso with $\\lambda$ = `lam` has left the residuals `r`. Someone offers one more feature,
the 1-D array `x`, in its raw units. Standardise it, and return the standardised coefficient that
one update of coordinate descent gives it, with all the others held still.
""",
            solution="""
def first_update(x, r, lam):
    column = (x - x.mean()) / x.std(ddof=0)
    c = column @ r
    return np.sign(c) * max(abs(c) - lam / 2, 0) / (column @ column)
""",
            also=[SAMPLE_SD],
            mistakes={
                "Your threshold is λ. The derivative of RSS has a 2 in it, which halves that.": (
                    "lam / 2",
                    "lam",
                ),
                "You keep the whole pull once it passes the threshold. The lasso shrinks it too.": (
                    "max(abs(c) - lam / 2, 0)",
                    "abs(c) * (abs(c) > lam / 2)",
                ),
                "There is no dead zone: a weak feature overshoots zero, and changes sign.": (
                    "max(abs(c) - lam / 2, 0)",
                    "(abs(c) - lam / 2)",
                ),
                "A feature can also enter with a negative coefficient.": (
                    "np.sign(c) * max(abs(c)",
                    "max(c",
                ),
                "A standardised column has squared length n, and not 1. Divide by it.": (
                    " / (column @ column)",
                    "",
                ),
                "You did not standardise the feature.": ("(x - x.mean()) / x.std(ddof=0)", "x"),
            },
            example="np.array([1.0, 2, 4, 9]), np.array([-3.0, 0, 1, 2]), 2",
            inputs=_offered,
        ),
        Question(
            title="Check a short list",
            name="refit_rmse",
            text="""
Run forward stagewise with $\\varepsilon = 5$ for 40 steps. Its short list is the features whose
coefficients are then not zero. How well can that list do without the shrinkage? Refit it by least
squares, and give the RMSE on these 60 flats: the square root of the mean squared residual.
""",
            solution="""
Z = (features - features.mean()) / features.std(ddof=0)
walk = rl.stagewise(Z, rent, eps=5, steps=40, standardize=False)
short = features.loc[:, walk.coefs[-1] != 0]
predicted = rl.ols(short, rent).predict(short)
refit_rmse = np.sqrt(np.mean((rent - predicted) ** 2))
""",
            also=[SAMPLE_SD],
            mistakes={
                "That is the error of stagewise itself, whose coefficients are still shrunk.": (
                    "rl.ols(short, rent).predict(short)",
                    "walk.predict(Z)[:, -1]",
                ),
                "You refitted all six features, and not the short list.": ("!= 0", "< np.inf"),
                "Your list leaves out the features with negative coefficients.": ("!= 0", "> 0"),
                "That is the MSE. Take its root.": ("np.sqrt", ""),
            },
        ),
    ],
    written="""
At $\\lambda = 2000$ the lasso gives zeros to both `heated` and `floor`. An estate agent concludes:
"So neither has anything to do with the rent."

Is the agent right about each? Look at correlations, and at the same lasso without `area`. Then say
how ridge, at $\\lambda = 20$, treats `area` and `heated`, and why the two penalties differ. End
with what a lasso's zero does mean.
""",
    rubric="""
1. Wrong about `heated`: its correlation with rent is {heated:.2f}. It is a near copy of `area`
   (correlation {pair:.3f}), and so adds little to that.
2. Without `area`, `heated` takes over: its standardised coefficient is {without[0]:.0f}, where
   `area` had {lasso[0]:.0f}. That is {raw[0]:.1f} for a square metre.
3. `floor` is different. Its correlation with rent is {floor:z.2f}, and it stays at zero without
   `area`. These flats show no relation, though that does not prove that there is none.
4. Ridge shares the work: {ridge[0]:.0f} for `area` and {ridge[1]:.0f} for `heated`, standardised,
   or {raw[1]:.1f} and {raw[2]:.1f} for a square metre. Gives a reason: an even split has the
   smaller sum of squares but the same sum of sizes; or the diamond has corners, and the disc has
   none; or the lasso subtracts, and ridge divides.
5. A zero means that a feature is not worth its penalty *given the others*, at this λ.
""",
    facts=facts,
)
