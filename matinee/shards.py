"""Splitting viewers into shards, and sampling them, by a hash that depends on the id alone."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import numpy as np
import pandas as pd

ROWS_PER_SHARD = 500_000
ROWS_WORTH_SPLITTING = 100_000

Shard = TypeVar("Shard")
Shard_co = TypeVar("Shard_co", covariant=True)
Result = TypeVar("Result")


class OverShards(Protocol[Shard_co]):
    """Applies a function to each shard, wherever the shards are held, and returns the results in order."""

    def __call__(self, function: Callable[[Shard_co], Result], /) -> list[Result]: ...


def in_memory(shards: Sequence[Shard]) -> OverShards[Shard]:
    def over(function: Callable[[Shard], Result]) -> list[Result]:
        return [function(shard) for shard in shards]

    return over


def viewer_keys(user_ids: pd.Series | pd.Index) -> np.ndarray:
    """A uint64 for each id, the same in every process and on every machine."""
    return pd.util.hash_array(user_ids.to_numpy(dtype=object), categorize=False)


def shard_count(rows: int) -> int:
    """Follows the log's size alone, so one machine and a cluster split it alike."""
    return 1 if rows < ROWS_WORTH_SPLITTING else 2 * math.ceil(rows / (2 * ROWS_PER_SHARD))


def shard_of(keys: np.ndarray, shards: int) -> np.ndarray:
    return (keys % np.uint64(shards)).astype(np.int32)


def scramble(keys: np.ndarray, seed: int) -> np.ndarray:
    """A seeded one-to-one shuffle of the 64-bit integers."""
    salt = pd.util.hash_array(np.array([seed + 1], dtype=np.uint64))
    return pd.util.hash_array(keys.astype(np.uint64) ^ salt)


def sample(frame: pd.DataFrame, size: int, seed: int) -> pd.DataFrame:
    """The `size` rows whose scrambled `key` is lowest, lowest first.

    A sample of the shards' samples is the sample of the whole, and one more viewer displaces at most one other.
    """
    return frame.iloc[np.argsort(scramble(frame["key"].to_numpy(), seed))[:size]].reset_index(drop=True)
