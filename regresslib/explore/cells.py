"""What the kernel knows of the notebook's cells: which one is running, and since when."""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

_owned: dict[str, list[Callable[[], None]]] = defaultdict(list)
_hurry_until = 0.0


def _request() -> dict[str, Any]:
    shell: Any = get_ipython()
    return shell.get_parent().get("metadata", {}) if hasattr(shell, "get_parent") else {}


def current() -> str | None:
    """The running cell's id. A notebook in a browser sends one; nbval and a build do not."""
    return _request().get("cellId")


def when_run_again(close: Callable[[], None]) -> None:
    """Call this when the running cell is run again, or has been deleted."""
    shell: Any = get_ipython()
    if cell := current():
        if _before not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before)
            shell.events.register("post_run_cell", _after)
            _before(None)
        _owned[cell].append(close)


def in_a_hurry() -> bool:
    """Are cells being run? A long one does not count, or it would leave the sliders waiting."""
    return time.monotonic() < _hurry_until


def _before(_: object) -> None:
    global _hurry_until
    _hurry_until = time.monotonic() + 2
    for cell in [current() or "", *_request().get("deletedCells", [])]:
        for close in _owned.pop(cell, []):
            close()


def _after(_: object) -> None:
    global _hurry_until
    _hurry_until = time.monotonic() + 0.15  # in Run All, the next cell starts sooner than this
