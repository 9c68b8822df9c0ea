"""A seeded sample of viewers' places on the map."""

import numpy as np

from matinee.segments.projection import coordinates
from tasks.sampling import sample_rows
from tasks.stored import Table
from tasks.work import Work


def sample_points(work: Work, size: int, seed: int, points: Table) -> np.ndarray:
    return coordinates(sample_rows(work, size, seed, points))
