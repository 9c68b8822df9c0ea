"""What the viewer's LSH neighbours watched. The lists come with the viewers, since they depend on who else there is."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.products import Paths, along
from matinee.recommending.sources.source import Source


@dataclass(frozen=True)
class Neighbours(Source):
    same_title: sparse.csr_array

    wording = "neighbours"

    @classmethod
    def fit(cls, past: Past, before: Self | None) -> Self:
        return cls(sparse.eye_array(past.titles, dtype=np.float32, format="csr"))

    def paths(self, viewers: Histories) -> Paths:
        return viewers.from_neighbours, self.same_title

    def signals(self, viewers: Histories, candidates: np.ndarray) -> list[np.ndarray]:
        return [along(self.paths(viewers), candidates)]

    def bonds(self, watched: np.ndarray, offered: np.ndarray) -> np.ndarray:
        return np.zeros(len(watched))


def with_lsh_lists(histories: Histories, viewers: np.ndarray, lists: pd.DataFrame) -> Histories:
    """`viewers` are the sorted codes of the histories' rows, and `lists` has `viewer`, `rank` and `item`."""
    entries = (1 / np.sqrt(lists["rank"]), (np.searchsorted(viewers, lists["viewer"]), lists["item"]))
    return replace(histories, from_neighbours=sparse.csr_array(entries, shape=histories.seen.shape, dtype=np.float32))
