"""The helper library of a course on linear regression: `import regresslib as rl`.

Every method minimises RSS + λ·penalty, never penalises the intercept, and returns
coefficients in the data's own units.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import library
from .library import *  # noqa: F403
from .words import language

if TYPE_CHECKING:
    from .exercises import exercise
    from .reports import compare
    from .tables import read_table

__version__ = "0.2.0"
__all__ = ["compare", "exercise", "language", "read_table"]
__all__ += library.__all__

# These bring in pandas, matplotlib or widgets, so they load when they are first used.
_LATER = {"compare": "reports", "exercise": "exercises", "read_table": "tables"}


def __getattr__(name: str) -> Any:
    if name in ("explore", "plots"):
        return import_module(f".{name}", __name__)
    if name in _LATER:
        return getattr(import_module(f".{_LATER[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "explore", "plots"]
