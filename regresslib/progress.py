"""A progress bar that appears only once the work has turned out to be slow."""

from collections.abc import Generator, Iterable
from contextvars import ContextVar
from itertools import chain
from operator import length_hint
from time import monotonic
from typing import TypeVar

from tqdm import tqdm

from .words import _

PATIENCE = 2.0  # seconds
T = TypeVar("T")
_drawn = ContextVar("drawn", default=False)


def progress(items: Iterable[T], title: str, total: int | None = None) -> Generator[T, None, None]:
    """Loop over `items`. There is one bar at a time, and none under TQDM_DISABLE=1.

    Use it in a `for` statement, which ends the bar on an error, as a comprehension may not.
    The title is translated here, so mark it with `N_`.
    """
    # tqdm(delay=…) flushes the streams even for quick work: a millisecond a call in a notebook.
    total, rest, due = total or length_hint(items) or None, iter(items), monotonic() + PATIENCE
    for done, item in enumerate(rest):
        if monotonic() >= due and not _drawn.get():
            _drawn.set(True)
            try:
                yield from tqdm(chain([item], rest), _(title), total, leave=False, initial=done)
            finally:
                _drawn.set(False)
        else:
            yield item
