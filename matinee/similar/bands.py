"""Cutting signatures into bands, and numbering each band's buckets."""

import numpy as np
import pandas as pd


def buckets(signatures: pd.DataFrame, bands: int) -> pd.DataFrame:
    """One row per set and one column per band. Sets get the same number where the band's values all agree."""
    columns = np.split(signatures.columns.to_numpy(), bands)
    return pd.DataFrame({f"band_{i + 1}": _number(signatures[names]) for i, names in enumerate(columns)})


def _number(band: pd.DataFrame) -> np.ndarray:
    key = np.zeros(len(band), dtype=np.uint64)
    for name in band:
        key = pd.util.hash_array(key ^ band[name].to_numpy())
    return pd.factorize(key)[0].astype(np.int32)
