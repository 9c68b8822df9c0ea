"""The distinct sets, arranged for search. It is all that a shard needs to know of the others."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes
from matinee.similar.runs import Runs
from matinee.similar.settings import NeighbourSettings

JACCARD_WEIGHT = 0.5  # Under 1, so that Jaccard orders those with equal bands and never outweighs a band.


@dataclass(frozen=True)
class Shortlists:
    """A row per set searched, nearest first. A place with a nearness of 0 is empty."""

    people: np.ndarray
    nearness: np.ndarray
    jaccard: np.ndarray
    cut_short: np.ndarray


class SetIndex:
    """Sets are numbered in key order, and people in the order of `representatives`."""

    def __init__(self, sets: pd.DataFrame, buckets: pd.DataFrame, representatives: pd.DataFrame) -> None:
        self.sets, self.shingles = Runs.of(sets["set_key"]), sets["shingle"].to_numpy(copy=True)
        self.people, self.items = Runs.of(representatives["key"]), representatives["item"].to_numpy()
        self.user_ids = representatives["user_id"].iloc[self.people.starts].array
        home = self.number(representatives["set_key"].to_numpy()[self.people.starts])
        self.people_bounds, self.set_people = _invert(home, np.arange(len(home)))

        per_band = buckets.to_numpy().max(axis=0, initial=0) + 1
        self.buckets = np.ascontiguousarray(buckets.to_numpy() + np.cumsum(per_band) - per_band, dtype=np.int32)
        # Small sets first: in a bucket crowded by one hit title they are the nearest, and a search may be cut short.
        by_size = np.argsort(self.sets.lengths, kind="stable").astype(np.int32)
        self.bucket_bounds, places = _invert(self.buckets[by_size], np.arange(len(by_size))[:, None])
        self.bucket_sets = by_size[places]

    def number(self, set_keys: np.ndarray) -> np.ndarray:
        return pd.Index(self.sets.values).get_indexer(set_keys)

    def shortlists(self, queries: np.ndarray, settings: NeighbourSettings) -> Shortlists:
        """For each set, the people who are near enough to be a neighbour of one of its viewers."""
        from matinee.similar.bucket_search import search

        own = self.buckets[queries]
        visits = np.sort(pair_codes(np.diff(self.bucket_bounds)[own], own), axis=1).astype(np.int32)
        shape = len(queries), settings.places
        people, nearness, jaccard = np.zeros(shape, dtype=np.int32), np.zeros(shape), np.zeros(shape)
        cut_short, met_by = np.zeros(len(queries), dtype=bool), np.full(len(self.buckets), -1, dtype=np.int32)
        search(
            queries, visits, self.buckets, self.bucket_bounds, self.bucket_sets,
            np.append(self.sets.starts, len(self.shingles)), self.shingles, self.people_bounds, self.set_people,
            settings.count, JACCARD_WEIGHT * settings.prefer_higher_jaccard, settings.search_limit,
            met_by, people, nearness, jaccard, cut_short,
        )  # fmt: skip
        nearness[nearness < nearness[:, [settings.count]]] = 0
        return Shortlists(people, nearness, jaccard, cut_short)


def _invert(groups: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each group's members begin, and the members: by group, then rising."""
    bounds = np.append(0, np.cumsum(np.bincount(groups.ravel())))
    return bounds, np.sort(pair_codes(groups, members), axis=None).astype(np.int32)
