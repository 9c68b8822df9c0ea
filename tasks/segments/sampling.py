"""The stored viewers, as the clustering variants see them."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from matinee.segments.projection import Projection, coordinates
from matinee.shards import OverShards
from tasks.sampling import sample_rows
from tasks.stored import Table
from tasks.work import Work


def sample_points(work: Work, size: int, seed: int, points: Table) -> np.ndarray:
    return coordinates(sample_rows(work, size, seed, points))


def sample_habits(work: Work, size: int, seed: int, habits: Table, keyed: Table) -> pd.DataFrame:
    return sample_rows(work, size, seed, habits, keyed.only("key")).drop(columns=["viewer", "key"])


@dataclass(frozen=True)
class StoredAudience:
    work: Work
    habits: Table
    places: Table
    seed: int

    def points(self) -> OverShards[np.ndarray]:
        return self.work.hold(coordinates, self.places)

    def sample_points(self, size: int) -> np.ndarray:
        return sample_points(self.work, size, self.seed, self.places)

    def sample_habits(self, size: int) -> pd.DataFrame:
        return sample_habits(self.work, size, self.seed, self.habits, self.places)

    def placed(self, space: Projection) -> OverShards[np.ndarray]:
        return self.work.hold(partial(_place, space), self.habits)


def _place(space: Projection, habits: pd.DataFrame) -> np.ndarray:
    return coordinates(space.place(habits))
