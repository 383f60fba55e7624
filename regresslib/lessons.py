"""What belongs to one lesson, found by name in its folder under `notebooks/source/`."""

from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from .shipped import folder

SOURCE = folder("notebooks") / "source"
__path__ = [str(SOURCE)]  # so that `regresslib.lessons.ridge.exercises` can be imported


def modules(kind: str, containing: str = "") -> Iterator[ModuleType]:
    """Each lesson's "explorers", "figures" or "exercises". Only those with that text are loaded."""
    for path in sorted(SOURCE.glob(f"*/{kind}.py")):
        if containing in path.read_text(encoding="utf-8"):
            yield import_module(f"{__name__}.{path.parent.name}.{kind}")


def function(kind: str, name: str) -> Callable[..., Any]:
    """The function of that name, from whichever lesson defines it."""
    if not name.startswith("_"):
        for module in modules(kind, f"\ndef {name}("):
            return getattr(module, name)
    raise AttributeError(f"Neither the library nor a lesson has {name!r} among its {kind}.")
