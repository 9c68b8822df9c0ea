"""Ragged lists, stored end to end in one column."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from matinee.grouping import spans, starts_run


@dataclass(frozen=True)
class Runs:
    """Where each run of equal values lies in a column."""

    values: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, column: pd.Series | np.ndarray) -> Self:
        values = np.asarray(column)
        starts = np.flatnonzero(starts_run(values))
        return cls(values[starts], starts, np.diff(starts, append=len(values)))

    @classmethod
    def end_to_end(cls, values: np.ndarray, lengths: np.ndarray) -> Self:
        return cls(values, np.cumsum(lengths) - lengths, lengths)

    def rows(self, runs: np.ndarray) -> np.ndarray:
        return spans(self.starts[runs], self.lengths[runs])
