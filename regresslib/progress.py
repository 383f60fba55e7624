"""A progress bar that appears only once the work has turned out to be slow."""

from collections.abc import Generator, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from operator import length_hint
from time import monotonic
from typing import Any, TypeVar

PATIENCE = 2.0  # seconds
T = TypeVar("T")


@dataclass
class _Job:
    title: str
    total: int | None
    done: int = 0
    due: float = field(default_factory=lambda: monotonic() + PATIENCE)
    bar: Any = None

    def show(self) -> None:
        from tqdm import tqdm

        if self.bar is None:
            self.bar = tqdm(desc=self.title, total=self.total, initial=self.done, leave=False)
        self.bar.n, self.due = self.done, monotonic() + 0.25
        self.bar.refresh()


_outermost: ContextVar[_Job | None] = ContextVar("job", default=None)


def progress(items: Iterable[T], title: str, total: int | None = None) -> Generator[T, None, None]:
    """Loop over `items`. Loops inside this one draw no bar of their own, but keep this one alive.

    Use it in a `for` statement, which ends the bar on an error, as a comprehension may not.
    The environment variable TQDM_DISABLE=1 turns every bar off.
    """
    own = _Job(title, total or length_hint(items) or None)
    job = _outermost.get() or own
    _outermost.set(job)
    try:
        for item in items:
            if monotonic() >= job.due:
                job.show()
            yield item
            own.done += 1
    finally:
        if job is own:
            _outermost.set(None)
        if own.bar is not None:
            own.bar.close()
