"""The bootstrap: refit on rows drawn from the sample, with replacement (lesson 15)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array, Indices, Names
from ..display import Table
from ..progress import progress
from ..results import Fit, Result
from ..words import N_, _


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap(Result):
    """A method's coefficients on each resample."""

    coefs: Array  # a row for each resample
    intercepts: Array
    fit: Fit  # on the sample itself
    short: int  # how many resamples were drawn again, since they left a coefficient open

    @property
    def features(self) -> Names:
        return self.fit.features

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
        header = ["", _("coefficient"), _("SE"), "2.5%", "97.5%", _("share not zero")]
        note = _(
            "{count} more were set aside: they lacked the rows to settle a coefficient."
        ).format(count=self.short)
        title = _("{method}, on {count} resamples").format(
            method=self.fit.method, count=len(self.coefs)
        )
        return Table(header, list(rows), title, [note] if self.short else [], digits=3)


def bootstrap(
    method: Callable[..., Fit],
    X: Any,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    samples: int = 1000,
    seed: int = 0,
) -> Bootstrap:
    """Draw n of the n rows with replacement, and refit `method(X, y)`, `samples` times.

    `weights` are drawn with their rows, and passed on as `method(X, y, weights=…)`.

    >>> from regresslib import ols
    >>> bootstrap(ols, range(20), range(0, 40, 2), samples=3).coefs.round(6).tolist()
    [[2.0], [2.0], [2.0]]
    """
    samples, table = checks.count(samples, "samples", 2), checks.matrix(X)
    checks.as_fitted(X, y, weights=weights)
    n, rng = len(table), np.random.default_rng(checks.count(seed, "seed", 0))
    X_rows, target = getattr(X, "iloc", table), checks.vector(y, n)  # a DataFrame keeps its names
    options = {} if weights is None else {"weights": checks.vector(weights, n, "weights")}

    def refit(rows: Indices) -> Fit:
        return method(X_rows[rows], target[rows], **{name: v[rows] for name, v in options.items()})

    whole = refit(np.arange(n)) if callable(method) else None
    if not isinstance(whole, Fit):
        raise ValueError(
            "method must be a function of (X, y) that returns one fit, such as rl.ols, or "
            "`lambda X, y: rl.lasso(X, y, 10)`."
        )
    if whole.weighted and weights is None:
        # Weights that `method` works out from the rows give the same fit in any order of the rows.
        moved = refit(np.random.default_rng(0).permutation(n)).coef - whole.coef
        if np.linalg.norm(moved) > 1e-6 * np.linalg.norm(whole.coef):
            raise ValueError(
                "method has weights of its own, which would stay in place while the rows are "
                "drawn. Pass them here, as in rl.bootstrap(rl.ols, X, y, weights=weights)."
            )
    fits, short = [], 0
    for __ in progress(range(samples), N_("Resampling")):
        while _left_open(fit := refit(rng.integers(n, size=n)), whole):
            short += 1
            if short > 10 + samples / 3:
                raise ValueError(
                    "Too many resamples lack the rows to settle every coefficient. Merge a rare "
                    "category with another, fit fewer features, or use rl.infer."
                )
        fits.append(fit)
    coefs, intercepts = np.array([f.coef for f in fits]), np.array([f.intercept for f in fits])
    return Bootstrap(coefs, intercepts, whole, short)


def _left_open(fit: Fit, whole: Fit) -> bool:
    """Did the resample miss a rare category, say? Its coefficient's 0 would be no estimate."""
    return not fit.shrunk and fit.rank is not None and fit.rank < (whole.rank or 0)
