"""Forward stagewise regression (lesson 05)."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .centring import centre
from .checks import Array
from .display import number
from .results import CoefPath


def stagewise(
    X: ArrayLike, y: ArrayLike, eps: float, steps: int, *, standardize: bool = True
) -> CoefPath:
    """From w = 0, take `steps` times the move of ±ε on one coefficient that leaves the least RSS.

    The best move is taken even if the error rises; a tie goes to the first column.
    X and y are centred, and the path has `steps + 1` rows.

    >>> stagewise([-1, 0, 1], [0, 2, 4], 1.5, 4, standardize=False).coefs.ravel().tolist()
    [0.0, 1.5, 3.0, 1.5, 3.0]
    """
    eps, steps = checks.setting(eps, "eps", zero=False), checks.count(steps, "steps", 0)
    problem = centre(X, y, standardize=standardize)
    Z, length = problem.X, problem.length

    @lru_cache(maxsize=len(Z))  # so that it never outgrows the data
    def gram(j: int) -> Array:
        return eps * (Z[:, j] @ Z)

    # The best move on feature j changes RSS by ε²‖zⱼ‖² − 2ε|zⱼᵀr|, for the residual r.
    match = problem.y @ Z
    cost = np.where(length > 0, eps * length**2 / 2, np.inf)
    rounding = 1e-12 * length * (np.linalg.norm(problem.y) + eps * length)
    cost += rounding * np.arange(len(cost))  # the order of columns settles a tie, not rounding

    moves = np.zeros((steps + 1, len(cost)))
    for step in range(1, steps + 1 if length.any() else 0):
        j = int((cost - np.abs(match)).argmin())
        if match[j] > rounding[j]:
            moves[step, j] = 1
            match -= gram(j)
        else:
            moves[step, j] = -1
            match += gram(j)
    return problem.path(eps * moves.cumsum(axis=0), None, f"Forward stagewise, ε = {number(eps)}")
