"""Seeded samples of viewers, drawn shard by shard."""

from functools import partial

import numpy as np
import pandas as pd

from matinee.segments.projection import coordinates
from matinee.shards import sample
from tasks.stored import Table
from tasks.work import Work


def sample_rows(work: Work, size: int, seed: int, *tables: Table) -> pd.DataFrame:
    """The tables hold the same viewers in the same order, and one of them has `key`."""
    return sample(pd.concat(work.gather(partial(_sample_shard, size, seed), *tables)), size, seed)


def sample_points(work: Work, size: int, seed: int, points: Table) -> np.ndarray:
    return coordinates(sample_rows(work, size, seed, points))


def _sample_shard(size: int, seed: int, *frames: pd.DataFrame) -> pd.DataFrame:
    return sample(pd.concat(frames, axis="columns"), size, seed)
