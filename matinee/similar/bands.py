"""Cutting signatures into bands, and numbering each band's buckets."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def band_keys(signatures: pd.DataFrame, bands: int) -> pd.DataFrame:
    """One row per set and one column per band. Sets get the same key where the band's values all agree."""
    values = signatures.to_numpy().T.reshape(bands, signatures.shape[1] // bands, len(signatures))
    keys = np.zeros((bands, len(signatures)), dtype=np.uint64)
    # The values are hashes already, so a polynomial mixes them well enough.
    for row in range(values.shape[1]):
        keys *= MULTIPLIER
        keys += values[:, row]
    return pd.DataFrame(keys.T, columns=band_names(bands), copy=False)


def band_names(bands: int) -> list[str]:
    return [f"band_{i + 1}" for i in range(bands)]


def buckets(keys: Iterable[np.ndarray]) -> pd.DataFrame:
    """Numbers the keys of all the sets, one band at a time."""
    numbers = np.stack([pd.factorize(band)[0].astype(np.int32) for band in keys])
    return pd.DataFrame(numbers.T, columns=band_names(len(numbers)), copy=False)
