"""One pass of stochastic gradient descent. Each step needs the one before, so NumPy cannot express it."""

import numpy as np
from numba import njit


@njit(cache=True, nogil=True, fastmath=True)
def descend(
    viewer: np.ndarray,
    item: np.ndarray,
    target: np.ndarray,
    viewer_factors: np.ndarray,
    title_factors: np.ndarray,
    rate: np.float32,
    penalty: np.float32,
) -> None:
    for row in range(len(target)):
        taste, traits = viewer_factors[viewer[row]], title_factors[item[row]]
        error = target[row]
        for factor in range(len(taste)):
            error -= taste[factor] * traits[factor]
        for factor in range(len(taste)):
            before = taste[factor]
            taste[factor] += rate * (error * traits[factor] - penalty * before)
            traits[factor] += rate * (error * before - penalty * traits[factor])
