"""The part of `rl` that only computes. Explorers and exercises import it under that name."""

from . import datasets
from .datasets import Dataset
from .display import table
from .judging.conditioning import condition_number, effective_df
from .judging.cross_validation import lasso_cv, lwlr_cv, ridge_cv
from .judging.inference import Inference, infer
from .judging.resampling import Bootstrap, bootstrap
from .judging.simulation import ErrorParts, bias_variance
from .methods.lasso import lasso, lasso_path
from .methods.least_squares import ols
from .methods.locally_weighted import lwlr
from .methods.ridge import ridge, ridge_path
from .methods.stagewise import stagewise
from .numerics.iterative import ConvergenceWarning, ridge_steps
from .numerics.triangle import NoInference
from .results import CoefPath, Fit, Selection

__all__ = [
    "CoefPath", "ConvergenceWarning", "Dataset", "ErrorParts", "Fit", "Selection",
    "bias_variance", "condition_number", "datasets", "effective_df", "lasso", "lasso_cv",
    "lasso_path", "lwlr", "lwlr_cv", "ols", "ridge", "ridge_cv", "ridge_path", "ridge_steps",
    "stagewise", "table", "Bootstrap", "Inference", "NoInference", "bootstrap", "infer",
]  # fmt: skip
