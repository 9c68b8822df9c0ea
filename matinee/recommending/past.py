"""The log as it stood at each cut. Sources see nothing else, so they cannot see the future."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from matinee.recommending.first_clicks import FirstClicks
from matinee.recommending.graph import Graph, Linking
from matinee.recommending.histories import Histories
from matinee.recommending.periods import Periods
from matinee.recommending.popularity import USUAL_HALF_LIFE, Popularity, popularity_at_cuts
from matinee.titles.content import Terms

YEAR_DAYS = 365.25


@dataclass(frozen=True)
class Past:
    cut: int
    popularity: Popularity
    terms: Terms
    seed: int
    _firsts: FirstClicks
    _graphs: dict[Linking, Graph]
    _advanced: set[Linking] = field(default_factory=set)

    @property
    def titles(self) -> int:
        return len(self.popularity.age)

    @cached_property
    def trending(self) -> np.ndarray:
        """The titles with a click so far, in the order that candidates are taken in."""
        viewers = self.popularity.viewers
        promise = np.log(viewers[USUAL_HALF_LIFE] + 0.15) + 0.3 * np.log(viewers[-2] + 0.15)
        known = np.flatnonzero(self.popularity.known).astype(np.int32)
        return known[np.argsort(-promise[known], kind="stable")]

    def first_clicks(self, periods: float = np.inf) -> FirstClicks:
        """Those of the last `periods` before the cut."""
        rows = np.flatnonzero((self._firsts.period >= self.cut) & (self._firsts.period < self.cut + periods))
        return FirstClicks(*(column[rows] for column in vars(self._firsts).values()))

    def histories(self, viewers: np.ndarray) -> Histories:
        return Histories.at(self._firsts, self.cut, viewers, self.titles)

    def graph(self, linking: Linking) -> Graph:
        if linking not in self._graphs:
            self._graphs[linking] = Graph(self._firsts, self.titles, linking)
        if linking not in self._advanced:
            self._graphs[linking].advance(self.cut)
            self._advanced.add(linking)
        return self._graphs[linking]


def pasts(
    firsts: FirstClicks, tallies: pd.DataFrame, titles: pd.DataFrame, periods: Periods, seed: int
) -> Iterator[Past]:
    """From the oldest cut to now. Each holds only until the next is asked for."""
    cuts = range(periods.oldest_cut, -1, -1)
    years_old = ((periods.now - titles["release_date"]) / pd.Timedelta(days=YEAR_DAYS)).to_numpy()
    popularities = popularity_at_cuts(tallies, years_old, periods.horizon_days / YEAR_DAYS, cuts)
    terms, graphs = Terms.of(titles), dict[Linking, Graph]()
    for cut, popularity in zip(cuts, popularities, strict=True):
        yield Past(cut, popularity, terms, seed, firsts, graphs)
