"""The lasso's bookkeeping: which features are in, and when that next changes."""

import math

import numpy as np
from scipy.linalg.blas import dnrm2, dtrsv

from ..checks import Array, Indices
from .centring import EPS, Problem
from .rank import compress, find_basis

TIE = 1 - 1e-11  # values of λ this close in ratio count as one


class ActiveSet:
    """The features that are in the model, with their signs. At first there are none.

    We keep rotating the rows, which changes no RSS, so that the active columns form a triangle R.
    Below it is what they cannot explain: of the other columns, and of y in the last place.

    The elastic net adds the rows `extra_rows`·I. Each matters only once its feature is in, and is
    added then, so that a wide table does not grow to p × p.
    """

    def __init__(self, problem: Problem, extra_rows: float = 0) -> None:
        self.problem, (self.X, self.y) = problem, compress(problem)
        self.M, self.p = np.column_stack([self.X, self.y]), self.X.shape[1]
        self.to_add = np.full(self.p, extra_rows, dtype=float)
        self.apart = self.to_add > 5e-7 * problem.length  # its own row makes it no mix of others
        self.sign, self.lam = np.zeros(self.p), np.inf
        self.events_left = 50 * sum(self.X.shape)
        self._set(np.empty(0, dtype=np.intp))

    def _set(self, columns: Indices) -> None:
        self.columns, self.signs = columns, self.sign[columns]
        self.lengths = self.problem.length[columns]
        self.R = self.M[: len(columns)].take(columns, axis=1)

    def __contains__(self, j: int) -> bool:
        return bool(self.sign[j])

    def rank(self) -> int:
        """That of all the features, in or out."""
        return find_basis(self.problem, self.X).rank

    def least_squares(self) -> Array:
        """(XᵀX)⁻¹Xᵀy for the active columns."""
        w0 = _solve(self.R, self.M[: len(self.R), self.p])
        self.size = np.abs(w0)
        w0[self.size * self.lengths <= self.problem.y_noise] = 0
        return w0

    def solve(self, b: Array) -> Array:
        """(XᵀX)⁻¹b for the active columns."""
        return _solve(self.R, _solve(self.R, b, transposed=True))

    def next_knot(self, w0: Array, shrink: Array) -> tuple[float, int]:
        """The next λ at which a feature enters or leaves, and that feature. The last knot is 0.

        Like w = w0 − λ·shrink, each pull 2xⱼᵀ(y − Xw) is a straight line, pull0 + λ·drift.
        """
        if (left := self.events_left) == 0:
            raise ValueError(
                "The lasso path is lost in rounding. Remove columns that are near copies."
            )
        problem, M, p, m, lam = self.problem, self.M, self.p, len(self.R), self.lam
        active, signs = self.columns, self.signs
        products = M[m:, p].dot(M[m:])
        drift = _solve(self.R, signs, transposed=True).dot(M[:m, :p])
        pull0, residual = 2 * products[:p], math.sqrt(products[p])

        # The λ at which each inactive pull reaches ±λ, and each active w reaches zero.
        gap, speed = np.abs(pull0), 1 - np.sign(pull0) * drift
        gap[active], speed[active] = -signs * w0, -signs * shrink
        when = np.where(gap > 0, lam, 0.0)  # one that is already there goes at once
        np.divide(gap, speed, out=when, where=(gap > 0) & (speed > gap / lam))
        while True:
            j = int((when >= when.max() * TIE).argmax())  # the first of a tie, so it cannot cycle
            if when[j] == 0 or self.sign[j] or self.apart[j]:
                break
            # A pull may be only rounding, as when the feature is a mix of the active ones.
            noise = problem.noise[j] + np.abs(_solve(self.R, M[:m, j])).dot(problem.noise[active])
            if gap[j] / 2 > noise * residual + problem.y_noise * dnrm2(M[m:, j]):
                break
            # Rule out all the plain cases along with it, since wide data have thousands.
            plain = (gap <= 2 * residual * problem.noise) | (residual <= problem.y_noise)
            when[j] = when[plain & (self.sign == 0)] = 0
        self.lam = lam if when[j] >= lam * TIE else float(when[j])
        self.pull0, self.events_left = pull0, left - 1
        return self.lam, j

    def with_zeros(self, moved: Array) -> Array:
        """All p coefficients from the active ones. One that is only rounding becomes exactly 0."""
        rounding = self.problem.y_noise + 8 * EPS * self.size.dot(self.lengths)
        w = np.zeros(self.p)
        real = moved * self.signs > (1 - TIE) * self.size + rounding / self.lengths
        w[self.columns] = moved * real
        return w

    def add(self, j: int) -> None:
        self.sign[j] = math.copysign(1, self.pull0[j])
        if self.to_add[j]:
            self.M = np.vstack([self.M, np.zeros(self.p + 1)])
            self.M[-1, j], self.to_add[j] = self.to_add[j], 0
        _reflect(self.M[len(self.columns) :], j)
        self._set(np.concatenate([self.columns, [j]]))

    def remove(self, j: int) -> None:
        place, rest = int((self.columns == j).argmax()), self.columns[self.columns != j]
        self.sign[j] = 0
        for i in range(place, len(rest)):
            _reflect(self.M[i : i + 2], rest[i])
        self._set(rest)


def _reflect(rows: Array, j: int) -> None:
    """A Householder reflection, in place, that leaves column j with zeros below its first row."""
    v = rows[:, j].copy()
    top = -math.copysign(dnrm2(v), v[0])
    v[0] -= top
    rows += v[:, None] * (v.dot(rows) / (top * v[0]))
    rows[1:, j] = 0


def _solve(R: Array, b: Array, transposed: bool = False) -> Array:
    """Back-substitution with an upper triangle."""
    return dtrsv(R, b, trans=transposed) if len(b) else np.empty(0)


def between(knots: Array, W: Array, lams: Array) -> Array:
    """Read the path off at any λ, by straight lines between the knots."""
    # A λ within rounding of a knot is that knot, so that its zeros stay exact.
    below = np.minimum(np.searchsorted(-knots * TIE, -lams), len(knots) - 1)
    above = np.maximum(below - 1, 0)
    inside = (above < below) & (lams * TIE > knots[below])
    share = np.zeros(len(lams))
    np.divide(lams - knots[below], knots[above] - knots[below], out=share, where=inside)
    return W[below] + share[:, None] * (W[above] - W[below])
