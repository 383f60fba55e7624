"""The claims of this lesson, and second answers to its exercises."""

import re
from functools import cache

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pytest import approx
from regresslib.lessons.building_a_model import explorers
from scipy import optimize, stats
from sklearn.model_selection import KFold
from sklearn.preprocessing import OneHotEncoder
from statsmodels.stats.anova import anova_lm

import regresslib as rl
from regresslib import explore

from .claims import claim

BIRDS = pd.read_csv(rl.datasets.example_file()).dropna()
BIRDS.columns = ["species", "island", "bill", "depth", "flipper", "mass", "sex"]
MASS, GENTOO = BIRDS.mass.to_numpy(), "species[T.Gentoo]"
B, E = "flipper + species + sex", "flipper + species * sex"


@cache
def fit(terms):
    return smf.ols(f"mass ~ {terms}", BIRDS).fit()


def rss(X, y):
    return np.sum((y - X @ np.linalg.lstsq(X, y)[0]) ** 2, axis=0)


def readouts(explorer):
    texts = [explorer.frame(i).text for i in range(len(explorer.controls[0].positions))]
    return np.array([re.findall(r"[-+]?\d+(?:\.\d+)?", text) for text in texts], dtype=float)


@claim(
    "The slope turns from −193 to +257 grams for each millimetre. With free lines "
    "all three run uphill, and the Gentoos' is the steepest",
    "Gentoos are heavy birds with shallow bills, so the single line "
    "was mostly comparing Gentoos with the rest",
)
def test_simpsons_paradox():
    one, parallel, free = readouts(explore.bill_depth_lines())
    assert set(one) == {-193} and set(parallel) == {257}
    own = [np.polyfit(each.depth, each.mass, 1)[0] for _, each in BIRDS.groupby("species")]
    assert_allclose(free, own, atol=0.5)
    assert free.min() > 0 and free.argmax() == 2
    means = BIRDS.groupby("species")[["mass", "depth"]].mean()
    assert means.mass.idxmax() == means.depth.idxmin() == "Gentoo"
    assert fit("depth + I(species == 'Gentoo')").params["depth"] == approx(257, abs=1)


@claim(
    "A Gentoo is about 2,246 grams heavier than an Adelie",
    "A Chinstrap is hardly different from an Adelie",
    "A fit to species alone predicts each species' mean",
    "three indicators would add up to 1 in every row",
    "keeps all the indicators, as scikit-learn's `OneHotEncoder()` does",
)
def test_indicators():
    params = fit("depth + species").params
    assert round(params[GENTOO]) == 2246 and abs(params["species[T.Chinstrap]"]) < 10
    assert_allclose(fit("species").fittedvalues, BIRDS.groupby("species").mass.transform("mean"))
    columns = OneHotEncoder().fit_transform(BIRDS[["species"]]).toarray()
    assert columns.shape[1] == 3 and set(columns.sum(axis=1)) == {1}


@claim(
    "the slope through them is 257: exactly our coefficient. This holds in every least-squares fit"
)
def test_a_coefficient_is_the_added_variable_slope():
    assert round(fit("depth + species").params["depth"]) == 257
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 4)) @ rng.normal(size=(4, 4)), rng.normal(size=20)
    slopes = [np.polyfit(*added_variable(X, y, j), 1)[0] for j in range(4)]
    assert_allclose(slopes, rl.ols(X, y).coef)


@claim(
    "the slope for Adelies alone, 218. The last row says that the Gentoos' slope is 149 more",
    "Their indicator now says −124",
    "$w_3$ is the gap at a depth of *zero*",
)
def test_reading_the_interaction():
    free = fit("depth * species")
    assert free.params[["depth", f"depth:{GENTOO}", GENTOO]].round().tolist() == [218, 149, -124]
    adelie, gentoo = free.predict(pd.DataFrame({"depth": 0, "species": ["Adelie", "Gentoo"]}))
    assert gentoo - adelie == approx(free.params[GENTOO])


