"""Results that show a picture under their table."""

from .datasets import Dataset
from .judging.comparison import Scores, score_methods


class Comparison(Scores):
    """Each method's cross-validated error, as a table and a plot."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .plots import comparison

        display(self.table(), comparison(self))


def compare(data: Dataset, *, folds: int = 5, seed: int = 0) -> Comparison:
    """Cross-validate every method, choosing λ, k and the number of steps inside each fold."""
    return Comparison(**vars(score_methods(data, folds, seed)))
