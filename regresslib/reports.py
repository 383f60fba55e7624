"""Results that show a picture under their table."""

from typing import Any

from .datasets import Dataset
from .judging.comparison import Scores, score_methods


class Comparison(Scores):
    """Each method's cross-validated error, as a table and a plot."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .plots import comparison

        display(self.table(), comparison(self))


def compare(data: Dataset, *, folds: Any = 5, groups: Any = None, seed: int = 0) -> Comparison:
    """Cross-validate every method, choosing λ, k and the number of steps inside each fold.

    The folds, inner ones too, follow the table's groups, copies and dates: `rl.folds_for`
    explains them, and `folds` and `groups`. The result's `.folds` says which were used.

    A gap between two methods is clear if it is over three paired standard errors. Two equally
    good methods pass that at most about one time in twenty. Under five folds the standard error is
    itself so unsure that more are needed: 3.2, 4.3 and 13 for four, three and two folds.
    `.beats(a, b)` applies this rule, and `.behind` lists the methods that the lowest beats.
    """
    return Comparison(**vars(score_methods(data, folds, groups, seed)))
