"""The first step of every method: centre the data, and measure each column."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array, Names
from ..results import CoefPath, Fit

EPS = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Problem:
    """Data with the intercept taken out, in the units in which the penalty is charged."""

    X: Any  # centred; divided by `unit`; all zero in a column that cannot be used
    y: Array
    x_mean: Array
    y_mean: float
    unit: Array  # each column's standard deviation if standardised, otherwise 1
    sd: Array
    length: Array  # of each column of X
    noise: Array  # a vector shorter than this may be nothing but that column's rounding
    y_noise: float
    intercept: bool
    names: Names | None
    weights: Array | float  # of the rows that are left, averaging 1; just 1 if none were given

    def fit(self, w: Array, rank: int | None, method: str, **more: Any) -> Fit:
        """Put coefficients back in the data's own units, and the intercept back in."""
        coef = w / self.unit + 0.0  # adding zero turns -0.0 into 0.0
        intercept = float(self.y_mean - self.x_mean @ coef)
        return Fit(coef, intercept, rank, method, self.names, np.ndim(self.weights) > 0, **more)

    def path(self, W: Array, lams: Array | None, method: str) -> CoefPath:
        coefs = W / self.unit + 0.0
        intercepts = self.y_mean - coefs @ self.x_mean
        return CoefPath(coefs, coefs * self.sd, intercepts, lams, method, self.names)


def centre(
    X: ArrayLike,
    y: ArrayLike,
    intercept: bool = True,
    standardize: bool = False,
    weights: ArrayLike | None = None,
) -> Problem:
    """Check the data and centre it. Weighted rows come back multiplied by √weight."""
    intercept = checks.flag(intercept, "intercept")
    names, table = checks.column_names(X), checks.matrix(X)
    checks.as_fitted(X, y, weights=weights)
    n, p = table.shape
    data = np.empty((n, p + 1), order="F")  # y rides along as the last column
    data[:, :p], data[:, p] = table, checks.vector(y, n)

    share = np.full(n, 1 / n)
    if weights is not None:
        weights = checks.grid(checks.vector(weights, n, "weights"), "weights", zero=True)
        if not weights.any():
            raise ValueError("All weights are zero. Give at least one row a positive weight.")
        data, share = data[weights > 0], weights[weights > 0] / weights.sum()
        n = len(data)

    centred = data if intercept else data.copy(order="F")
    mean = np.zeros(p + 1)
    for _ in range(2):  # the second pass removes the rounding of the first, large for timestamps
        shift = np.einsum("i,ij->j", share, centred)
        centred -= shift
        mean += shift
    relative = 1.0 if weights is None else n * share
    if weights is not None:
        for block in (data,) if intercept else (data, centred):
            block *= np.sqrt(relative)[:, None]
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred))
    if not np.all((spread < 1e140) & ((spread > 1e-140) | ~centred.any(axis=0))):
        raise ValueError("X or y has values too large or too small to square. Change their units.")

    sd, length, unit, noise = measure(mean, spread, (n, p), intercept, standardize)
    data[:, length == 0] = 0
    if standardize:
        data /= unit
    mean *= intercept
    x_mean, y_mean, y_noise = mean[:p], float(mean[p]), float(noise[p])
    columns = unit[:p], sd[:p], length[:p], noise[:p]
    X, y = data[:, :p], data[:, p]
    return Problem(X, y, x_mean, y_mean, *columns, y_noise, intercept, names, relative)


def measure(
    mean: Array, spread: Array, shape: tuple[int, int], intercept: bool, standardize: bool
) -> tuple[Array, Array, Array, Array]:
    """From the columns' means and centred lengths: sd, length, unit and noise, as in `Problem`.

    A column after the p-th is y, which is never standardised.
    """
    n, p = shape
    uncentred = np.hypot(spread, np.sqrt(n) * mean)
    # Numbers were rounded at the size they had before centring.
    stored = 4 * EPS * uncentred
    spread = np.where(spread > stored, spread, 0)
    sd = spread / np.sqrt(n)
    scaled = checks.flag(standardize, "standardize") & (np.arange(len(mean)) < p)
    length = np.where(intercept | (scaled & (sd == 0)), spread, uncentred)
    unit = np.where(scaled & (sd > 0), sd, 1)
    noise = np.where(length > 0, stored + max(n, p) * EPS * length, 1)
    return sd, length / unit, unit, noise / unit
