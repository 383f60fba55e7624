"""The helper library of a course on linear regression: `import regresslib as rl`.

Every method minimises RSS + λ·penalty, never penalises the intercept, and returns
coefficients in the data's own units.
"""

from . import datasets
from .datasets import Dataset
from .display import table
from .forward_stagewise import stagewise
from .lasso_regression import lasso, lasso_path
from .least_squares import ols
from .locally_weighted import lwlr
from .results import CoefPath, Fit
from .ridge_regression import ridge, ridge_path
from .simulation import ErrorParts, bias_variance
from .spectrum import condition_number, effective_df

__version__ = "0.1.0"
__all__ = [
    "CoefPath",
    "Dataset",
    "ErrorParts",
    "Fit",
    "bias_variance",
    "condition_number",
    "datasets",
    "effective_df",
    "lasso",
    "lasso_path",
    "lwlr",
    "ols",
    "ridge",
    "ridge_path",
    "stagewise",
    "table",
]
