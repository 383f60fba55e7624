"""What inference needs of a least-squares fit, and the data on which it has no meaning."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from ..checks import Array
from ..results import labels
from .centring import Problem, centre
from .rank import compress, find_basis

FRAGILE = 1e-6  # a difference that is this small a share of its terms is found by refitting


class NoInference(ValueError):
    """The data can be fitted, but cannot say how sure the fit is."""


@dataclass(frozen=True)
class Triangle:
    """A fit by X = QR. G is R⁻¹, after a first place for the intercept: (XᵀX)⁻¹ = GGᵀ."""

    w: Array
    G: Array
    r: Array  # residuals, times √weight
    exact: bool


def factor(data: Problem) -> Triangle:
    """Fit, or refuse columns that are dependent, or too many for the rows."""
    n, p = data.X.shape
    R, target = compress(data)
    names, basis = labels(data.names, p), find_basis(data, R)
    if basis.rank < p:
        faults = []
        for j in np.setdiff1d(np.arange(p), basis.columns)[:5]:
            parts = [repr(names[i]) for i in np.sort(basis.columns[basis.mix[:, j] != 0])]
            mix = f"is a mix of {listing(parts)}" if parts else "never varies"
            faults.append(f"{names[j]!r} {mix}")
        raise NoInference(
            f"The columns are dependent, so their effects cannot be told apart: {'; '.join(faults)}"
            f". Drop {p - basis.rank} column(s). Of a full set of indicators, leave one out."
        )
    G = np.zeros((p + 1, p + 1))
    G[0, 0], G[1:, 1:] = data.intercept / np.sqrt(n), solve_triangular(R[:p], np.eye(p))
    w = solve_triangular(R[:p], target[:p])
    r = data.y - data.X @ w
    return Triangle(w, G, r, bool(np.linalg.norm(r) <= data.y_noise + np.abs(w) @ data.noise))


def listing(names: list[str]) -> str:
    return ", ".join(names[:8]) + f" and {len(names) - 8} more" * (len(names) > 8)


def leave_each_out(
    data: Problem, fit: Triangle, leverage: Array, rows: tuple[Array, Array, Array]
) -> tuple[Array, Array, Array]:
    """For each row: 1 − leverage, its miss when it is left out, and the RSS of the others then.

    `rows` are X, y and weights of mean 1. A row of leverage 1 gets 0, NaN and NaN.
    """
    (n, p), rss, slack = data.X.shape, fit.r @ fit.r, 1 - leverage
    miss = fit.r / np.maximum(slack, FRAGILE)
    others = rss - fit.r * miss
    fragile = (slack < FRAGILE) | ((others < FRAGILE * rss) & (n - p - data.intercept > 1))
    X, y, weights = rows
    for i in np.flatnonzero(fragile):
        rest = np.delete(weights, i)
        without = centre(np.delete(X, i, 0), np.delete(y, i), data.intercept, weights=rest)
        try:
            refit = factor(without)
        except NoInference:
            slack[i], miss[i], others[i] = 0, np.nan, np.nan
            continue
        x = np.append(1, X[i] - without.x_mean)
        slack[i] = 1 / (1 + weights[i] / rest.mean() * np.sum((x @ refit.G) ** 2))
        miss[i] = np.sqrt(weights[i]) * (y[i] - without.y_mean - x[1:] @ refit.w)
        others[i] = 0 if refit.exact else rest.mean() * (refit.r @ refit.r)
    return slack, miss, others
