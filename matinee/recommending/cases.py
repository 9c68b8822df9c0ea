"""The viewers who came back after a cut, and the titles that they went on to."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, starts_run
from matinee.recommending.first_clicks import FirstClicks

MOST_CASES = 2500


@dataclass(frozen=True)
class Cases:
    cut: int
    viewers: np.ndarray
    wanted: pd.DataFrame
    """`case`, a position in `viewers`, and `item`."""

    @classmethod
    def after(cls, firsts: FirstClicks, cut: int, most: int = MOST_CASES) -> "Cases":
        """The first `most` viewers, who in a sample are in the order of a hash."""
        rows = np.flatnonzero(firsts.period == cut - 1)
        arrives = starts_run(firsts.viewer[rows])
        rows = rows[(firsts.place[rows][arrives] > 0)[np.cumsum(arrives) - 1]]
        arrives = starts_run(firsts.viewer[rows])
        wanted = pd.DataFrame({"case": np.cumsum(arrives) - 1, "item": firsts.item[rows]}, dtype=np.int32)
        return cls(cut, firsts.viewer[rows][arrives][:most], wanted[wanted["case"] < most])

    def hits(self, candidates: np.ndarray) -> np.ndarray:
        listed = pair_codes(np.arange(len(candidates))[:, None], candidates)
        return pd.Index(listed.ravel()).isin(pair_codes(self.wanted["case"], self.wanted["item"])).reshape(listed.shape)
