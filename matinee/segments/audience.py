"""What a clustering variant may ask about the viewers."""

from typing import Protocol

import numpy as np
import pandas as pd

from matinee.segments.projection import Projection
from matinee.shards import OverShards


class Audience(Protocol):
    """Samples are seeded, in random order, and a smaller one is the start of a larger."""

    def points(self) -> OverShards[np.ndarray]:
        """Every viewer's place on the run's axes."""

    def sample_points(self, size: int) -> np.ndarray: ...

    def sample_habits(self, size: int) -> pd.DataFrame: ...

    def placed(self, space: Projection) -> OverShards[np.ndarray]:
        """Every viewer's place in another space."""
