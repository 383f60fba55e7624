"""The elastic net: the lasso's penalty and ridge's, mixed (lesson 16)."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..numerics.active_set import ActiveSet, between
from ..numerics.centring import centre
from ..numerics.newton import all_at_once
from ..results import Fit
from . import titles
from .lasso import knots
from .ridge import ridge


def elastic_net(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    mix: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> Fit:
    """Minimise RSS + λ(mix·Σ|w| + (1 − mix)·Σw²). Mix 1 is the lasso, and mix 0 is ridge.

    From scratch, as in the lesson:

    >>> def elastic_net(Z, yc, lam, mix, sweeps=200):
    ...     l1, l2 = lam * mix, lam * (1 - mix)
    ...     w = np.zeros(Z.shape[1])
    ...     for _ in range(sweeps):
    ...         for j in range(len(w)):
    ...             x = Z[:, j]
    ...             w[j] = 0  # take feature j out
    ...             c = x @ (yc - Z @ w)  # its pull
    ...             kept = np.sign(c) * max(abs(c) - l1 / 2, 0)  # subtract
    ...             w[j] = kept / (x @ x + l2)  # divide
    ...     return w
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()
    >>> np.allclose(elastic_net(Z, y, 40, 0.5), rl.elastic_net(Z, y, 40, 0.5).coef)
    True
    """
    lam, mix = checks.setting(lam, "lam", zero=True), checks.share(mix, "mix")
    title = titles.elastic_net(lam, mix)
    if mix == 0:
        return replace(ridge(X, y, lam, intercept=intercept, standardize=standardize), method=title)

    # One coefficient's update subtracts, as in the lasso, and divides, as in ridge:
    # w = S(z, l1/2) / (‖x‖² + l2). That is the lasso on X with p more rows √l2·I, whose y is 0.
    l1, l2 = lam * mix, lam * (1 - mix)
    data = centre(X, y, intercept, standardize)
    active = ActiveSet(data, extra_rows=np.sqrt(l2))
    w = all_at_once(active.X, active.y, l1, l2)  # a shortcut, which often works on many features
    if w is None:
        w = between(*knots(active, l1), np.array([l1]))[0]  # the lasso's walk, down to l1
    return data.fit(w, active.rank(), title, shrunk=lam > 0)
