"""Each viewer's neighbours, chosen from their set's shortlist."""

import numpy as np
import pandas as pd

from matinee.grouping import place_in_run, starts_run
from matinee.similar.ordering import best_of_each
from matinee.similar.representatives import Representatives
from matinee.similar.seen import has_seen
from matinee.similar.settings import NeighbourSettings
from matinee.similar.shortlists import Shortlists


def nearest_viewers(
    viewers: pd.DataFrame,
    members: pd.DataFrame,
    seen: pd.DataFrame,
    lists: Shortlists,
    others: Representatives,
    settings: NeighbourSettings,
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The neighbours of those in `members`, where each one's titles lie, and the viewers whose search was cut short."""
    member = members["viewer"].to_numpy()
    own, keys = pd.factorize(members["set_key"].to_numpy(), sort=True)
    own = np.searchsorted(lists.sets.values, keys)[own]
    person, nearness, jaccard = (lists.places[name].to_numpy() for name in ("person", "nearness", "jaccard"))
    viewer, row = np.repeat(member, lists.sets.lengths[own]), lists.sets.rows(own)
    kept = np.flatnonzero(others.runs.values[person[row]] != viewers["key"].to_numpy()[viewer])
    kept = kept[place_in_run(viewer[kept]) < settings.places - 1]
    viewer, row = viewer[kept], row[kept]

    tie, offer = np.cumsum(starts_run(viewer, nearness[row])), np.zeros(len(row), dtype=np.int64)
    if settings.prefer_more_to_offer:
        tied = np.flatnonzero(np.bincount(tie)[tie] > 1)
        offer[tied] = _offer(viewer[tied], person[row[tied]], seen, others)
    best, rank = best_of_each(viewer, settings.count, -tie, offer)
    ranked, row = pd.DataFrame({"viewer": viewer[best], "rank": rank}), row[best]
    return (
        ranked.assign(
            neighbour_id=others.people["user_id"].array[person[row]],
            shared_bands=nearness[row].astype(np.int32),
            jaccard=jaccard[row],
        ),
        ranked.assign(start=others.runs.starts[person[row]], titles=others.runs.lengths[person[row]]),
        pd.DataFrame({"viewer": member[lists.cut_short[own]]}),
    )


def _offer(viewer: np.ndarray, person: np.ndarray, seen: pd.DataFrame, others: Representatives) -> np.ndarray:
    """Orders people by whether any top title of theirs is new to the viewer, then titles in common, then new titles."""
    titles = others.runs.lengths[person]
    known = has_seen(seen, np.repeat(viewer, titles), others.titles["item"].to_numpy()[others.runs.rows(person)])
    common = np.add.reduceat(known, np.cumsum(titles) - titles, dtype=np.int64)
    new, base = titles - common, titles.max(initial=0) + 1
    return ((new > 0) * base + common) * base + new
