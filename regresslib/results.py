"""What the methods return: frozen records that show as small tables."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks.arrays import Array, Names, sparse_matrix
from .display import Table, Tabular, sentences
from .words import _


def labels(names: Names | None, p: int) -> Names:
    return names or tuple(f"x{j + 1}" for j in range(p))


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
    weighted: bool = False
    shrunk: bool = False  # by a penalty or a cut, which also settles what the rows leave open
    iterations: int = 0
    warning: str = ""  # why the solver could not vouch for this answer, if it could not

    @property
    def features(self) -> Names:
        return labels(self.names, len(self.coef))

    def predict(self, X: Any) -> Array:
        """One prediction for each row of X."""
        if checks.is_sparse(X):
            return sparse_matrix(X, len(self.coef)) @ self.coef + self.intercept
        return checks.new_rows(X, len(self.coef), self.names) @ self.coef + self.intercept

    def score(self, X: Any, y: ArrayLike) -> float:
        """R² = 1 − RSS / Σ(y − ȳ)². If y never varies: 1 for a perfect fit, otherwise 0."""
        predicted = self.predict(X)
        checks.same_order(X=X, y=y)
        y = checks.vector(y, len(predicted))
        if np.ptp(y) == 0:
            return float(np.allclose(predicted, y, rtol=1e-12, atol=0))
        return float(1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2))

    def table(self) -> Table:
        rows = [(_("intercept"), self.intercept), *zip(self.features, self.coef, strict=True)]
        notes = [self.warning] if self.warning else []
        if self.rank is not None and self.rank < len(self.coef):
            note = _("Rank {rank} of {count}: some columns add nothing new.")
            notes.append(note.format(rank=self.rank, count=len(self.coef)))
        return Table(["", _("coefficient")], rows, self.method, notes)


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
        predictions = checks.new_rows(X, self.coefs.shape[1], self.names) @ self.coefs.T
        predictions += self.intercepts  # in place, as there may be hundreds of models
        return predictions

    def table(self) -> Table:
        shown = sorted({round(i) for i in np.linspace(0, len(self.coefs) - 1, 7)})
        rows = [[i if self.lams is None else self.lams[i], *self.coefs[i]] for i in shown]
        title = _("{method}: {shown} of {count} rows, in the data's own units").format(
            method=self.method, shown=len(shown), count=len(self.coefs)
        )
        return Table([_("step") if self.lams is None else "λ", *self.features], rows, title)


@dataclass(frozen=True, repr=False, eq=False)
class Selection(Result):
    """Cross-validated error for each value in a grid. Larger values are stiffer models."""

    grid: Array
    mse: Array
    se: Array  # the standard error of each mse
    name: str = "λ"
    method: str = ""
    folds: str = ""  # how the rows were split, unless they were simply shuffled or left out singly

    def _index(self, limit: float) -> int:
        return int(np.where(self.mse <= limit, self.grid, -np.inf).argmax())

    @property
    def best(self) -> float:
        """The value with the lowest error; of a tie, the stiffest."""
        return float(self.grid[self._index(self.mse.min())])

    @property
    def limit(self) -> float:
        """The lowest error plus its standard error."""
        return float((self.mse + self.se)[self._index(self.mse.min())])

    @property
    def one_se(self) -> float:
        """The stiffest value whose error is within one standard error of the lowest."""
        return float(self.grid[self._index(self.limit)])

    @property
    def on_edge(self) -> bool:
        return self.best in (self.grid.min(), self.grid.max())

    def table(self) -> Table:
        choices = [(_("best"), self.mse.min()), (_("within one standard error"), self.limit)]
        columns = np.column_stack([self.grid, self.mse, self.se])
        rows = [[label, *columns[self._index(limit)]] for label, limit in choices]
        notes = [self.folds] if self.folds else []
        if self.on_edge:
            low = self.best == self.grid.min()
            way = _("A smaller one may do better.") if low else _("A larger one may do better.")
            note = _("Warning: the best {name} is on the grid's edge.")
            notes.append(sentences(note.format(name=self.name), way))
        header = ["", self.name, _("mean squared error"), _("standard error")]
        return Table(header, rows, self.method, notes)
