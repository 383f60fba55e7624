"""Forward stagewise regression (lesson 05)."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..display import number
from ..numerics.centring import centre
from ..numerics.moves import check_steps, move_costs
from ..progress import progress
from ..results import CoefPath


def stagewise(
    X: ArrayLike, y: ArrayLike, eps: float, steps: int, *, standardize: bool = True
) -> CoefPath:
    """From w = 0, take `steps` times the move of ±ε on one coefficient that leaves the least RSS.

    The best move is taken even if the error rises; a tie goes to the first column.

    >>> stagewise([-1, 0, 1], [0, 2, 4], 1.5, 4, standardize=False).coefs.ravel().tolist()
    [0.0, 1.5, 3.0, 1.5, 3.0]
    """
    eps = checks.setting(eps, "eps", zero=False)
    data = centre(X, y, standardize=standardize)
    Z, y = data.X, data.y
    moves = np.zeros((check_steps(steps, Z.shape[1]) + 1, Z.shape[1]))

    # A move on feature j lowers RSS by 2ε(|innerⱼ| − costⱼ). Standardised, all cost the same.
    inner = Z.T @ y  # the inner products Zᵀr, where the residual r starts as y
    cost, rounding = move_costs(data, eps)  # cost = ε‖zⱼ‖²/2
    change = lru_cache(len(Z))(lambda j: eps * (Z.T @ Z[:, j]))  # what a move takes off `inner`
    for step in progress(range(1, len(moves) if data.length.any() else 0), "Stagewise"):
        j = int((np.abs(inner) - cost).argmax())
        if inner[j] > rounding[j]:
            moves[step, j] = 1
            inner -= change(j)
        else:
            moves[step, j] = -1
            inner += change(j)

    path = moves.cumsum(axis=0, out=moves)  # whole moves are counted, so w cannot drift
    path *= eps
    return data.path(path, None, f"Forward stagewise, ε = {number(eps)}")
