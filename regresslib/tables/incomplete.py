"""The rows that were dropped for their gaps, kept for a model that can fill them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..checks import Array
from .recoding import Rule


@dataclass(frozen=True, eq=False)
class Incomplete:
    lost: np.ndarray  # for every row of the table, whether it is one of these
    labels: pd.Index  # of every row, as are the identifiers and the dates
    ids: dict[str, np.ndarray]
    dates: dict[str, Array]
    values: Array  # of these rows alone, with a column for each rule
    rules: dict[str, Rule]

    def restore(self, complete: pd.DataFrame) -> pd.DataFrame:
        """The complete rows' raw columns, with these rows back in their places. A gap is NaN."""
        lost, columns = dict(zip(self.rules, self.values.T, strict=True)), {}
        for name in map(str, complete):
            levels = self.rules[name].levels
            column = np.empty(len(self.lost), object if levels else float)
            column[~self.lost] = complete[name]
            column[self.lost] = self.rules[name].raw(lost[name])
            columns[name] = column
        return pd.DataFrame(columns, self.labels)
