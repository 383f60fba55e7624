"""The helper library of a course on linear regression: `import regresslib as rl`.

Every method minimises RSS + λ·penalty, never penalises the intercept, and returns
coefficients in the data's own units.
"""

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

__version__ = "0.1.0"
__all__ = [
    "CoefPath",
    "ConvergenceWarning",
    "Dataset",
    "ErrorParts",
    "Fit",
    "Selection",
    "bias_variance",
    "condition_number",
    "datasets",
    "effective_df",
    "lasso",
    "lasso_cv",
    "lasso_path",
    "lwlr",
    "lwlr_cv",
    "ols",
    "ridge",
    "ridge_cv",
    "ridge_path",
    "ridge_steps",
    "stagewise",
    "table",
]
