"""The titles that a viewer's neighbours suggest."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.grouping import pair_codes
from matinee.similar.ordering import best_of_each
from matinee.similar.runs import Runs
from matinee.similar.seen import has_seen


def neighbours_titles(
    neighbours: pd.DataFrame,
    seen: pd.DataFrame,
    representatives: pd.DataFrame,
    length: int,
    skip_seen: bool,
    offerable: pd.Series | None = None,
) -> pd.DataFrame:
    """Titles that more neighbours have come first, by total clicks; then each neighbour's own in turn, by clicks."""
    offers = _offers(neighbours, representatives)
    if offerable is not None:
        offers = offers[offers["item"].isin(offerable)]
    if skip_seen:
        offers = offers[~has_seen(seen, offers["viewer"].to_numpy(), offers["item"].to_numpy())]
    viewer, item, clicks, rank = (offers[name].to_numpy() for name in ("viewer", "item", "clicks", "rank"))
    pairs = pair_codes(viewer, item)
    order = np.argsort(pairs, kind="stable")
    titles = Runs.of(pairs[order])
    first = order[titles.starts]
    tier = np.where(titles.lengths > 1, titles.lengths, -rank[first])
    best, place = best_of_each(viewer[first], length, tier, np.add.reduceat(clicks[order], titles.starts))
    return pd.DataFrame({"viewer": viewer[first[best]], "rank": place, "item": item[first[best]]})


def _offers(neighbours: pd.DataFrame, representatives: pd.DataFrame) -> pd.DataFrame:
    """One row per viewer, neighbour and top title of that neighbour."""
    people = Runs.of(representatives["key"])
    user_ids = pa.array(representatives["user_id"].iloc[people.starts])
    person = pc.index_in(pa.array(neighbours["neighbour_id"]), value_set=user_ids).to_numpy()
    rows, lengths = people.rows(person), people.lengths[person]
    return pd.DataFrame(
        {name: np.repeat(neighbours[name].to_numpy(), lengths) for name in ("viewer", "rank")}
        | {name: representatives[name].to_numpy()[rows] for name in ("item", "clicks")},
        copy=False,
    )
