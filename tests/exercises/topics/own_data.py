"""Lesson 10."""

import numpy as np
from scipy import stats

import regresslib as rl


def how_unusual(X, new):
    precision = np.linalg.inv(np.atleast_2d(np.cov(X.T, ddof=0)))
    old, fresh = ([1 + d @ precision @ d for d in rows - X.mean(axis=0)] for rows in (X, new))
    return np.divide(fresh, max(old))


def se_between(se_b, se_c, sigma, n_a):
    sizes = [1 / ((se / sigma) ** 2 - 1 / n_a) for se in (se_b, se_c)]
    gram = np.diag([n_a + sum(sizes), *sizes])
    gram[0, 1:] = gram[1:, 0] = sizes
    return sigma * np.sqrt(np.linalg.solve(gram, [0, -1, 1]) @ [0, -1, 1])


def whole_analysis():
    garden = rl.read_table(rl.datasets.example_file("allotments"))
    garden = garden.subset(garden.frame.soil_ph != -99)
    y = garden.y
    (leak,) = (name for name, x in garden.frame.items() if np.corrcoef(x, y)[0, 1] > 0.95)
    frame = garden.frame.drop(columns=leak)
    X = frame.to_numpy()
    scores = rl.compare(rl.Dataset(X, y, tuple(frame)))
    gaps = {name: scores.difference("least squares", name) for name in scores.methods}
    (ahead,) = (name for name, (gap, se) in gaps.items() if gap > 3 * se)

    keep = np.arange(len(y)) != rl.infer(X, y).cooks.argmax()
    fits = {
        "drop": (rl.infer(X[keep], y[keep]), keep),
        "robust": (rl.infer(X, y, robust=True), ...),
        "log": (rl.infer(X, np.log(y)), ...),
        "square": (rl.infer(np.column_stack([X, (X[:, 1] - 60) ** 2]), y), ...),
    }
    far = np.abs(X - X.mean(axis=0))[:, :3]
    (remedy,) = (
        name
        for name, (fit, rows) in fits.items()
        if min(stats.pearsonr(x[rows], fit.residuals).pvalue for x in far.T) > 0.01
    )
    fit = fits[remedy][0]
    return {
        "leave out": leak,
        "rows": len(y),
        "ahead": ahead,
        "remedy": remedy,
        "mulch": ["less", "unclear", "more"][int(fit.low[3] > 5) + int(fit.high[3] > 5)],
        "new plot": np.round(fit.interval([[8, 60, 6.5, 1, 0]], "new"), 1).ravel(),
    }


SECOND = {
    "gap-in-ses": lambda a, b: stats.ttest_rel(a, b).statistic,
    "how-unusual": how_unusual,
    "se-between": se_between,
    "whole-analysis": whole_analysis,
}
EQUIVALENT = {
    "how-unusual": {"np.sum → np.mean": "Every h is divided by p + 1, which cancels in the ratio."}
}
