"""The bootstrap: refit on rows drawn from the sample, with replacement (lesson 11)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array, Names
from ..display import Table
from ..progress import progress
from ..results import Fit, Result


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap(Result):
    """A method's coefficients on each resample."""

    coefs: Array  # a row for each resample
    intercepts: Array
    fit: Fit  # on the sample itself
    features: Names
    short: int  # how many resamples had a lower rank than the sample

    @property
    def se(self) -> Array:
        return self.coefs.std(axis=0, ddof=1)

    @property
    def kept(self) -> Array:
        """The share of resamples in which each coefficient is not zero."""
        return np.mean(self.coefs != 0, axis=0)

    def table(self) -> Table:
        low, high = np.percentile(self.coefs, [2.5, 97.5], axis=0)
        rows = zip(self.features, self.fit.coef, self.se, low, high, self.kept, strict=True)
        header = ["", "coefficient", "SE", "2.5%", "97.5%", "share not zero"]
        note = (
            f"{self.short} resamples lacked the rows to settle every coefficient, as happens with "
            "a rare category or few rows. Their spread is not to be trusted."
        )
        title = f"{self.fit.method}, on {len(self.coefs)} resamples"
        return Table(header, list(rows), title, [note] * bool(self.short), digits=3)


@checks.warning_once()
def bootstrap(
    method: Callable[[Any, Array], Fit], X: Any, y: ArrayLike, *, samples: int = 1000, seed: int = 0
) -> Bootstrap:
    """Draw n of the n rows with replacement, and refit `method(X, y)`, `samples` times.

    >>> from regresslib import ols
    >>> bootstrap(ols, range(20), range(0, 40, 2), samples=3).coefs.round(6).tolist()
    [[2.0], [2.0], [2.0]]
    """
    samples, table = checks.count(samples, "samples", 2), checks.matrix(X)
    checks.same_order(X=X, y=y)
    y, rng = checks.vector(y, len(table)), np.random.default_rng(checks.count(seed, "seed", 0))
    X_rows = getattr(X, "iloc", table)  # a DataFrame stays one, so that its names carry over
    whole = method(X_rows[np.arange(len(y))], y.copy()) if callable(method) else None
    if not isinstance(whole, Fit):
        raise ValueError(
            "method must be a function of (X, y) that returns one fit, such as rl.ols, or "
            "`lambda X, y: rl.lasso(X, y, 10)`."
        )
    fits = []
    for _ in progress(range(samples), "Resampling"):
        rows = rng.integers(len(y), size=len(y))
        fits.append(method(X_rows[rows], y[rows]))

    coefs, intercepts = np.array([f.coef for f in fits]), np.array([f.intercept for f in fits])
    short = sum(f.rank is not None and f.rank < (whole.rank or 0) for f in fits)
    return Bootstrap(coefs, intercepts, whole, whole.features, short)
