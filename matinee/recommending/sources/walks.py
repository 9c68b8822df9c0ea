"""One step of a random walk on a graph of titles, set against the step that popularity alone would explain."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from matinee.recommending.graph import Linking
from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.popularity import ERAS, era_of
from matinee.recommending.products import Paths, along, dots
from matinee.recommending.sources.source import Source

CO_WATCH = Linking(reach=20, half_reach=6, half_life=30, both_ways=True)
_SHRINKAGE = 7
_TRENDING_LINKS, _LEAST_CHANCE = 120, 1 / 300
_FAINT, _CLEAR = np.float32(0.002), np.float32(0.015)


@dataclass(frozen=True)
class Walk(Source):
    chances: sparse.csr_array
    """Titles by titles: the chance of a step. Faint links are kept only if they lead to what is trending."""
    eras: np.ndarray
    """Titles by eras: when those steps were taken."""
    share_by_era: np.ndarray

    linking: ClassVar[Linking]

    @classmethod
    def fit(cls, past: Past, before: Self | None) -> Self:
        graph = past.graph(cls.linking)
        links, when = graph.links, graph.by_period.tocoo()
        cell = when.row.astype(np.int64) * ERAS + era_of(np.arange(when.shape[1]))[when.col - past.cut]
        eras = np.bincount(cell, when.data, past.titles * ERAS).reshape(-1, ERAS).astype(np.float32)
        scale = 1 / (eras.sum(axis=1) + _SHRINKAGE)

        least = np.full(past.titles, _LEAST_CHANCE, np.float32)
        least[past.trending[:_TRENDING_LINKS]] = 0
        chance = links.data * np.repeat(scale, np.diff(links.indptr))
        kept = np.flatnonzero(chance > least.take(links.indices))
        chances = (chance[kept], links.indices[kept], np.searchsorted(kept, links.indptr).astype(np.int32))
        return cls(sparse.csr_array(chances, shape=links.shape), eras * scale[:, None], past.popularity.share_by_era)

    def start(self, viewers: Histories) -> sparse.csr_array:
        return viewers.taste

    def paths(self, viewers: Histories) -> Paths | None:
        return self.start(viewers), self.chances

    def signals(self, viewers: Histories, candidates: np.ndarray) -> list[np.ndarray]:
        # Two titles that were hits in the same week are linked whatever their viewers' tastes.
        start = self.start(viewers)
        found, expected = (
            along((start, self.chances), candidates),
            dots(start @ self.eras, self.share_by_era, candidates),
        )
        return [
            np.log(1 + found / _FAINT),
            *(np.log((found + prior) / (expected + prior)) for prior in (_FAINT, _CLEAR)),
        ]

    def bonds(self, watched: np.ndarray, offered: np.ndarray) -> np.ndarray:
        return self.chances[watched, offered]


@dataclass(frozen=True)
class CoWatch(Walk):
    """What the viewers of these titles also watched, before or after."""

    linking = CO_WATCH


@dataclass(frozen=True)
class Sequence(Walk):
    """What the viewers of these titles have lately gone on to."""

    linking = Linking(reach=10, half_reach=3, half_life=3, both_ways=False)

    def start(self, viewers: Histories) -> sparse.csr_array:
        return viewers.mood
