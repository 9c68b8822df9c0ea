"""Links between titles that one viewer took up close together, kept up to date from cut to cut."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matinee.grouping import spans
from matinee.recommending.first_clicks import FirstClicks

_FADED = 1e-3


@dataclass(frozen=True)
class Linking:
    reach: int
    """A title is linked to at most this many that the viewer took up before it."""
    half_reach: float
    """Titles this much further apart are linked half as strongly."""
    half_life: float
    """In periods."""
    both_ways: bool


class Graph:
    def __init__(self, firsts: FirstClicks, titles: int, linking: Linking) -> None:
        self._firsts, self._linking = firsts, linking
        self._cut = int(firsts.period.max(initial=0)) + 1
        self.links = sparse.csr_array((titles, titles), dtype=np.float32)
        self.by_period = sparse.csr_array((titles, self._cut), dtype=np.float32)
        """The weight of each title's links, by the period in which the title at their other end was clicked."""

    def advance(self, cut: int) -> None:
        """Takes in the clicks from the last cut to this one."""
        firsts, linking = self._firsts, self._linking
        forgotten = min(self._cut, cut + 10 * linking.half_life)
        later = np.flatnonzero((firsts.period >= cut) & (firsts.period < forgotten))
        count = np.minimum(firsts.place[later], linking.reach)
        earlier, later = spans(later - count, count), np.repeat(later, count)
        weight = np.exp2((cut - firsts.age[later]) / linking.half_life) / np.sqrt(np.repeat(count, count))
        weight = (weight / (1 + (later - earlier - 1) / linking.half_reach)).astype(np.float32)
        if linking.both_ways:
            earlier, later, weight = np.append(earlier, later), np.append(later, earlier), np.tile(weight, 2)

        def with_new(old: sparse.csr_array, column: np.ndarray) -> sparse.csr_array:
            old.data *= np.float32(2 ** (min(0, cut - self._cut) / linking.half_life))
            old.data[old.data < _FADED] = 0
            return old + sparse.csr_array((weight, (firsts.item[earlier], column[later])), shape=old.shape)

        self.links, self.by_period = with_new(self.links, firsts.item), with_new(self.by_period, firsts.period)
        self._cut = cut