@claim(
    "from the Adelies only one difference is significant, and from the Gentoos both are",
    "it is the same whichever species is the baseline",
    "gained about eight times what useless ones would",
    'Its small model is `"mass ~ 1"`',
)
def test_t_depends_on_the_baseline_and_f_does_not():
    for baseline, significant in [("Adelie", 1), ("Chinstrap", 1), ("Gentoo", 2)]:
        free = fit(f"depth * C(species, Treatment('{baseline}'))")
        assert sum(free.pvalues.iloc[-2:] < 0.05) == significant
        assert anova_lm(fit("depth + species"), free).F[1] == approx(7.906, abs=1e-3)
    assert anova_lm(fit("1"), free).F[1] == approx(free.fvalue)


@claim(
    "a useless column lowers RSS by $\\sigma^2$ on average",
    "If the new columns are useless, $F$ averages about 1",
    "Chance hardly ever reaches our $F$",
    "this heap has a known shape",
)
def test_what_useless_columns_gain():
    small, big = fit("depth + species"), fit("depth * species")
    worlds = small.predict()[:, None] + np.random.default_rng(1).normal(0, 360, (333, 4000))
    left = rss(big.model.exog, worlds)
    gain = (rss(small.model.exog, worlds) - left) / 2
    F = gain / (left / 327)
    assert gain.mean() == approx(360**2, rel=0.05) and F.mean() == approx(1, abs=0.05)
    assert np.mean(F > 7.9) < 0.002 and stats.kstest(F, stats.f(2, 327).cdf).pvalue > 0.01


@claim(
    "So a price of 1 would just take back the lucky gain",
    "makes the predictions for new rows worse by about as much",
    "on average the two changes cancel",
)
def test_why_a_column_costs_two():
    rng, big = np.random.default_rng(2), fit("depth * species").model.exog
    old, new = rng.normal(size=(2, 333, 6000))
    fitted = [X @ np.linalg.lstsq(X, old)[0] for X in [big[:, :-1], big]]
    (before, after), (new_before, new_after) = (
        [np.sum((y - each) ** 2, axis=0) for each in fitted] for y in [old, new]
    )
    assert np.mean(333 * np.log(before / after)) == approx(1, abs=0.1)
    assert np.mean(333 * np.log(new_after / new_before)) == approx(1, abs=0.1)
    assert np.mean(before / 328 - after / 327) == approx(0, abs=0.1 / 333)


@claim("a useless column removes about one of them", "the first charge falls by about 1")
def test_a_useless_column_among_a_hundred_rows():
    rng = np.random.default_rng(3)
    X, noise = rng.normal(size=(100, 4)), rng.normal(size=(100, 4000))
    before, after = rss(X[:, :3], noise), rss(X, noise)
    assert 95 < before.mean() < 100 and np.mean(before - after) == approx(1, abs=0.1)
    assert np.mean(100 * np.log(before / after)) == approx(1, abs=0.1)


@claim("Both have species and sex, so that the race is fair")
def test_sex_in_one_model_alone_would_decide_the_race():
    assert fit(B).aic < fit("depth + species + sex").aic < fit("flipper + species").aic


@claim(
    "a wide gap between the sexes makes a species' line steep",
    "Among birds of the same sex, chance could explain the differences in slope",
)
def test_the_slopes_once_sex_is_held_fixed():
    assert anova_lm(fit("depth + species * sex"), fit("(depth + sex) * species")).iloc[1, -1] > 0.2
    gentoos = BIRDS[BIRDS.species == "Gentoo"]
    narrowed = gentoos.mass - 400 * (gentoos.sex == "male")  # to the Chinstraps' gap
    before, after = (np.polyfit(gentoos.depth, mass, 1)[0] for mass in [gentoos.mass, narrowed])
    assert after < before - 100


