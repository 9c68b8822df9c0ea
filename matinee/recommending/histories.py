"""What some viewers had clicked before a cut."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from matinee.grouping import spans
from matinee.recommending.first_clicks import FirstClicks

TITLES_REMEMBERED = 50


@dataclass(frozen=True)
class Histories:
    """A row for each viewer. The entries of `ages` are their latest titles, oldest first."""

    ages: sparse.csr_array
    """Periods from the first click on the title to the cut."""
    seen: sparse.csr_array
    """Every title that they must not be offered."""
    titles: np.ndarray
    span: np.ndarray
    """Periods since their very first click."""
    from_neighbours: sparse.csr_array | None = None
    """Their LSH list, weighted by rank, when that source is in use."""

    @classmethod
    def at(cls, firsts: FirstClicks, cut: int, viewers: np.ndarray, titles: int) -> "Histories":
        """Each of `viewers` must have a click before the cut."""
        starts, ends = (np.searchsorted(firsts.viewer, viewers, side) for side in ("left", "right"))
        rows = spans(starts, ends - starts)
        before = np.repeat(np.arange(len(viewers)), ends - starts)[firsts.period[rows] >= cut]
        counts = np.bincount(before, minlength=len(viewers))
        kept = np.minimum(counts, TITLES_REMEMBERED)

        def table(rows: np.ndarray, lengths: np.ndarray) -> sparse.csr_array:
            bounds = np.append(0, np.cumsum(lengths)).astype(np.int32)
            ages = (firsts.age[rows] - cut).astype(np.float32)
            return sparse.csr_array((ages, firsts.item[rows], bounds), shape=(len(viewers), titles))

        latest = table(spans(starts + counts - kept, kept), kept)
        return cls(latest, table(spans(starts, counts), counts), counts, firsts.age[starts] - cut)

    def __len__(self) -> int:
        return len(self.titles)

    def __getitem__(self, rows: slice | np.ndarray) -> "Histories":
        return replace(
            self,
            **{name: value[rows] for name in self.__dataclass_fields__ if (value := getattr(self, name)) is not None},
        )

    @cached_property
    def row(self) -> np.ndarray:
        return np.repeat(np.arange(len(self)), np.diff(self.ages.indptr))

    @cached_property
    def steps_back(self) -> np.ndarray:
        return self.ages.indptr[1:][self.row] - 1 - np.arange(len(self.row))

    @cached_property
    def taste(self) -> sparse.csr_array:
        """Weights that add up to 1 and fade slowly."""
        return self._weighted(1 / (1 + self.steps_back / 10))

    @cached_property
    def mood(self) -> sparse.csr_array:
        """Weights that add up to 1 and fall mostly on the last few titles."""
        return self._weighted(0.6**self.steps_back)

    @cached_property
    def idle(self) -> np.ndarray:
        """Periods since their last new title."""
        return self.ages.data[self.ages.indptr[1:] - 1]

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.row, values, len(self))

    def _weighted(self, weights: np.ndarray) -> sparse.csr_array:
        shares = (weights / self.total(weights)[self.row]).astype(np.float32)
        return sparse.csr_array((shares, self.ages.indices, self.ages.indptr), shape=self.ages.shape)
