"""What ties a table's rows to each other: a shared identifier, being copies, or their dates."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import comb
from typing import Any

import numpy as np

from ..checks import Array, Indices
from ..display import OR, listing
from ..words import _

COPIES = None  # stands among the names of identifiers, for rows that are equal in every column


@dataclass(frozen=True, eq=False)
class Ties:
    """Rows of one `group` stay on one side of a split, and `time` says which rows came first."""

    group: Indices
    time: Array | None = None
    shared: tuple[str | None, ...] = ()  # the identifiers that the rows of a group have in common
    date: str = ""

    @property
    def count(self) -> int:
        return _kinds(self.group)

    @property
    def independent(self) -> bool:
        return self.time is None and self.count == len(self.group)

    @property
    def in_common(self) -> str:
        copies, same = _("the same value in every column"), _("the same {name}")
        each = (copies if name is COPIES else same.format(name=name) for name in self.shared)
        return listing(each, None, by=OR)

    def subset(self, rows: Indices) -> "Ties":
        time = None if self.time is None else self.time[rows]
        return replace(self, group=self.group[rows], time=time)


def find_ties(X: Array, y: Array, ids: Mapping[str, Any], dates: Mapping[str, Array]) -> Ties:
    """Rows are in one group if a chain of shared identifiers and copies leads between them."""
    n = len(y)
    links: dict[str | None, Indices] = {name: numbered(ids[name], n, name) for name in ids}
    links[COPIES] = _copies(X, y)
    # A label that never repeats ties no rows, and one that all rows share tells nothing.
    links = {name: labels for name, labels in links.items() if 1 < _kinds(labels) < n}
    date = _clock(dates)
    return Ties(_joined(links.values(), n), dates.get(date), tuple(links), date)


def numbered(labels: Any, n: int, name: str) -> Indices:
    """A number for each label. A row whose label is missing gets a number of its own."""
    values = np.asarray(labels, dtype=object)
    if values.shape not in [(n,), (n, 1)]:
        raise ValueError(
            f"{name} must be a label for each of the {n} rows, not of shape {values.shape}. "
            "If read_table dropped rows, data.rows says which it kept."
        )
    seen: dict[object, int] = {}
    missing = ("", "nan", "None", "<NA>", "NaT")
    firsts = [i if str(v) in missing else seen.setdefault(v, i) for i, v in enumerate(values.flat)]
    return np.array(firsts)


def _kinds(labels: Indices) -> int:
    return int(np.count_nonzero(np.bincount(labels)))


def _joined(links: Iterable[Indices], n: int) -> Indices:
    links = list(links)
    if len(links) < 2:
        return links[0] if links else np.arange(n)
    from scipy.sparse import coo_array, csgraph

    # Each row has an edge to the first row with its label.
    edges = np.tile(np.arange(n), len(links)), np.concatenate(links)
    return csgraph.connected_components(coo_array((np.ones(len(edges[0])), edges), (n, n)))[1]


def _firsts(columns: Iterable[Any], n: int) -> Indices:
    """For each row, the first row that equals it in all these columns."""
    firsts, rows = np.zeros(n, dtype=np.intp), np.arange(n)
    for column in columns:
        key = firsts[rows] * n + np.unique(column[rows], return_inverse=True)[1]
        __, first, kind, sizes = np.unique(key, True, True, True)
        firsts[rows] = rows[first][kind]
        rows = rows[sizes[kind] > 1]  # a row that is alone stays alone
        if not len(rows):
            break
    return firsts


def _pairs(labels: Any) -> float:
    sizes = np.unique(labels, return_counts=True)[1]
    return float(sizes @ (sizes - 1) / 2)


def _copies(X: Array, y: Array) -> Indices:
    """For each row, the first of its exact copies, if there are far more than chance would make.

    Rows of a few coarse columns are often equal by chance. New rows will equal them too, so to
    keep them together would overstate the error.
    """
    n = len(y)
    if np.diff(np.sort(y)).all():
        return np.arange(n)
    # A random mixture of the columns tells most rows apart at once, which saves many sorts.
    mixture = np.einsum("ij,j->i", X, np.random.default_rng(0).random(X.shape[1]))
    if np.diff(np.sort(mixture + y)).all():
        return np.arange(n)
    setting = _firsts([mixture, *X.T], n)
    firsts = _firsts([setting, y], n)
    sizes = np.bincount(firsts)
    # One kind of row may simply be common, as the customer who bought nothing is.
    common = sizes[firsts] > max(n / 10, 5 * np.median(sizes[sizes > 0]))
    firsts[common] = np.flatnonzero(common)
    if not (found := _pairs(firsts)):
        return firsts
    # If a few settings of X have many targets each, copies must not count as ties of the target.
    distinct = np.flatnonzero(firsts == np.arange(n))
    targets = y[distinct] if len(distinct) > 2 * _kinds(setting) else y
    agree = [_pairs(column) / comb(len(column), 2) for column in [targets, *X.T]]
    if_unrelated = comb(n, 2) * np.prod(agree)
    # Related columns agree more often than that. But then chance also makes near copies:
    # rows with equal features, whose targets are one step apart.
    levels, level = np.unique(y, return_inverse=True)
    steps = np.diff(levels, append=np.inf)
    coarse = len(levels) <= 10 < len(distinct) / 2  # a rating, with steps of any size
    has_next = steps <= (steps[:-1].max(initial=0) if coarse else 1.5 * steps.min())
    cells = setting * n + level
    ordered, above = np.sort(cells), cells[has_next[level]] + 1
    near = np.sum(np.searchsorted(ordered, above, "right") - np.searchsorted(ordered, above))
    chance = max(if_unrelated, near / 2)
    return firsts if found > 10 * (chance + min(np.sqrt(chance), 1)) else np.arange(n)


def _clock(dates: Mapping[str, Array]) -> str:
    """The date that the rows are sorted by, or else the latest: a sale's, and not a birth's."""
    ranks = {}
    for name, column in dates.items():
        known = column[~np.isnan(column)]
        if 2 * len(known) > len(column) and np.ptp(known) > 0:
            steps = np.diff(known)
            ranks[name] = (steps.min() >= 0 or steps.max() <= 0, np.median(known))
    return max(ranks, key=lambda name: ranks[name], default="")
