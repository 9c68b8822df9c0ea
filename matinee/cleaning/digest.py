"""A digest of the cleaned table, the same whatever the order of its rows and the files that held them."""

import hashlib

import numpy as np
import pandas as pd


def hash_titles(titles: pd.DataFrame) -> np.ndarray:
    return _hash_rows(titles.reindex(columns=["title", "movie_id", "genres", "release_date"]).astype("str"))


def hash_clicks(title_hashes: np.ndarray, viewers: pd.DataFrame, clicks: pd.DataFrame) -> np.uint64:
    """A sum, so that it does not depend on how the clicks are split into shards."""
    spelled = clicks.reindex(columns=["time", "duration", "rating"]).assign(
        viewer=viewers["key"].to_numpy()[clicks["viewer"]], title=title_hashes[clicks["item"]]
    )
    return _hash_rows(spelled).sum()


def digest(title_hashes: np.ndarray, shards: list[np.uint64]) -> str:
    sums = np.array([title_hashes.sum(), np.sum(shards, dtype=np.uint64)], dtype="<u8")
    return hashlib.sha256(sums.tobytes()).hexdigest()[:16]


def _hash_rows(frame: pd.DataFrame) -> np.ndarray:
    return pd.util.hash_pandas_object(frame, index=False).to_numpy()
