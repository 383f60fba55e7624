"""The part of `rl` that only computes. Explorers and exercises import it under that name."""

from . import datasets
from .datasets import Dataset
from .display import table
from .judging.conditioning import condition_number, effective_df
from .judging.cross_validation import lasso_cv, lwlr_cv, ridge_cv
from .judging.folds import folds_for
from .judging.inference import Inference, infer
from .judging.resampling import Bootstrap, bootstrap
from .judging.simulation import ErrorParts, bias_variance
from .methods.elastic_net import elastic_net
from .methods.lasso import lasso, lasso_path
from .methods.least_squares import ols
from .methods.locally_weighted import lwlr
from .methods.principal_components import pcr
from .methods.ridge import ridge, ridge_path
from .methods.stagewise import stagewise
from .numerics.iterative import ConvergenceWarning, ridge_steps
from .numerics.triangle import NoInference
from .results import CoefPath, Fit, Selection

__all__ = [
    "Bootstrap", "CoefPath", "ConvergenceWarning", "Dataset", "ErrorParts", "Fit", "Inference",
    "NoInference", "Selection", "bias_variance", "bootstrap", "condition_number", "datasets",
    "effective_df", "elastic_net", "folds_for", "infer", "lasso", "lasso_cv", "lasso_path", "lwlr",
    "lwlr_cv", "ols", "pcr", "ridge", "ridge_cv", "ridge_path", "ridge_steps", "stagewise", "table",
]  # fmt: skip
