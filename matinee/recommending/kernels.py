"""Loops over each viewer's own candidates, which NumPy cannot express. Importing this loads Numba.

The caller allocates every array, because NumPy calls in here would triple the time to compile. A row of candidates
is padded with -1, so arrays indexed by title have one spare place at their end.
"""

import numpy as np
from numba import njit

kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@kernel
def extend(
    candidates: np.ndarray,
    filled: np.ndarray,
    count: int,
    seen_bounds: np.ndarray,
    seen: np.ndarray,
    left_bounds: np.ndarray,
    left: np.ndarray,
    weights: np.ndarray,
    right_bounds: np.ndarray,
    right: np.ndarray,
    values: np.ndarray,
    order: np.ndarray,
    totals: np.ndarray,
    touched: np.ndarray,
) -> None:
    """Adds `count` new and unseen titles to each row: the best of a sparse product, then the first of `order`.

    `totals` is 0 for a title that may be offered and negative for one that may not, and is left as it was found.
    """
    for row in range(len(candidates)):
        first = end = filled[row]
        limit, met = min(first + count, candidates.shape[1]), 0
        for entry in range(first + seen_bounds[row + 1] - seen_bounds[row]):
            title = candidates[row, entry] if entry < first else seen[seen_bounds[row] + entry - first]
            if totals[title] == 0:
                totals[title], touched[met] = -1e30, title
                met += 1
        barred = met
        for entry in range(left_bounds[row], left_bounds[row + 1]):
            for link in range(right_bounds[left[entry]], right_bounds[left[entry] + 1]):
                title = right[link]
                touched[met] = title
                met += totals[title] == 0
                totals[title] += weights[entry] * values[link] + np.float32(1e-20)
        for entry in range(barred, met):
            title, place = touched[entry], end
            while place > first and totals[candidates[row, place - 1]] < totals[title]:
                if place < limit:
                    candidates[row, place] = candidates[row, place - 1]
                place -= 1
            if place < limit:
                candidates[row, place] = title
                end = min(end + 1, limit)
        for title in order:
            if end == limit:
                break
            if totals[title] == 0:
                candidates[row, end] = title
                end += 1
        for entry in range(met):
            totals[touched[entry]] = 0
        filled[row] = end


@kernel
def sparse_products(
    candidates: np.ndarray,
    left_bounds: np.ndarray,
    left: np.ndarray,
    weights: np.ndarray,
    right_bounds: np.ndarray,
    right: np.ndarray,
    values: np.ndarray,
    totals: np.ndarray,
    products: np.ndarray,
) -> None:
    """The product of two sparse tables, at the candidates alone."""
    for row in range(len(candidates)):
        for place in range(candidates.shape[1]):
            totals[candidates[row, place]] = 0
        for entry in range(left_bounds[row], left_bounds[row + 1]):
            for link in range(right_bounds[left[entry]], right_bounds[left[entry] + 1]):
                totals[right[link]] += weights[entry] * values[link]
        for place in range(candidates.shape[1]):
            products[row, place] = totals[candidates[row, place]]


@kernel
def dense_products(candidates: np.ndarray, viewers: np.ndarray, titles: np.ndarray, products: np.ndarray) -> None:
    """Each viewer's vector times that of each of their candidates."""
    for row in range(len(candidates)):
        for place in range(candidates.shape[1]):
            title, total = max(candidates[row, place], 0), np.float32(0)
            for axis in range(viewers.shape[1]):
                total += viewers[row, axis] * titles[title, axis]
            products[row, place] = total
