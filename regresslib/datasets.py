"""The course's data sets. `data/README.md` gives the origin and licence of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Array, Names, numbers
from .display import Table, Tabular
from .shipped import folder
from .words import _, ngettext

if TYPE_CHECKING:
    import pandas as pd

NAMES = (
    "abalone", "anscombe", "cement", "diabetes", "hilbert", "mcycle", "meatspec",
    "prostate", "wave",
)  # fmt: skip
EXAMPLES = ("allotments", "penguins", "new_penguins")
WAVE_NOISE = 0.03
MOST_NOTES = 40


class Encoder(Protocol):
    """What `read_table` remembers of how it turned raw columns into features."""

    @property
    def features(self) -> Names: ...

    def decode(self, X: Array) -> Iterator[tuple[str, list]]: ...

    def encode(
        self, source: Any, sheet: str | int | None, encoding: str | None, decimal: str | None
    ) -> "pd.DataFrame": ...


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Tabular):
    """Features X (n × p) with their names, and a target y (n)."""

    X: Array
    y: Array
    features: Names
    target: str = "y"
    name: str = "data"
    groups: NDArray[np.str_] | None = None  # a label for each row, such as "train"
    notes: tuple[str, ...] = ()
    rows: NDArray[Any] | None = None  # each row's number in its file, or its label in a DataFrame
    encoder: Encoder | None = None
    # The columns that `read_table` dropped, by name, with a value for each row. Folds follow them.
    ids: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # labels, which may repeat
    dates: Mapping[str, Array] = field(default_factory=dict)  # in time order, and NaN if unknown

    @property
    def frame(self) -> "pd.DataFrame":
        """X as a DataFrame. Fit on this, and the result carries the features' names."""
        import pandas as pd

        return pd.DataFrame(self.X, columns=list(self.features), copy=True)

    def encode(
        self,
        new: Any,
        *,
        sheet: str | int | None = None,
        encoding: str | None = None,
        decimal: str | None = None,
    ) -> "pd.DataFrame":
        """New raw rows in the columns of `frame`, ready for `predict`: one for each, in order.

        `new` is a path, a DataFrame, or a dict of columns or of one row's values. Columns are
        matched by name, and others are ignored. An unseen category or a gap is refused.

        >>> load("wave").encode({"X": [0.2, 0.7]}).to_dict("list")
        {'x': [0.2, 0.7]}
        """
        import pandas as pd

        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}.")
        if isinstance(new, Mapping | pd.Series):
            new = dict(new)
            new = pd.DataFrame(new if any(map(np.ndim, new.values())) else [new])
        if encoder := self._own_encoder():
            return encoder.encode(new, sheet, encoding, decimal)
        # These features were numbers from the start, so there is nothing to recode.
        if not isinstance(new, pd.DataFrame):
            raise ValueError(
                f"{self.name} did not come from read_table, so it takes a DataFrame or a dict. "
                "For a file, pass pandas.read_csv(path) or pandas.read_excel(path)."
            )
        places = {str(name).strip().casefold(): j for j, name in enumerate(new.columns)}
        places |= {str(name): j for j, name in enumerate(new.columns)}
        found = [places.get(name, places.get(name.casefold())) for name in self.features]
        if absent := [name for name, j in zip(self.features, found, strict=True) if j is None]:
            raise ValueError(f"The new rows lack the columns {absent}. They have {[*new.columns]}.")
        X = numbers(new.iloc[:, found], "The new table")
        return pd.DataFrame(X, new.index, list(self.features), copy=True)

    def _own_encoder(self) -> Encoder | None:
        return self.encoder if self.encoder and self.encoder.features == self.features else None

    def subset(self, rows: Any) -> "Dataset":
        """The rows of a named group, or those picked by a slice, a mask or row numbers."""
        if isinstance(rows, str):
            known = [] if self.groups is None else sorted(set(self.groups.tolist()))
            if rows not in known:
                raise ValueError(f"{self.name} has no group {rows!r}. Its groups are {known}.")
            rows = self.groups == rows
        if hasattr(rows, "iloc") and rows.dtype.kind == "b":
            self._check_order(list(rows.index))
        groups = None if self.groups is None else self.groups[rows]
        labels = None if self.rows is None else self.rows[rows]
        X, y = self.X[rows].copy(), self.y[rows].copy()
        ids = {name: column[rows] for name, column in self.ids.items()}
        dates = {name: column[rows] for name, column in self.dates.items()}
        return replace(self, X=X, y=y, groups=groups, rows=labels, ids=ids, dates=dates)

    def _check_order(self, index: list) -> None:
        """A mask may be labelled as the table that was read is, or as `frame` is."""
        for labels in ([] if self.rows is None else list(self.rows), list(range(len(self.y)))):
            if set(index) == set(labels):
                if index != labels:
                    raise ValueError(
                        f"The mask's index has the same row labels as {self.name}, in another "
                        "order. Pass mask.loc[data.rows] if it comes from the table that was "
                        "read, or mask.sort_index().to_numpy() if it comes from data.frame."
                    )
                return

    def sample(self, most: int) -> "Dataset":
        """A copy, thinned to `most` rows at random if it has more."""
        return self.subset(np.sort(np.random.default_rng(0).permutation(len(self.y))[:most]))

    def table(self) -> Table:
        names = [*self.features, _("{target} (target)").format(target=self.target)]
        rows = [
            [name, column.mean(), column.std(), column.min(), column.max()]
            for name, column in zip(names, [*self.X.T, self.y], strict=True)
        ]
        p = len(self.features)
        title = ngettext("{name}: {n} rows, {p} feature", "{name}: {n} rows, {p} features", p)
        title = title.format(name=self.name, n=len(self.y), p=p)
        return Table(["", _("mean"), _("sd"), _("min"), _("max")], rows, title, self.notes)

    def head(self, n: int = 5) -> Table:
        """The first rows as they were understood, with each category by its name."""
        X, y = self.X[:n], self.y[:n]
        raw = self._own_encoder()
        columns = [*(raw.decode(X) if raw else zip(self.features, X.T, strict=True))]
        names, values = zip(
            *columns, (_("{target} (target)").format(target=self.target), y), strict=True
        )
        labels = range(len(y)) if self.rows is None else map(str, self.rows[:n])
        rows = list(zip(labels, *values, strict=False))
        return Table([_("row"), *names], rows, _("The first rows, as understood"), digits=10)

    def _shown(self) -> list[Table]:
        table = self.table()
        if (more := len(self.notes) - MOST_NOTES) > 0:
            table = replace(
                table,
                notes=[*self.notes[:MOST_NOTES], _("{more} more are in .notes.").format(more=more)],
            )
        return [table, self.head()] if self.encoder else [table]


def wave_truth(x: ArrayLike) -> Array:
    """The curve that `wave` scatters around."""
    x = np.asarray(x, dtype=float)
    return 3 + 1.7 * x + 0.1 * np.sin(30 * x)


def example_file(name: str = "penguins") -> Path:
    """A table as people really have them, with text columns and gaps, for `read_table`."""
    if name not in EXAMPLES:
        raise ValueError(f"There is no example {name!r}. Choose one of: {', '.join(EXAMPLES)}.")
    return folder("data") / f"{name}.csv"


def load(name: str) -> Dataset:
    """A fresh copy of one of the data sets in `NAMES`.

    >>> load("cement").X.shape
    (13, 4)
    """
    if name not in NAMES:
        raise ValueError(f"There is no data set {name!r}. Choose one of: {', '.join(NAMES)}.")
    cells = np.loadtxt(folder("data") / f"{name}.csv", delimiter=",", dtype=str, encoding="utf-8")
    groups = None
    if cells[0, 0] == "group":
        groups, cells = cells[1:, 0], cells[:, 1:]
    *features, target = cells[0].tolist()
    X, y = cells[1:, :-1].astype(float), cells[1:, -1].astype(float)
    return Dataset(X, y, tuple(features), target, name, groups)
