"""The few viewers of each set who can be anyone's neighbour, with their top titles."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.grouping import distinct_pairs, place_in_run
from matinee.similar.runs import Runs
from matinee.similar.settings import NeighbourSettings


@dataclass(frozen=True)
class Representatives:
    """Of two people who tie as neighbours, the earlier wins."""

    people: pd.DataFrame
    """`user_id, key, set_key`."""
    titles: pd.DataFrame
    """`item, clicks`: each person's top titles in turn."""
    runs: Runs
    """Each person's key, and where their rows lie in `titles`."""


def shard_representatives(
    viewers: pd.DataFrame, members: pd.DataFrame, top: pd.DataFrame, settings: NeighbourSettings
) -> Representatives:
    """`viewers` must be sorted by id."""
    viewer, counts = members["viewer"].to_numpy(), np.bincount(top["viewer"])
    people = viewers.take(viewer).assign(set_key=members["set_key"].to_numpy())
    runs = Runs(people["key"].to_numpy(), (np.cumsum(counts) - counts)[viewer], counts[viewer])
    return _foremost(Representatives(people, top[["item", "clicks"]], runs), np.arange(len(viewer)), settings)


def merge_representatives(parts: list[Representatives], settings: NeighbourSettings) -> Representatives:
    """The foremost of the shards' foremost are the foremost of the whole log."""
    people = pd.concat([part.people for part in parts], ignore_index=True)
    titles = pd.concat([part.titles for part in parts], ignore_index=True)
    runs = Runs.end_to_end(people["key"].to_numpy(), np.concatenate([part.runs.lengths for part in parts]))
    return _foremost(Representatives(people, titles, runs), people["user_id"].argsort().to_numpy(), settings)


def _foremost(among: Representatives, by_id: np.ndarray, settings: NeighbourSettings) -> Representatives:
    """The first few of each set: those with most titles if that counts, then by id."""
    merit = among.runs.lengths[by_id] * settings.prefer_more_to_offer
    order = by_id[distinct_pairs(merit.max(initial=0) - merit, np.arange(len(merit)))[1]]
    home, place = distinct_pairs(pd.factorize(among.people["set_key"].to_numpy()[order])[0], np.arange(len(order)))
    kept = order[np.sort(place[place_in_run(home) < settings.places])]
    return Representatives(
        among.people.take(kept).reset_index(drop=True),
        among.titles.take(among.runs.rows(kept)).reset_index(drop=True),
        Runs.end_to_end(among.runs.values[kept], among.runs.lengths[kept]),
    )
