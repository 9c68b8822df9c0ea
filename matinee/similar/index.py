"""The distinct sets, arranged for search."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes
from matinee.similar.runs import Runs
from matinee.similar.settings import NeighbourSettings
from matinee.similar.shortlists import Shortlists

JACCARD_WEIGHT = 0.5  # Under 1, so that Jaccard orders those with equal bands and never outweighs a band.


class SetIndex:
    """Sets are numbered in key order, and people in the order of `homes`, the key of each one's set."""

    def __init__(self, sets: pd.DataFrame, buckets: pd.DataFrame, homes: np.ndarray) -> None:
        runs = Runs.of(sets["set_key"])
        self.keys, self.shingle_bounds = runs.values, np.append(runs.starts, len(sets))
        self.shingles = sets["shingle"].to_numpy(copy=True)
        sizes, self.set_people = _invert(pd.Index(self.keys).get_indexer(homes))
        self.people_bounds = _bounds(sizes)

        # Small sets first: in a bucket crowded by one hit title they are the nearest, and a search may be cut short.
        by_size = np.argsort(runs.lengths, kind="stable").astype(np.int32)
        count, bands = buckets.shape
        bucket_sizes, bucket_sets = [], np.empty((bands, count), dtype=np.int32)
        for band, numbers in enumerate(buckets.to_numpy().T):
            sizes, places = _invert(numbers[by_size])
            bucket_sizes.append(sizes)
            bucket_sets[band] = by_size[places]
        self.bucket_bounds, self.bucket_sets = _bounds(np.concatenate(bucket_sizes)), bucket_sets.ravel()
        earlier = _bounds(np.array([len(sizes) for sizes in bucket_sizes]))[:-1].astype(np.int32)
        self.buckets = np.add(buckets.to_numpy(), earlier, order="C")
        self.sketches, self.tops = _sketches(buckets.to_numpy().T)

    def shortlists(self, wanted: pd.DataFrame, settings: NeighbourSettings) -> Shortlists:
        """Searches once for each distinct `set_key` in `wanted`."""
        from matinee.similar.bucket_search import search

        keys = np.sort(wanted["set_key"].unique())
        queries = np.searchsorted(self.keys, keys)
        own = self.buckets[queries]
        sizes = self.bucket_bounds[own + 1] - self.bucket_bounds[own]
        visits = np.sort(pair_codes(sizes, own), axis=1).astype(np.int32)
        shape = len(queries), settings.places
        people, nearness, jaccard = np.zeros(shape, dtype=np.int32), np.zeros(shape), np.zeros(shape)
        cut_short, met_by = np.zeros(len(queries), dtype=bool), np.full(len(self.buckets), -1, dtype=np.int32)
        search(
            queries, visits, self.buckets, self.sketches, self.tops, self.bucket_bounds, self.bucket_sets,
            self.shingle_bounds, self.shingles, self.people_bounds, self.set_people,
            settings.count, JACCARD_WEIGHT * settings.prefer_higher_jaccard, settings.search_limit,
            met_by, people, nearness, jaccard, cut_short,
        )  # fmt: skip
        near = (nearness > 0) & (nearness >= nearness[:, [settings.count]])
        places = pd.DataFrame({"person": people[near], "nearness": nearness[near], "jaccard": jaccard[near]})
        return Shortlists(Runs.end_to_end(keys, near.sum(axis=1)), cut_short, places)


def _sketches(bands: np.ndarray) -> tuple[np.ndarray, np.uint64]:
    """A word for each set, with a field for the last few bits of each of its buckets; and the fields' top bits."""
    bands = bands[:64]
    width, sketches = 64 // len(bands), np.zeros(bands.shape[1], dtype=np.uint64)
    for field, numbers in enumerate(bands):
        sketches |= (numbers.astype(np.uint64) & (1 << width) - 1) << field * width
    return sketches, np.uint64(sum(1 << (field + 1) * width - 1 for field in range(len(bands))))


def _invert(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The size of each group, and the rows: by group, then rising."""
    return np.bincount(groups), np.sort(pair_codes(groups, np.arange(len(groups)))).astype(np.int32)


def _bounds(sizes: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(sizes))
