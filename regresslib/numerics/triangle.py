"""What inference needs of a least-squares fit, and the data on which it has no meaning."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from ..checks import Array
from ..display import SEMICOLON, listing
from ..results import labels
from ..words import _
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
    rank: int
    df: int
    exact: bool


def factor(data: Problem) -> Triangle:
    """Fit, or refuse dependent columns. One that never varies gets zeros in w and G."""
    (n, p), kept = data.X.shape, np.flatnonzero(data.length)
    R, target = compress(data)
    names, basis = labels(data.names, p), find_basis(data, R)
    if basis.rank < len(kept):
        faults = []
        for j in np.setdiff1d(kept, basis.columns)[:5]:
            parts = [repr(names[i]) for i in np.sort(basis.columns[basis.mix[:, j] != 0])]
            note = _("{name!r} is a mix of {others}")
            faults.append(note.format(name=names[j], others=listing(parts, 8)))
        raise NoInference(
            _(
                "The columns are dependent, so their effects cannot be told apart: {faults}. Drop "
                "{count} column(s). Of a full set of indicators, leave one out."
            ).format(faults=listing(faults, by=SEMICOLON), count=len(kept) - basis.rank)
        )
    Q, R = np.linalg.qr(R[:, kept])
    w, G = np.zeros(p), np.zeros((p + 1, p + 1))
    w[kept] = solve_triangular(R, Q.T @ target)
    G[0, 0] = data.intercept / np.sqrt(n)
    G[np.ix_(kept + 1, kept + 1)] = solve_triangular(R, np.eye(len(R)))
    r = data.y - data.X @ w
    exact = bool(np.linalg.norm(r) <= data.y_noise + np.abs(w) @ data.noise)
    return Triangle(w, G, r, len(kept), n - len(kept) - data.intercept, exact)


def orthonormal(data: Problem, fit: Triangle) -> Array:
    """The Q of X = QR, with the intercept's column first."""
    Q = data.X @ fit.G[1:]
    Q[:, 0] = fit.G[0, 0] * np.sqrt(data.weights)
    return Q


def leave_each_out(data: Problem, fit: Triangle, X: Array, y: Array) -> tuple[Array, Array, Array]:
    """For each row of the uncentred X: its leverage, its miss when left out, and that studentized.

    A row of leverage 1 settles a coefficient alone, and gets NaN for the other two.
    """
    Q, rss, weights = orthonormal(data, fit), fit.r @ fit.r, np.broadcast_to(data.weights, len(y))
    leverage = np.einsum("ij,ij->i", Q, Q)  # the diagonal of the hat matrix QQᵀ
    slack = 1 - leverage
    miss = fit.r / np.maximum(slack, FRAGILE)
    others = rss - fit.r * miss  # the RSS of the fit without the row
    fragile = np.flatnonzero((slack < FRAGILE) | ((others < FRAGILE * rss) & (fit.df > 1)))

    # Rows that each take a direction with them all have leverage 1, so one refit can settle many.
    groups = [fragile] if len(fragile) else []
    while groups:
        out = groups.pop()
        rest = np.delete(weights, out)
        without = centre(np.delete(X, out, 0), np.delete(y, out), data.intercept, weights=rest)
        if find_basis(without, compress(without)[0]).rank <= fit.rank - len(out):
            slack[out], miss[out] = 0, np.nan
        elif len(out) > 1:
            groups += np.array_split(out, 2)
        else:
            i, refit = out[0], factor(without)
            x = np.append(1, X[i] - without.x_mean)
            slack[i] = 1 / (1 + weights[i] / rest.mean() * np.sum((x @ refit.G) ** 2))
            miss[i] = np.sqrt(weights[i]) * (y[i] - without.y_mean - x[1:] @ refit.w)
            others[i] = 0 if refit.exact else rest.mean() * (refit.r @ refit.r)
    leverage[fragile] = 1 - slack[fragile]
    with np.errstate(divide="ignore", invalid="ignore"):
        return leverage, miss, miss * np.sqrt(slack * (fit.df - 1 or np.nan) / others)


def own_constant(data: Problem, centred: Problem) -> Array:
    """The c for which Xc is a constant column, or zeros if X has no such mix.

    A column of ones is one, and so is a full set of indicators. Centring makes it vanish.
    """
    basis, c = find_basis(centred, compress(centred)[0]), np.zeros(len(data.length))
    for j in np.setdiff1d(np.flatnonzero(data.length), basis.columns)[:1]:
        c[j], c[basis.columns] = 1, -basis.mix[:, j]
    return c
