"""What the methods return: frozen records that show as small tables."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array, Names
from .display import Table, Tabular


def labels(names: Names | None, p: int) -> Names:
    return names or tuple(f"x{j + 1}" for j in range(p))


def sample_rows(length: int) -> list[int]:
    """Up to seven evenly spaced row numbers, both ends among them."""
    return sorted({round(i) for i in np.linspace(0, length - 1, 7)})


class Result(Tabular):
    """A record whose arrays cannot be changed."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Result):
    """One linear model, ŷ = X @ coef + intercept, in the data's own units."""

    coef: Array
    intercept: float
    rank: int | None  # independent columns, intercept apart; None if the solver never counts them
    method: str = ""
    names: Names | None = None
    warning: str = ""

    @property
    def features(self) -> Names:
        return labels(self.names, len(self.coef))

    def predict(self, X: Any) -> Array:
        """One prediction for each row of X."""
        if checks.is_sparse(X):
            from .sparse import checked

            return checked(X, len(self.coef)) @ self.coef + self.intercept
        return checks.new_rows(X, len(self.coef), self.names) @ self.coef + self.intercept

    def score(self, X: Any, y: ArrayLike) -> float:
        """R² = 1 − RSS / Σ(y − ȳ)². If y never varies: 1 for a perfect fit, otherwise 0."""
        predicted = self.predict(X)
        y = checks.vector(y, len(predicted))
        if np.ptp(y) == 0:
            return float(np.allclose(predicted, y, rtol=1e-12, atol=0))
        return float(1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2))

    def table(self) -> Table:
        rows = [("intercept", self.intercept), *zip(self.features, self.coef, strict=True)]
        notes = [self.warning] if self.warning else []
        if self.rank is not None and self.rank < len(self.coef):
            notes.append(f"Rank {self.rank} of {len(self.coef)}: some columns add nothing new.")
        return Table(["", "coefficient"], rows, self.method, notes)


@dataclass(frozen=True, repr=False, eq=False)
class CoefPath(Result):
    """A sequence of linear models: one row for each λ, or for each step."""

    coefs: Array
    standardized: Array  # coefs × each feature's standard deviation: what a trace plots
    intercepts: Array
    lams: Array | None
    method: str = ""
    names: Names | None = None

    @property
    def features(self) -> Names:
        return labels(self.names, self.coefs.shape[1])

    def predict(self, X: ArrayLike) -> Array:
        """Predictions, with a row for each row of X and a column for each model."""
        return checks.new_rows(X, self.coefs.shape[1], self.names) @ self.coefs.T + self.intercepts

    def table(self) -> Table:
        shown = sample_rows(len(self.coefs))
        rows = [[i if self.lams is None else self.lams[i], *self.coefs[i]] for i in shown]
        title = f"{self.method}: {len(shown)} of {len(self.coefs)} rows, in the data's own units"
        return Table(["step" if self.lams is None else "λ", *self.features], rows, title)
