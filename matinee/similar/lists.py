"""The titles that a viewer's neighbours suggest."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, spans
from matinee.similar.ordering import best_of_each
from matinee.similar.runs import Runs
from matinee.similar.seen import has_seen


def neighbours_titles(
    neighbours: pd.DataFrame,
    seen: pd.DataFrame,
    their_titles: pd.DataFrame,
    length: int,
    skip_seen: bool,
    offerable: pd.Series | None = None,
) -> pd.DataFrame:
    """Titles that more neighbours have come first, by total clicks; then each neighbour's own in turn, by clicks."""
    offers = _offers(neighbours, their_titles)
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


def _offers(neighbours: pd.DataFrame, their_titles: pd.DataFrame) -> pd.DataFrame:
    """One row per viewer, neighbour and top title of that neighbour."""
    lengths = neighbours["titles"].to_numpy()
    rows = spans(neighbours["start"].to_numpy(), lengths)
    return pd.DataFrame(
        {name: np.repeat(neighbours[name].to_numpy(), lengths) for name in ("viewer", "rank")}
        | {name: their_titles[name].to_numpy()[rows] for name in ("item", "clicks")},
        copy=False,
    )
