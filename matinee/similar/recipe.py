"""The whole search for similar viewers, in memory."""

import numpy as np
import pandas as pd

from matinee.similar.bands import buckets
from matinee.similar.index import SetIndex
from matinee.similar.lists import neighbours_titles
from matinee.similar.minhash import signatures
from matinee.similar.neighbours import nearest_viewers
from matinee.similar.representatives import shard_representatives
from matinee.similar.settings import SimilarSettings
from matinee.similar.shingles import title_shingles, viewer_sets
from matinee.similar.top_titles import most_clicked


def lsh_lists(
    titles: pd.DataFrame,
    viewers: pd.DataFrame,
    clicks: pd.DataFrame,
    seen: pd.DataFrame,
    chosen: np.ndarray,
    settings: SimilarSettings,
    seed: int,
) -> pd.DataFrame:
    """`viewer, rank, item` for the `chosen` viewer codes. Everyone in `clicks` can be a neighbour.

    The frames are one shard's clean tables, in their stored order. `clicks` and `seen` may be cut to a period.
    """
    top = most_clicked(clicks, settings.top_titles)
    members, sets = viewer_sets(top, title_shingles(titles))
    representatives = shard_representatives(viewers, members, top, settings.neighbours)
    index = SetIndex(sets, buckets(signatures(sets, settings.hashes, seed), settings.bands), representatives)
    neighbours, _ = nearest_viewers(viewers, members[members["viewer"].isin(chosen)], seen, index, settings.neighbours)
    return neighbours_titles(neighbours, seen, representatives, settings.list_length, settings.skip_seen)
