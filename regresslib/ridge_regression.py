"""Ridge regression and its trace (lessons 03 and 09)."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .centring import Problem, centre
from .checks import Array
from .display import number
from .rank import compress, find_basis
from .results import CoefPath, Fit
from .solvers import SOLVERS, System
from .sparse import centre_sparse
from .spectrum import decompose

ITERATIVE = ("sparse_cg", "lsqr", "sag")


class ConvergenceWarning(RuntimeWarning):
    """A solver could not vouch for its answer."""


def ridge(
    X: Any,
    y: ArrayLike,
    lam: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
    solver: str = "auto",
    tol: float = 1e-12,
    max_iter: int = 10_000,
) -> Fit:
    """Minimise RSS + λ Σw²: on centred data, w = (XᵀX + λI)⁻¹ Xᵀy.

    `solver` is "svd" or "cholesky", or the iterative "sparse_cg", "lsqr" or "sag", which take
    a sparse X, and stop when the gradient has shrunk by `tol`. "auto" is "svd" for a dense X
    and "lsqr" for a sparse one. A solver that cannot vouch for its answer warns.

    >>> ridge([-1, 0, 1], [0, 2, 4], lam=2)
    Ridge, λ = 2
               coefficient
    intercept            2
    x1                   1
    """
    lam, tol = checks.setting(lam, "lam", zero=True), checks.setting(tol, "tol", zero=False)
    max_iter, title = checks.count(max_iter, "max_iter", 1), f"Ridge, λ = {number(lam)}"
    if solver == "auto":
        solver = "lsqr" if checks.is_sparse(X) else "svd"
    problem = _centre_for(solver, ("auto", "svd", *SOLVERS), X, y, intercept, standardize)
    if solver == "svd":
        svd = decompose(problem)
        return problem.fit(svd.ridge(np.array([lam]))[0], len(svd.d), title)

    Z, length, V = problem.X, problem.length, None
    if not length.any():
        return problem.fit(np.zeros(len(length)), 0, title)
    weak = lam < (1e-2 if solver == "sag" else 1e-8) * length.max() ** 2
    if isinstance(Z, np.ndarray) and (weak or len(length) >= len(Z)):
        # Columns may be dependent, and λ too small to settle the tie: solve for w = Vz instead.
        V = find_basis(problem, compress(problem)[0]).directions()
        Z = Z @ V
        length = np.linalg.norm(Z, axis=0)
    system = System(Z, problem.y, length, lam, precondition=True)
    u, iterations = SOLVERS[solver](system, tol, max_iter, None)

    warning = ""
    if not system.vouches_for(u, tol):
        warning = (
            f"{solver} did not converge in max_iter={max_iter} iterations. Raise max_iter"
            if iterations == max_iter
            else f"{solver} may be inaccurate: the columns are nearly dependent. Raise lam"
        ) + ", or use solver='svd' on dense data."
        warnings.warn(warning, ConvergenceWarning, stacklevel=2)
    w, rank = (u / system.scale, None) if V is None else (V @ (u / system.scale), V.shape[1])
    return problem.fit(w, rank, title, iterations, warning)


def ridge_steps(
    X: Any, y: ArrayLike, lam: float, solver: str, steps: int, *, precondition: bool = True
) -> CoefPath:
    """An iterative solver's coefficients at the start and after each of `steps` iterations.

    With `precondition=False` it works on the columns in their own units, to show what that costs.
    """
    lam, steps = checks.setting(lam, "lam", zero=True), checks.count(steps, "steps", 1)
    problem = _centre_for(solver, ITERATIVE, X, y, True, False)
    system = System(problem.X, problem.y, problem.length, lam, precondition)
    rows = [np.zeros(system.p)]
    SOLVERS[solver](system, 1e-14, steps, lambda u: rows.append(u / system.scale))
    rows += rows[-1:] * (steps + 1 - len(rows))
    return problem.path(np.array(rows), None, f"Ridge by {solver}")


def _centre_for(
    solver: str, known: tuple[str, ...], X: Any, y: ArrayLike, intercept: bool, standardize: bool
) -> Problem:
    if solver not in known:
        raise ValueError(f"solver must be one of {', '.join(known)}, but got {solver!r}.")
    prepare = centre_sparse if checks.is_sparse(X) and solver in ITERATIVE else centre
    return prepare(X, y, intercept, standardize)


def ridge_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> CoefPath:
    """Ridge for each λ in `lams`, in that order, all from one SVD.

    The default runs from nearly least squares to nearly zero.

    >>> ridge_path([-1, 0, 1], [0, 2, 4], [0, 2, 6]).coefs.round(6).tolist()
    [[2.0], [1.0], [0.5]]
    """
    problem = centre(X, y, intercept, standardize)
    svd = decompose(problem)
    lams = default_lams(svd.d) if lams is None else checks.grid(lams, "lams", zero=True)
    return problem.path(svd.ridge(lams), lams, "Ridge trace")


def default_lams(d: Array) -> Array:
    """A direction is halved at λ = d², so go a thousand times past the d² at either end."""
    low, high = (d.min(), d.max()) if d.size else (1, 1)
    return np.geomspace(low**2 / 1000, high**2 * 1000, 100)
