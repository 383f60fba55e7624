"""The helper library of a course on linear regression: `import regresslib as rl`.

Every method minimises RSS + λ·penalty, never penalises the intercept, and returns
coefficients in the data's own units.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import datasets
from .cross_validation import lasso_cv, lwlr_cv, ridge_cv
from .datasets import Dataset
from .display import table
from .forward_stagewise import stagewise
from .lasso_regression import lasso, lasso_path
from .least_squares import ols
from .locally_weighted import lwlr
from .results import CoefPath, Fit, Selection
from .ridge_regression import ConvergenceWarning, ridge, ridge_path, ridge_steps
from .simulation import ErrorParts, bias_variance
from .spectrum import condition_number, effective_df

if TYPE_CHECKING:
    from .comparison import compare
    from .exercises import exercise
    from .tables import read_table

__version__ = "0.1.0"
__all__ = [
    "CoefPath",
    "ConvergenceWarning",
    "Dataset",
    "ErrorParts",
    "Fit",
    "Selection",
    "bias_variance",
    "compare",
    "condition_number",
    "datasets",
    "effective_df",
    "exercise",
    "lasso",
    "lasso_cv",
    "lasso_path",
    "lwlr",
    "lwlr_cv",
    "ols",
    "read_table",
    "ridge",
    "ridge_cv",
    "ridge_path",
    "ridge_steps",
    "stagewise",
    "table",
]

# These bring in pandas, matplotlib or widgets, so they load when they are first used.
_LATER = {"compare": "comparison", "exercise": "exercises", "read_table": "tables"}


def __getattr__(name: str) -> Any:
    if name in ("explore", "plots"):
        return import_module(f".{name}", __name__)
    if name in _LATER:
        return getattr(import_module(f".{_LATER[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "explore", "plots"]
