"""Folds that follow a table's groups, copies and dates (lessons 07 and 10)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from .. import checks
from ..checks import Array, Indices
from ..datasets import Dataset
from ..display import sentences
from ..words import _
from .ties import COPIES, Ties, find_ties, numbered

Split = tuple[Indices, Indices]  # the rows to fit, and the rows held out
Part = tuple[Indices | None, Indices]  # the same, with None for "all the others"


@dataclass(frozen=True, repr=False, eq=False)
class Folds:
    """A loop over it gives (rows to fit, rows held out), and it prints as what it is."""

    parts: list[Part]
    ties: tuple[Ties, ...]  # what a further split should respect: the first of them that it can
    description: str
    shuffled: bool  # there is no more to say of them than how many they are

    def __repr__(self) -> str:
        return self.description

    def __len__(self) -> int:
        return len(self.parts)

    def __iter__(self) -> Iterator[Split]:
        rows = np.arange(len(self.ties[0].group))
        for kept, held in self.parts:
            yield np.delete(rows, held) if kept is None else kept, held

    def within(self, rows: Indices, most: int = 5) -> "Folds":
        """Folds of the same kind for just these rows, to choose a setting inside a split."""
        for whole in [*self.ties, Ties(np.arange(len(self.ties[0].group)))]:
            ties = whole.subset(rows)
            if len(parts := _deal(ties, min(most, ties.count), 0)) > 1:
                break
        return Folds(parts, (ties,), _describe(ties, parts), ties.independent)

    def some(self, held: Indices, most: int) -> Indices:
        """At most so many of a fold's rows, from all its groups and dates."""
        return (held if self.shuffled else np.random.default_rng(0).permutation(held))[:most]

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """With `get_n_splits`, this is what scikit-learn asks of a `cv`."""
        if (n := np.shape(X)[0]) != len(self.ties[0].group):
            raise ValueError(
                f"These folds are for {len(self.ties[0].group)} rows, but X has {n}. "
                "Make them from the same table, with rl.folds_for(data)."
            )
        return iter(self)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(self)


def folds_for(data: Dataset, folds: Any = 5, *, groups: Any = None, seed: int = 0) -> Folds:
    """A table's own folds, for `folds=` here and for `cv=` in scikit-learn.

    - Rows that share an identifier, or a label in `groups`, stay on one side of every split.
    - So do exact copies of a row, if chance cannot explain them.
    - With a date, each fold is predicted from earlier rows only, and from other groups.
    - Any other table is shuffled by `seed`, and cut into equal parts.

    `folds` is how many. A label for each row, or a scikit-learn splitter, overrules all this.

    >>> from regresslib import datasets, ridge_cv
    >>> data = datasets.load("prostate")
    >>> folds = folds_for(data, 10)
    >>> folds
    10 folds of shuffled rows.
    >>> len(ridge_cv(data.X, data.y, [1, 10], folds=folds).mse)
    2
    """
    data = checks.dataset(data, "folds_for")
    return make_folds(data.X, data.y, table_ties(data, groups, folds), folds, seed)


def table_ties(data: Dataset, groups: Any = None, folds: Any = None) -> Ties:
    """The ties of a Dataset, with `groups` in place of its identifiers."""
    for name, labels in [("groups", groups), ("folds", folds)]:
        own = [] if data.rows is None else list(data.rows)
        index = list(labels.index) if hasattr(labels, "iloc") else own
        if index not in (own, list(range(len(index)))) and len(index) == len(own):
            raise ValueError(
                f"The row labels of {name} are not those of {data.name}, in its order. Pass "
                f"{name}.loc[data.rows] or, if the positions are right, {name}.to_numpy()."
            )
    if groups is None:
        return find_ties(data.X, data.y, data.ids, data.dates)
    group = numbered(groups, len(data.y), "groups")
    name = _("label in groups")
    ties = find_ties(data.X, data.y, {name: group}, data.dates)
    return ties if group.any() else replace(ties, group=group, shared=(name,))


def make_folds(X: Array, y: Array, ties: Ties, folds: Any, seed: int) -> Folds:
    """Folds from a number and the table's ties, or from what the caller gave in their place."""
    if isinstance(folds, Folds):
        folds.split(X)
        return folds
    if hasattr(folds, "get_n_splits") or np.iterable(folds) and not isinstance(folds, str):
        return _given(X, y, ties, folds)
    if not isinstance(folds, Integral) or not 2 <= int(folds) <= len(y):
        raise ValueError(
            f"folds must be a whole number from 2 to the {len(y)} rows, a label for each row, "
            f"or a scikit-learn splitter, but got {folds!r}."
        )
    _check_groups(ties, int(folds))
    parts = _deal(ties, int(folds), checks.count(seed, "seed", 0), 5 * (X.shape[1] + 1))
    if len(parts) < 2:
        raise ValueError(
            f"Too few rows have earlier ones, by {ties.date}, to be predicted from. If time plays "
            "no part, pass a fold's label for each row, such as folds=np.arange(len(data.y)) % 5."
        )
    looser = replace(ties, time=None), replace(ties, group=np.arange(len(y)), shared=())
    return Folds(parts, (ties, *looser), _describe(ties, parts), ties.independent)


