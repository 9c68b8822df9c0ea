"""The kernel that finds the representatives nearest to each set. Importing it loads Numba."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64, njit
from numba.extending import intrinsic


@intrinsic
def _bits_set(_: Any, word: Any) -> tuple[Any, Callable[..., Any]]:
    """The processor's own count of a word's bits, for which Numba has no function."""
    return int64(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@njit(cache=True, nogil=True, error_model="numpy")
def search(
    queries: np.ndarray,
    visits: np.ndarray,
    buckets: np.ndarray,
    sketches: np.ndarray,
    tops: np.uint64,
    bucket_bounds: np.ndarray,
    bucket_sets: np.ndarray,
    shingle_bounds: np.ndarray,
    shingles: np.ndarray,
    people_bounds: np.ndarray,
    people: np.ndarray,
    last_needed: int,
    jaccard_weight: float,
    limit: int,
    met_by: np.ndarray,
    found: np.ndarray,
    nearness: np.ndarray,
    jaccards: np.ndarray,
    cut_short: np.ndarray,
) -> None:
    """Fills the last four arguments, a row per query, nearest first. Nearness is shared bands + weighted Jaccard.

    `visits` holds each query's buckets, smallest first. A set that is in none of those read so far shares at most
    the rest, so the search stops, with an exact answer, once too few are left to reach place `last_needed`.
    Where two `sketches` differ in a field, the sets differ in that band, which rules most out in a few operations.
    The caller allocates every array, because NumPy calls in here would triple the time to compile.
    """
    bands, last = buckets.shape[1], found.shape[1] - 1
    for row in range(len(queries)):
        query, sketch, floor, budget = queries[row], sketches[queries[row]], 1, limit
        for visit in range(bands):
            if bands - visit < floor or cut_short[row]:
                break
            bucket = visits[row, visit]
            start, size = bucket_bounds[bucket], bucket_bounds[bucket + 1] - bucket_bounds[bucket]
            stop, budget = start + min(size, budget), budget - size
            cut_short[row] = budget < 0
            for entry in range(np.uint64(start), np.uint64(stop)):
                other = np.uint32(bucket_sets[entry])
                apart = sketch ^ sketches[other]
                at_most = bands - _bits_set((((apart & ~tops) + ~tops) | apart) & tops)  # type: ignore[call-arg]
                if at_most < floor or met_by[other] == row:
                    continue
                met_by[other] = row
                shared = 0
                for band in range(bands):
                    shared += buckets[query, band] == buckets[other, band]
                if shared < floor:
                    continue

                i, i_end = shingle_bounds[query], shingle_bounds[query + 1]
                j, j_end = shingle_bounds[other], shingle_bounds[other + 1]
                sizes, common = i_end - i + j_end - j, 0
                while i < i_end and j < j_end:
                    left, right = shingles[i], shingles[j]
                    common += left == right
                    i += left <= right
                    j += left >= right
                jaccard = common / (sizes - common)
                near = shared + jaccard_weight * jaccard

                for member in range(people_bounds[other], people_bounds[other + 1]):
                    person, place = people[member], last + 1
                    while place > 0:
                        above = nearness[row, place - 1]
                        if above > near or (above == near and found[row, place - 1] < person):
                            break
                        if place <= last:
                            found[row, place], nearness[row, place] = found[row, place - 1], above
                            jaccards[row, place] = jaccards[row, place - 1]
                        place -= 1
                    if place > last:
                        break
                    found[row, place], nearness[row, place], jaccards[row, place] = person, near, jaccard
                if nearness[row, last_needed] > 0:
                    floor = int(nearness[row, last_needed])
