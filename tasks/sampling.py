"""Seeded samples of viewers, drawn shard by shard."""

import math
from functools import partial

import numpy as np
import pandas as pd

from matinee.shards import sample
from tasks.stored import Table
from tasks.work import Work


def sample_rows(work: Work, size: int, seed: int, *tables: Table) -> pd.DataFrame:
    """The tables hold the same viewers in the same order, and one of them has `key`."""
    return sample(pd.concat(work.gather(partial(_sample_shard, size, seed), *tables)), size, seed)


def sample_clicks(work: Work, size: int, seed: int, viewers: Table, clicks: Table) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Viewers who have about `size` clicks between them, in random order, and those clicks, numbered to match."""
    chosen = sample_rows(work, math.ceil(viewers.rows * size / clicks.rows), seed, viewers)
    theirs = pd.concat(work.gather(partial(_clicks_of, chosen["key"].to_numpy()), clicks, viewers.only("key")))
    return chosen, theirs.sort_values("viewer", kind="stable", ignore_index=True)


def _sample_shard(size: int, seed: int, *frames: pd.DataFrame) -> pd.DataFrame:
    return sample(pd.concat(frames, axis="columns"), size, seed)


def _clicks_of(keys: np.ndarray, clicks: pd.DataFrame, viewers: pd.DataFrame) -> pd.DataFrame:
    viewer = pd.Index(keys).get_indexer(viewers["key"]).astype(np.int32)[clicks["viewer"]]
    return clicks.assign(viewer=viewer)[viewer >= 0]