def _check_groups(ties: Ties, folds: int) -> None:
    count, n, largest = ties.count, len(ties.group), np.bincount(ties.group).max()
    if count == n or (count >= max(folds, 3) and largest <= 0.8 * n):
        return
    ways = [f"folds={count}"] if 3 <= count < folds and largest <= 0.8 * n else []
    if len(set(ties.shared) - {COPIES}) > 1:
        ways.append("groups=data.ids[name], with the identifier that will be new in new rows")
    anyhow = f"folds=np.arange({n}) % 5" if COPIES in ties.shared else f"groups=range({n})"
    ways.append(f"{anyhow}, if new rows will belong to these same groups")
    raise ValueError(
        f"Rows with {ties.in_common} must stay together. That leaves too few groups "
        f"for {folds} folds: {count}, with {largest} of the {n} rows in the largest. "
        f"Pass {'; or '.join(ways)}."
    )


def _deal(ties: Ties, count: int, seed: int, enough: int = 0) -> list[Part]:
    """Shuffle the groups, and deal them into folds. A first fit in time wants `enough` rows."""
    if count < 2:
        return []
    rng = np.random.default_rng(seed)
    __, firsts, group = np.unique(ties.group, return_index=True, return_inverse=True)
    shuffled = np.argsort(firsts)[rng.permutation(len(firsts))]
    turn = np.argsort(shuffled)[group]  # for each row, its group's place in the shuffle
    if ties.time is not None:
        return _forward(ties.time, turn, count, enough)
    rows = np.argsort(turn)
    starts = [hand[0] for hand in np.array_split(np.arange(len(firsts)), count)]
    return [(None, held) for held in np.split(rows, np.searchsorted(turn[rows], starts[1:]))]


def _forward(time: Array, turn: Indices, count: int, enough: int) -> list[Part]:
    """Cut time into a first stretch and `count` more. Predict each from the rows before it."""
    dates = np.sort(time[~np.isnan(time)])
    n, later = len(dates), dates[dates > dates[:1].sum()]
    if not len(later):
        return []
    first = max(n - count * max(n // (count + 1), 1), min(enough, n // 2), n - len(later), 2)
    starts = np.unique(dates[np.linspace(min(first, n - 1), n, count + 1)[:-1].astype(int)])
    stretches = list(zip(starts, [*starts[1:], np.inf], strict=True))
    shares = count if len(stretches) == 1 else 1  # a single stretch is shared among the folds
    parts: list[Part] = []
    for i, (start, stop) in enumerate(stretches * shares):
        before, now = time < start, (start <= time) & (time < stop)
        # A group that is held out takes its past with it, so those with a past take turns.
        old, new = np.intersect1d(turn[now], turn[before]), np.setdiff1d(turn[now], turn[before])
        turns = min(count, max(len(old), 1))
        out = np.isin(turn, np.r_[old[i % turns :: turns], new[i % shares :: shares]])
        kept, held = np.flatnonzero(before & ~out), np.flatnonzero(now & out)
        if len(kept) > 1 and len(held):
            parts.append((kept, held))
    return parts


def _describe(ties: Ties, parts: list[Part]) -> str:
    if ties.independent:
        return _("{count} folds of shuffled rows.").format(count=len(parts))
    said = [_("{count} folds.").format(count=len(parts))]
    if ties.time is not None:
        note = _("Each is predicted from earlier rows only, by {date}.")
        said.append(note.format(date=ties.date))
        if unknown := np.isnan(ties.time).sum():
            said.append(_("Rows without that date take no part: {count}.").format(count=unknown))
    if ties.shared:
        note = _("Rows with {in_common} stay on one side: {count} groups.")
        said.append(note.format(in_common=ties.in_common, count=ties.count))
    return sentences(*said)


def _given(X: Array, y: Array, ties: Ties, folds: Any) -> Folds:
    """The caller's own folds. Rows that they never part stay together in inner splits too."""
    n = len(y)
    if hasattr(folds, "get_n_splits"):
        name = type(folds).__name__
        description = _("{count} folds, from {splitter}.")
        pairs = folds.split(X, y, ties.group if "Group" in name else None)
        parts: list[Part] = [(np.asarray(kept), np.asarray(held)) for kept, held in pairs]
    else:
        description, name = _("{count} folds, from the labels given."), ""
        labels = numbered(folds, n, "folds")
        parts = [(None, np.flatnonzero(labels == label)) for label in np.unique(labels)]
    if len(parts) < 2:
        raise ValueError("folds must part the rows at least twice, to give a standard error.")
    together = np.zeros(n, dtype=np.intp)
    for __, held in parts:
        together[held] += together.max() + 1
        together = np.unique(together, return_inverse=True)[1]
    inner = Ties(together)
    if all(kept is not None and kept.max() < held.min() for kept, held in parts):
        inner = replace(ties, time=np.arange(n, dtype=float), date=_("their order"))
    return Folds(parts, (inner, ties), description.format(count=len(parts), splitter=name), False)
