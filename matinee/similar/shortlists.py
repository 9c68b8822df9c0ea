"""For each distinct set, the people who are near enough to be a neighbour of one of its viewers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.similar.runs import Runs


@dataclass(frozen=True)
class Shortlists:
    sets: Runs
    """The keys, rising, and where each set's rows lie in `places`."""
    cut_short: np.ndarray
    """For each set, whether its search reached the limit."""
    places: pd.DataFrame
    """`person, nearness, jaccard`, nearest first."""


def join_shortlists(parts: list[Shortlists]) -> Shortlists:
    """The parts must be in key order."""
    keys, lengths = np.concatenate([p.sets.values for p in parts]), np.concatenate([p.sets.lengths for p in parts])
    return Shortlists(
        Runs.end_to_end(keys, lengths),
        np.concatenate([part.cut_short for part in parts]),
        pd.concat([part.places for part in parts], ignore_index=True),
    )
