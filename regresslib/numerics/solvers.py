"""Four ways besides the SVD to solve (XᵀX + λI) w = Xᵀy (lesson 09)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import linalg
from scipy.sparse import linalg as iterative

from ..checks import Array
from ..progress import progress
from .centring import EPS

PROBE_STEPS = 5000  # the most that a check of an answer spends on one solve
Report = Callable[[Array], object] | None  # called with u after each iteration


class System:
    """Ridge's equations for u = scale·w, written Hu = b.

    The scale makes H's diagonal all ones. This *preconditioning* changes the unknowns, and not
    the problem: the answer is the same, but no longer takes longer to find in mixed units.
    """

    def __init__(self, X: Any, y: Array, length: Array, lam: float, precondition: bool) -> None:
        self.X, self.y, self.p = X, y, len(length)
        self.scale = np.where(length > 0, np.sqrt(length**2 + lam), 1)
        if not precondition:
            self.scale[:] = self.scale.max()
        self.penalty = np.where(length > 0, lam / self.scale**2, 1)  # pins empty columns at 0
        self.tick: Callable[[], object] = lambda: None  # called at each product, to show progress
        self.b = X.T @ y / self.scale
        self.H = iterative.LinearOperator((self.p, self.p), self._times_h, dtype=float)

    def _times_h(self, u: Array) -> Array:
        self.tick()
        u = u.ravel()
        return self.X.T @ (self.X @ (u / self.scale)) / self.scale + self.penalty * u

    def vouches_for(self, u: Array, tol: float) -> bool:
        """Is u within √tol of the answer? A small gradient alone does not show that.

        The distance is at most the gradient over the curvature of the flattest direction.
        """
        gradient, size = self.b - self.H @ u, np.linalg.norm(u)
        allowed = np.sqrt(max(tol, 1e-12)) * size + 1e-12 * np.linalg.norm(self.y)
        slope = np.linalg.norm(gradient) + EPS * size
        if slope <= allowed * self.penalty.min():  # λ alone gives that much curvature
            return True
        if self.p <= 300:
            return bool(slope <= allowed * np.linalg.eigvalsh(self.H @ np.eye(self.p))[0])
        # The bound on the curvature is loose here, so use it only on what one more solve leaves.
        step, left = self._solve(gradient, EPS * size)
        room = allowed - np.linalg.norm(step)
        return bool(room > 0 and left + EPS * size <= room * self._least_curvature())

    def _solve(self, target: Array, within: float) -> tuple[Array, float]:
        """A v for which Hv is near the target, and how far from it Hv really is."""
        with np.errstate(all="ignore"):  # on a singular H, v may overflow
            v, _ = iterative.cg(self.H, target, rtol=1e-8, atol=within, maxiter=PROBE_STEPS)
            return v, float(np.linalg.norm(self.H @ v - target))

    def _least_curvature(self) -> float:
        """A number below H's smallest eigenvalue μ, but for a chance of four in a million.

        An iterative eigensolver can miss μ altogether. Solving Hv = z for a Gaussian z cannot: if
        z has a part of 0.02 or more along μ's direction, then ‖v‖ ≥ (0.02 − ‖Hv − z‖) / μ.
        One of three such z nearly always has.
        """
        bound = np.inf
        for z in np.random.default_rng(0).normal(size=(3, self.p)):
            v, left = self._solve(z, 0.001)
            if not left < 0.01:
                return 0
            bound = min(bound, (0.02 - left) / float(np.linalg.norm(v)))
        return bound


def cholesky(system: System, tol: float, max_iter: int, report: Report) -> tuple[Array, int]:
    """Form H, factor it as LLᵀ, and solve with the two triangles."""
    H = system.X.T @ system.X / np.outer(system.scale, system.scale) + np.diag(system.penalty)
    try:
        return linalg.cho_solve((np.linalg.cholesky(H), True), system.b), 0
    except np.linalg.LinAlgError:
        raise ValueError(
            "The columns are too nearly dependent for cholesky. Use solver='svd', or a larger lam."
        ) from None


def sparse_cg(system: System, tol: float, max_iter: int, report: Report) -> tuple[Array, int]:
    """Conjugate gradients: downhill, in a direction that spoils none of the earlier ones."""
    iterations = 0

    def count(u: Array) -> None:
        nonlocal iterations
        iterations += 1
        if report:
            report(u)

    u, _ = iterative.cg(system.H, system.b, rtol=tol, maxiter=max_iter, callback=count)
    return u, iterations


def lsqr(system: System, tol: float, max_iter: int, report: Report) -> tuple[Array, int]:
    """LSQR on ridge written as least squares, with p more rows √λ·I whose target is zero."""
    X, scale, root, n = system.X, system.scale, np.sqrt(system.penalty), len(system.y)

    def times(u: Array) -> Array:
        system.tick()
        return np.append(X @ (u / scale), root * u)

    A = iterative.LinearOperator(
        (n + system.p, system.p),
        matvec=times,
        rmatvec=lambda r: X.T @ r[:n] / scale + root * r[n:],
        dtype=float,
    )
    size = np.linalg.norm(system.y) or 1  # SciPy's stopping rule expects a target of about 1
    target = np.append(system.y / size, np.zeros(system.p))

    def run(limit: int) -> tuple[Array, int]:
        u, _, iterations, *_ = iterative.lsqr(A, target, 0, tol, tol, conlim=0, iter_lim=limit)
        return u * size, iterations

    u, iterations = run(max_iter)
    if report:  # SciPy's lsqr has no callback, so stop it early once for each iteration
        for limit in progress(range(1, iterations + 1), "lsqr"):
            report(run(limit)[0])
    return u, iterations


def sag(system: System, tol: float, max_iter: int, report: Report) -> tuple[Array, int]:
    """Stochastic average gradient: refresh one block's gradient, and step along the sum of all.

    The rows are dealt into at most 32 blocks, since a Python loop over single rows is slow.
    One iteration refreshes as many blocks as there are.
    """
    rng, n, scale = np.random.default_rng(0), len(system.y), system.scale
    rows = np.array_split(rng.permutation(n), min(n, 32))
    blocks = [(system.X[i], system.X[i].T, system.y[i]) for i in rows]
    steepest = max(_curvature(X, scale, rng) for X, _, _ in blocks)
    step = 1 / (len(blocks) * steepest + system.penalty.max())

    u, total, remembered = np.zeros(system.p), np.zeros(system.p), np.zeros((len(rows), system.p))
    for iteration in range(1, max_iter + 1):
        for i in rng.integers(len(blocks), size=len(blocks)):
            X, transposed, y = blocks[i]
            gradient = transposed @ (X @ (u / scale) - y) / scale
            total += gradient - remembered[i]
            remembered[i] = gradient
            u -= step * (total + system.penalty * u)
        total = remembered.sum(axis=0)  # or its rounding would pile up
        if report:
            report(u)
        if np.linalg.norm(system.H @ u - system.b) <= tol * np.linalg.norm(system.b):
            return u, iteration
    return u, max_iter


def _curvature(X: Any, scale: Array, rng: np.random.Generator) -> float:
    """The largest eigenvalue of a block's share of H, by power iteration."""
    v, size = rng.normal(size=len(scale)), 1.0
    for _ in range(10):
        v = X.T @ (X @ (v / (size or 1) / scale)) / scale
        size = float(np.linalg.norm(v))
    return size


SOLVERS = {solver.__name__: solver for solver in (cholesky, sparse_cg, lsqr, sag)}
