"""Each viewer's neighbours, chosen from their set's shortlist."""

import numpy as np
import pandas as pd

from matinee.grouping import starts_run
from matinee.similar.index import SetIndex
from matinee.similar.ordering import best_of_each
from matinee.similar.seen import has_seen
from matinee.similar.settings import NeighbourSettings


def nearest_viewers(
    viewers: pd.DataFrame, members: pd.DataFrame, seen: pd.DataFrame, index: SetIndex, settings: NeighbourSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The neighbours of the viewers in `members`, and those viewers whose search was cut short."""
    member = members["viewer"].to_numpy()
    query, set_keys = pd.factorize(members["set_key"].to_numpy())
    lists = index.shortlists(index.number(set_keys), settings)
    others = index.people.values[lists.people][query] != viewers["key"].to_numpy()[member, None]
    others &= (lists.nearness > 0)[query]
    row, place = np.nonzero(others & (others.cumsum(axis=1, dtype=np.int32) < settings.places))
    viewer, cell = member[row], query[row] * settings.places + place
    person, nearness = lists.people.ravel()[cell], lists.nearness.ravel()[cell]

    tie = np.cumsum(starts_run(viewer, nearness))
    offer = [_offer(viewer, person, seen, index)] if settings.prefer_more_to_offer else []
    best, rank = best_of_each(viewer, settings.count, -tie, *offer)
    neighbours = {
        "viewer": viewer[best],
        "rank": rank,
        "neighbour_id": index.user_ids[person[best]],
        "shared_bands": nearness[best].astype(np.int32),
        "jaccard": lists.jaccard.ravel()[cell[best]],
    }
    return pd.DataFrame(neighbours), pd.DataFrame({"viewer": member[lists.cut_short[query]]})


def _offer(viewer: np.ndarray, person: np.ndarray, seen: pd.DataFrame, index: SetIndex) -> np.ndarray:
    """Orders people by whether any top title of theirs is new to the viewer, then titles in common, then new titles."""
    titles = index.people.lengths[person]
    known = has_seen(seen, np.repeat(viewer, titles), index.items[index.people.rows(person)])
    common = np.add.reduceat(known, np.cumsum(titles) - titles, dtype=np.int64)
    new, base = titles - common, titles.max(initial=0) + 1
    return ((new > 0) * base + common) * base + new
