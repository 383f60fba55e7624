"""Ridge by a solver other than the SVD: prepare its equations, and check its answer."""

import warnings
from contextlib import closing
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..display import sentences
from ..progress import progress
from ..results import CoefPath, Fit
from ..words import _
from .centring import Problem, centre
from .rank import compress, find_basis
from .solvers import SOLVERS, System
from .sparse import centre_sparse

ITERATIVE = ("sparse_cg", "lsqr", "sag")
MAX_ITER = 10_000


class ConvergenceWarning(RuntimeWarning):
    """A solver could not vouch for its answer."""


def solve(
    problem: Problem, lam: float, solver: str, tol: float, max_iter: int | None, title: str
) -> Fit:
    """An answer that the solver cannot vouch for is refused, unless the caller set `max_iter`."""
    Z, length, V = problem.X, problem.length, None
    if not length.any():
        return problem.fit(np.zeros(len(length)), 0, title, shrunk=lam > 0)
    weak = lam < (1e-2 if solver == "sag" else 1e-8) * length.max() ** 2
    if isinstance(Z, np.ndarray) and (weak or len(length) >= len(Z)):
        # Columns may be dependent, and λ too small to settle the tie: solve for w = Vz instead.
        V = find_basis(problem, compress(problem)[0]).directions()
        Z = Z @ V
        length = np.linalg.norm(Z, axis=0)
    system, limit = System(Z, problem.y, length, lam, precondition=True), max_iter or MAX_ITER
    with closing(progress(count(), solver)) as ticks:
        system.tick = ticks.__next__
        u, iterations = SOLVERS[solver](system, tol, limit, None)
        vouched = system.vouches_for(u, tol)

    warning = ""
    if not vouched:
        if iterations == limit:
            warning = _(
                "{solver} did not converge in max_iter={iterations} iterations. Raise max_iter, or "
                "use solver='svd' on dense data."
            ).format(solver=solver, iterations=iterations)
        else:
            warning = _(
                "{solver} may be inaccurate: the columns are nearly dependent. Raise lam, or use "
                "solver='svd' on dense data."
            ).format(solver=solver)
        if max_iter is None:
            way = _("To see its answer anyway, pass max_iter={limit}.").format(limit=limit)
            raise ValueError(sentences(warning, way))
        warnings.warn(warning, ConvergenceWarning, stacklevel=3)
    w, rank = (u / system.scale, None) if V is None else (V @ (u / system.scale), V.shape[1])
    return problem.fit(w, rank, title, shrunk=lam > 0, iterations=iterations, warning=warning)


def ridge_steps(
    X: Any, y: ArrayLike, lam: float, solver: str, steps: int, *, precondition: bool = True
) -> CoefPath:
    """An iterative solver's coefficients at the start and after each of `steps` iterations.

    With `precondition=False` it works on the columns in their own units, to show what that costs.
    """
    lam, steps = checks.setting(lam, "lam", zero=True), checks.count(steps, "steps", 1)
    checks.choice(solver, "solver", ITERATIVE)
    problem = centre_for(solver, X, y, True, False)
    system = System(problem.X, problem.y, problem.length, lam, precondition)
    rows = [np.zeros(system.p)]
    SOLVERS[solver](system, 1e-14, steps, lambda u: rows.append(u / system.scale))
    rows += rows[-1:] * (steps + 1 - len(rows))
    return problem.path(np.array(rows), None, _("Ridge by {solver}").format(solver=solver))


def centre_for(solver: str, X: Any, y: ArrayLike, intercept: bool, standardize: bool) -> Problem:
    prepare = centre_sparse if checks.is_sparse(X) and solver in ITERATIVE else centre
    return prepare(X, y, intercept, standardize)
