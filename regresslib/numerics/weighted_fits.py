"""Many weighted fits at once, and the check that each can be trusted."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..checks import Array, Indices

BLOCK = 2**17  # numbers held at once, so that they stay in the cache


@dataclass
class Near:
    """A few queries with the rows in their reach. Each array has a first axis for the queries."""

    which: Indices
    query: Array
    squared_distances: Array
    A: Array  # the columns of X, then y; just one copy if the queries share an origin
    doubt: Array  # a diagonal of XᵀWX this small may be nothing but error
    rounding: Array  # more of the same, for each unit of weight
    trusted: NDArray[np.bool_] = field(init=False)

    def weigh(self, W: Array) -> tuple[Array, Array]:
        """XᵀWX and XᵀWy, for each query's row of weights."""
        A, p = self.A, self.A.shape[1] - 1
        if len(A) < len(W):
            # XᵀWX = Σ weightᵢ·xᵢxᵢᵀ, so one matrix product serves every query.
            i, j = np.triu_indices(p, m=p + 1)
            step, sums = max(BLOCK // len(i), 64), np.zeros((len(W), len(i)))
            for start in range(0, W.shape[1], step):
                part = A[0, :, start : start + step]
                sums += W[:, start : start + step] @ (part[i] * part[j]).T
            products = np.empty((len(W), p + 1, p + 1))
            products[:, i, j] = products[:, j, i] = sums
        elif p < 5:  # with so few columns, dot products beat a matrix product
            products = np.vecdot((A[:, :p] * W[:, None])[:, :, None], A[:, None])
        else:
            products = (A[:, :p] * W[:, None]) @ A.mT
        return products[:, :p, :p], products[:, :p, p]

    def solve(self, XtWX: Array, XtWy: Array) -> Array:
        """w for each query, or NaN where XᵀWX is too ill-conditioned to be trusted."""
        diagonal = XtWX.diagonal(0, 1, 2)
        scale = np.sqrt(diagonal + self.doubt + diagonal[:, :1] * self.rounding)
        XtWX = XtWX / scale[:, :, None] / scale[:, None]
        # No eigenvalue is below a diagonal less the rest of its row, which often settles it.
        self.trusted = (2 * XtWX.diagonal(0, 1, 2) - np.abs(XtWX).sum(axis=2)).min(axis=1) > 1e-6
        if not self.trusted.all():
            self.trusted = np.linalg.eigvalsh(XtWX)[:, 0] > 1e-6
            XtWX[~self.trusted], scale[~self.trusted] = np.eye(scale.shape[1]), np.nan
        return np.linalg.solve(XtWX, (XtWy / scale)[:, :, None])[:, :, 0] / scale
