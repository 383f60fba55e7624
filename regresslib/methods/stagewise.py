"""Forward stagewise regression (lesson 05)."""

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..numerics.centring import centre
from ..numerics.moves import check_steps, move_costs
from ..progress import progress
from ..results import CoefPath
from . import titles


def stagewise(
    X: ArrayLike, y: ArrayLike, eps: float, steps: int, *, standardize: bool = True
) -> CoefPath:
    """From w = 0, take `steps` times the move of ±ε on one coefficient that leaves the least RSS.

    The best move is taken even if the error rises; a tie goes to the first column.

    From scratch, as in the lesson:

    >>> def best_step(Z, yc, w, eps):
    ...     trials, errors = [], []
    ...     for j in range(len(w)):
    ...         for move in [eps, -eps]:
    ...             trial = w.copy()  # leave w itself alone
    ...             trial[j] += move
    ...             trials.append(trial)
    ...             errors.append(np.sum((yc - Z @ trial) ** 2))
    ...     return trials[np.argmin(errors)]  # the one with least RSS
    >>> def stagewise(Z, yc, eps, steps):
    ...     path = [np.zeros(Z.shape[1])]  # step 0: every coefficient is zero
    ...     for _ in range(steps):
    ...         path.append(best_step(Z, yc, path[-1], eps))
    ...     return np.array(path)  # a row for each step, a column for each feature
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()
    >>> np.allclose(stagewise(Z, y, 0.02, 100), rl.stagewise(Z, y, 0.02, 100).coefs)
    True
    """
    eps = checks.setting(eps, "eps", zero=False)
    data = centre(X, y, standardize=standardize)
    Z, y = data.X, data.y
    moves = np.zeros((check_steps(steps, Z.shape[1]) + 1, Z.shape[1]))

    # A move on feature j lowers RSS by 2ε(|innerⱼ| − costⱼ). Standardised, all cost the same.
    inner = Z.T @ y  # the inner products Zᵀr, where the residual r starts as y
    cost, rounding = move_costs(data, eps)  # cost = ε‖zⱼ‖²/2
    change = {}  # what a move up on feature j takes off `inner`, worked out when first needed
    for step in progress(range(1, len(moves) if data.length.any() else 0), titles.STAGEWISE):
        j = int((np.abs(inner) - cost).argmax())
        if j not in change:
            change[j] = eps * (Z.T @ Z[:, j])
        if inner[j] > rounding[j]:
            moves[step, j] = 1
            inner -= change[j]
        else:
            moves[step, j] = -1
            inner += change[j]

    path = moves.cumsum(axis=0, out=moves)  # whole moves are counted, so w cannot drift
    path *= eps
    return data.path(path, None, titles.stagewise(eps))