@claim("libraries differ by a constant", "for our birds is nearly 6")
def test_the_formulas_of_the_scores():
    constant = 333 * (1 + np.log(2 * np.pi))
    for each in [fit("depth"), fit(E)]:
        found = explorers._scores(each.model.exog, MASS)[:, -1]
        misses, size = 333 * np.log(each.ssr / 333), len(each.params)
        assert_allclose(found[2:4], [misses + 2 * size, misses + np.log(333) * size])
        assert_allclose(
            found[:4], [each.rsquared, each.rsquared_adj, each.aic - constant, each.bic - constant]
        )
    assert 5.5 < np.log(333) < 6


@claim(
    "$R^2$ climbs, and is fooled. Adjusted $R^2$ stays level",
    "AIC, BIC and the cross-validated error all get worse, and BIC rises far faster than AIC",
)
def test_useless_columns():
    r2, adjusted, aic, bic, rmse = readouts(explore.useless_columns()).T
    assert np.ptp(adjusted) < 0.0011 and bic[-1] > 4 * aic[-1]
    assert all(np.all(np.diff(score) > 0) for score in [r2, aic, bic, rmse])


def scores(terms, seed):
    """Each of the lesson's five scores, signed so that lower is better."""
    each, errors = fit(terms), []
    X = each.model.exog
    for old, new in KFold(10, shuffle=True, random_state=seed).split(X):
        errors.append(np.mean((MASS[new] - X[new] @ np.linalg.lstsq(X[old], MASS[old])[0]) ** 2))
    return np.array(
        [-each.rsquared, -each.rsquared_adj, each.aic, each.bic, np.mean(errors) ** 0.5]
    )


@claim(
    "Model B beats A by every score, so flippers it is. Adding island, in C, raises "
    "$R^2$ and makes the other four scores worse",
    "AIC slightly prefers it to B, and BIC, with its higher price, does not. A difference in "
    "AIC of less than about 2 is a near tie",
    "it wins on every score",
    "Adding island to model B made its AIC worse",
)
def test_the_five_models():
    models = ["depth + species + sex", B, f"{B} + island", "flipper * species + sex", E]
    for seed in range(3):
        a, b, c, d, e = (scores(terms, seed) for terms in models)
        assert all(b < a) and c[0] < b[0] and all(c[1:] > b[1:])
        assert -2 < d[2] - b[2] < 0 < d[3] - b[3] and d[4] == approx(b[4], rel=0.01)
        assert all(e < np.min([a, b, c, d], axis=0))


@claim("The `mean_ci` columns are the 95% confidence interval for the mean")
def test_the_level_of_the_intervals(says):
    row = fit(E).get_prediction(BIRDS[:1]).summary_frame().iloc[0]
    reach = (row["mean_ci_upper"] - row["mean"]) / row["mean_se"]
    says(2 * stats.t.cdf(reach, fit(E).df_resid) - 1)


@claim(
    "Island seems to win by a mile, but only because it is "
    "charged for the misses of ten fewer birds"
)
def test_gaps_flatter_a_model():
    with_island, without = (smf.ols(f"mass ~ {t}", BIRDS[10:]).fit() for t in [f"{B} + island", B])
    assert without.aic < with_island.aic < fit(B).aic - 100


@claim(
    "With many rows this is close to 2. One useless column gets past that about one "
    "time in six, so AIC is more generous than a test at the 5% level"
)
def test_aic_as_a_test():
    assert aic_tie(1000, 5, 1) == approx(2, abs=0.02)
    assert stats.f.sf(aic_tie(1000, 5, 1), 1, 994) == approx(1 / 6, abs=0.015)


@claim("both species include birds with flippers of 210 mm", "the Gentoo is over 300 g heavier")
def test_the_featherweight_gentoo():
    assert {"Adelie", "Gentoo"} <= set(BIRDS.species[BIRDS.flipper == 210])
    params = fit("flipper * species").params
    assert 300 < params[GENTOO] + 210 * params[f"flipper:{GENTOO}"] < 400


