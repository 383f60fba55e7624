"""Ridge by a solver other than the SVD: prepare its equations, and check its answer."""

import warnings
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..progress import progress
from ..results import CoefPath, Fit
from .centring import Problem, centre
from .rank import compress, find_basis
from .solvers import SOLVERS, System
from .sparse import centre_sparse

ITERATIVE = ("sparse_cg", "lsqr", "sag")


class ConvergenceWarning(RuntimeWarning):
    """A solver could not vouch for its answer."""


@dataclass(frozen=True)
class Solver:
    name: str
    tol: float
    max_iter: int

    def fit(
        self, X: Any, y: ArrayLike, lam: float, intercept: bool, standardize: bool, title: str
    ) -> Fit:
        problem = _centre_for(self.name, X, y, intercept, standardize)
        Z, length, V = problem.X, problem.length, None
        if not length.any():
            return problem.fit(np.zeros(len(length)), 0, title)
        weak = lam < (1e-2 if self.name == "sag" else 1e-8) * length.max() ** 2
        if isinstance(Z, np.ndarray) and (weak or len(length) >= len(Z)):
            # Columns may be dependent, and λ too small to settle the tie: solve for w = Vz instead.
            V = find_basis(problem, compress(problem)[0]).directions()
            Z = Z @ V
            length = np.linalg.norm(Z, axis=0)
        system = System(Z, problem.y, length, lam, precondition=True)
        with closing(progress(count(), self.name)) as ticks:
            system.tick = ticks.__next__
            u, iterations = SOLVERS[self.name](system, self.tol, self.max_iter, None)
            vouched = system.vouches_for(u, self.tol)

        warning = ""
        if not vouched:
            warning = (
                f"{self.name} did not converge in max_iter={iterations} iterations. Raise max_iter"
                if iterations == self.max_iter
                else f"{self.name} may be inaccurate: the columns are nearly dependent. Raise lam"
            ) + ", or use solver='svd' on dense data."
            warnings.warn(warning, ConvergenceWarning, stacklevel=3)
        w, rank = (u / system.scale, None) if V is None else (V @ (u / system.scale), V.shape[1])
        return problem.fit(w, rank, title, iterations, warning)


def choose_solver(name: str, X: Any, tol: float, max_iter: int) -> Solver | None:
    """None stands for the SVD. "auto" is that for a dense X, and "lsqr" for a sparse one."""
    tol, max_iter = checks.setting(tol, "tol", zero=False), checks.count(max_iter, "max_iter", 1)
    _check_name(name, ("auto", "svd", *SOLVERS))
    if name == "auto":
        name = "lsqr" if checks.is_sparse(X) else "svd"
    return None if name == "svd" else Solver(name, tol, max_iter)


def ridge_steps(
    X: Any, y: ArrayLike, lam: float, solver: str, steps: int, *, precondition: bool = True
) -> CoefPath:
    """An iterative solver's coefficients at the start and after each of `steps` iterations.

    With `precondition=False` it works on the columns in their own units, to show what that costs.
    """
    lam, steps = checks.setting(lam, "lam", zero=True), checks.count(steps, "steps", 1)
    _check_name(solver, ITERATIVE)
    problem = _centre_for(solver, X, y, True, False)
    system = System(problem.X, problem.y, problem.length, lam, precondition)
    rows = [np.zeros(system.p)]
    SOLVERS[solver](system, 1e-14, steps, lambda u: rows.append(u / system.scale))
    rows += rows[-1:] * (steps + 1 - len(rows))
    return problem.path(np.array(rows), None, f"Ridge by {solver}")


def _check_name(solver: str, known: tuple[str, ...]) -> None:
    if solver not in known:
        raise ValueError(f"solver must be one of {', '.join(known)}, but got {solver!r}.")


def _centre_for(solver: str, X: Any, y: ArrayLike, intercept: bool, standardize: bool) -> Problem:
    prepare = centre_sparse if checks.is_sparse(X) and solver in ITERATIVE else centre
    return prepare(X, y, intercept, standardize)
