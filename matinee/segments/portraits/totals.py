"""Everything that the portraits need from one shard."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.segments.portraits.favourites import Tally, tally
from matinee.segments.portraits.pivots import count_pivots
from matinee.segments.portraits.segment_lift import judged_segments
from matinee.segments.portraits.segment_map import count_cells
from matinee.segments.portraits.traits import sum_traits
from matinee.segments.portraits.watch_share import sum_watching


@dataclass(frozen=True)
class Totals:
    watching: np.ndarray
    traits: pd.DataFrame
    titles: Tally
    genres: Tally
    judged: pd.Series
    cells: pd.Series
    pivots: dict[str, np.ndarray]


def shard_totals(
    assigned: pd.DataFrame,
    habits: pd.DataFrame,
    viewers: pd.DataFrame,
    clicks: pd.DataFrame,
    *,
    segments: list[int],
    genres: sparse.csr_array,
    judged_keys: np.ndarray,
    cell_size: np.ndarray,
    follow_through: tuple[float, float],
) -> Totals:
    """Arrays have a row for each of `segments`; those that describe the whole audience, a last row for the rest."""
    row, rows = pd.Index(segments).get_indexer(assigned["segment"]), len(segments) + 1
    row[row < 0] = len(segments)
    by_title, by_genre = tally(clicks, row, rows, genres)
    return Totals(
        watching=sum_watching(clicks, row, rows),
        traits=sum_traits(habits.drop(columns="viewer"), assigned["segment"].to_numpy()),
        titles=by_title,
        genres=by_genre,
        judged=judged_segments(judged_keys, assigned, viewers),
        cells=count_cells(assigned, cell_size),
        pivots=count_pivots(habits, row, len(segments), follow_through),
    )
