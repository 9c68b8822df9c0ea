"""The few viewers of each set who can be anyone's neighbour, with their top titles."""

import numpy as np
import pandas as pd

from matinee.similar.ordering import best_of_each
from matinee.similar.runs import Runs
from matinee.similar.settings import NeighbourSettings


def shard_representatives(
    viewers: pd.DataFrame, members: pd.DataFrame, top: pd.DataFrame, settings: NeighbourSettings
) -> pd.DataFrame:
    """One row per representative and top title. `viewers` must be sorted by id."""
    titles = Runs.of(top["viewer"])
    run = np.searchsorted(titles.values, members["viewer"])
    kept = _foremost(members["set_key"].to_numpy(), titles.lengths[run], settings)
    rows = top.iloc[titles.rows(run[kept])]
    return (
        viewers.iloc[rows["viewer"]]
        .assign(set_key=np.repeat(members["set_key"].to_numpy()[kept], titles.lengths[run[kept]]))
        .assign(item=rows["item"].to_numpy(), clicks=rows["clicks"].to_numpy())
        .reset_index(drop=True)
    )


def merge_representatives(parts: list[pd.DataFrame], settings: NeighbourSettings) -> pd.DataFrame:
    """The foremost of the shards' foremost are the foremost of the whole log."""
    rows = pd.concat(parts, ignore_index=True)
    people = Runs.of(rows["key"])
    by_id = rows["user_id"].iloc[people.starts].argsort().to_numpy()
    kept = _foremost(rows["set_key"].to_numpy()[people.starts[by_id]], people.lengths[by_id], settings)
    return rows.iloc[people.rows(by_id[kept])].reset_index(drop=True)


def _foremost(set_keys: np.ndarray, title_counts: np.ndarray, settings: NeighbourSettings) -> np.ndarray:
    """Of viewers in id order, the first few of each set, in the order that settles a last tie between neighbours."""
    merit = title_counts if settings.prefer_more_to_offer else np.zeros_like(title_counts)
    kept = np.sort(best_of_each(pd.factorize(set_keys)[0], settings.places, merit)[0])
    return kept[np.argsort(-merit[kept], kind="stable")]
