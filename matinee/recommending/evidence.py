"""All that is known at one cut, and the candidates and features that it gives any viewer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.popularity import ERAS, Popularity, era_of
from matinee.recommending.products import Shortlists
from matinee.recommending.settings import RankerSettings, SourceName
from matinee.recommending.sources.source import Source
from matinee.recommending.sources.table import SOURCES


@dataclass(frozen=True)
class Features:
    pairs: np.ndarray
    """Features by viewers by candidates."""
    context: np.ndarray
    """Viewers by what is known of them, whatever the title."""
    of_source: dict[SourceName, slice]
    """Where each source's signals lie among `pairs`."""


@dataclass(frozen=True)
class Evidence:
    popularity: Popularity
    trending: np.ndarray
    sources: dict[SourceName, Source]

    @classmethod
    def fit(cls, past: Past, names: list[SourceName], before: "Evidence | None") -> "Evidence":
        earlier = before.sources if before else {}
        sources = {name: source.fit(past, earlier.get(name)) for name, source in SOURCES.items() if name in names}
        return cls(past.popularity, past.trending, sources)

    def candidates(self, viewers: Histories, settings: RankerSettings) -> np.ndarray:
        proposals = [paths for source in self.sources.values() if (paths := source.paths(viewers))]
        width = settings.trending_candidates + settings.source_candidates * len(proposals)
        lists = Shortlists(viewers.seen, self.trending, width).add(settings.trending_candidates)
        for paths in proposals:
            lists.add(settings.source_candidates, paths)
        return lists.titles

    def features(self, viewers: Histories, candidates: np.ndarray) -> Features:
        traits, idle = self.popularity.traits, viewers.idle
        signals = [
            self.popularity.age[candidates] < idle[:, None],
            self._share_since[candidates, era_of(idle)[:, None]],
        ]
        of_source = {}
        for name, source in self.sources.items():
            start = len(traits) + len(signals)
            signals += source.signals(viewers, candidates)
            of_source[name] = slice(start, len(traits) + len(signals))
        pairs = np.empty((len(traits) + len(signals), *candidates.shape), np.float32)
        np.take(traits, candidates, axis=1, out=pairs[: len(traits)], mode="clip")
        np.stack(signals, out=pairs[len(traits) :])
        return Features(pairs, self._context(viewers), of_source)

    @cached_property
    def _share_since(self) -> np.ndarray:
        """Titles by eras: how much of a title's recent audience came since then, and so is news to an idle viewer."""
        since = np.cumsum(self.popularity.share_by_era * np.exp2(-np.arange(ERAS, dtype=np.float32) / 2), axis=1)
        return (since + 1e-4) / (since[:, -1:] + 2e-4)

    def _context(self, viewers: Histories) -> np.ndarray:
        item, age, weight = viewers.ages.indices, viewers.ages.data, viewers.taste.data
        sureness = viewers.titles / (viewers.titles + 1.5)
        fame_then = np.log(self.popularity.share_by_era[item, era_of(age)] + 1e-5) + 6
        newness_then = np.log((self.popularity.age[item] - age).clip(0, 8) + 0.3) - 1
        leanings = (fame_then, newness_then, self.popularity.years_old[item])
        context = [
            np.log(viewers.titles),
            np.log(viewers.idle + 0.05),
            np.log(viewers.span + 0.2),
            np.log(viewers.total(np.exp2(-age / 2)) + 0.3),
            *(sureness * viewers.total(weight * leaning) for leaning in leanings),
        ]
        return np.stack(context, axis=1, dtype=np.float32)