@claim(
    "Infants have about three rings fewer than adults",
    "As a number, sex gains no more than chance could explain. As a category, it clearly matters",
)
def test_a_category_coded_as_a_number():
    data = rl.datasets.load("abalone")
    table = data.frame.assign(rings=data.y)
    assert round(data.y[table.sex != 0].mean() - data.y[table.sex == 0].mean()) == 3
    rest = "rings ~ " + " + ".join(data.features[1:])
    none, number, category = (smf.ols(rest + t, table).fit() for t in ["", "+ sex", "+ C(sex)"])
    assert number.compare_f_test(none)[1] > 0.1 and category.compare_f_test(none)[1] < 1e-10


@claim(
    "Males, for one, are heavier and have deeper bills",
    'three 95% intervals for "the effect of depth", and no two overlap',
)
def test_an_interval_does_not_allow_for_what_is_left_out():
    means = BIRDS.groupby(["sex", "species"])[["mass", "depth"]].mean()
    assert (means.loc["male"] > means.loc["female"]).all(axis=None)
    models = ["depth", "depth + species + sex", "depth + species"]
    assert np.all(np.diff(np.ravel([fit(terms).conf_int().loc["depth"] for terms in models])) > 0)


@claim("The gap is about twice as wide in Gentoos as in Chinstraps")
def test_the_gap_between_the_sexes():
    means = BIRDS.groupby(["sex", "species"]).mass.mean()
    gaps = means["male"] - means["female"]
    assert gaps.Gentoo / gaps.Chinstrap == approx(2, abs=0.1)


@claim(
    "The indicators gain most, for all three measurements. Free slopes gain "
    "only a few grams more, and the squares lose a little"
)
def test_each_step_of_penguin_lines():
    indicators, slopes, squares = -np.diff(readouts(explore.penguin_lines()), axis=0)
    assert all(indicators > 15) and all((slopes >= 2) & (slopes < 7)) and set(squares) == {-1}


@claim("its `alpha` is $\\lambda / n$", "A single `alpha` pulls the intercept down")
def test_ridge_from_a_formula():
    model = smf.ols("mass ~ standardize(flipper) + standardize(bill)", BIRDS)
    free = model.fit_regularized(alpha=np.array([0, 30, 30]) / 333, L1_wt=0).params
    assert_allclose(free, [MASS.mean(), *rl.ridge(model.exog[:, 1:], MASS, 30).coef])
    assert np.asarray(model.fit_regularized(alpha=30 / 333, L1_wt=0).params)[0] < MASS.mean() - 300


def aic_tie(n, p, q):
    """Search for the small model's RSS at which the two tie, when the big one's is 1."""
    small = optimize.brentq(lambda small: n * np.log(small) - 2 * q, 1, 100)
    return (small - 1) / q * (n - p - 1)


def free_line_columns(x, group, count):
    indicators = np.eye(count)[group.astype(int), 1:]
    return np.c_[x, indicators, indicators * x[:, None]]


def added_variable(X, y, j):
    Q = np.linalg.qr(np.c_[np.ones(len(y)), np.delete(X, j, axis=1)])[0]
    return X[:, j] - Q @ (X[:, j] @ Q), y - Q @ (y @ Q)


def featherweight_gentoo():
    gentoo, adelie = (
        np.polyfit(own.flipper, own.mass, 1)
        for own in [BIRDS[BIRDS.species == name] for name in ["Gentoo", "Adelie"]]
    )
    return {
        "slope": round(gentoo[0]),
        "gentoo": "heavier" if np.polyval(gentoo - adelie, 210) > 0 else "lighter",
        "bic": "free"
        if fit("flipper * species").bic < fit("flipper + species").bic
        else "parallel",
    }


SECOND = {
    "partial-f": lambda small, big, n, p, q: (small / big - 1) * (n - p - 1) / q,
    "free-line-columns": free_line_columns,
    "aic-tie": aic_tie,
    "featherweight-gentoo": featherweight_gentoo,
    "added-variable": added_variable,
}
