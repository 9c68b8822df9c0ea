"""The whole search for similar viewers, in memory, as it would have gone at any moments in the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from matinee.grouping import distinct_pairs
from matinee.similar.bands import band_keys, buckets
from matinee.similar.index import SetIndex
from matinee.similar.lists import neighbours_titles
from matinee.similar.minhash import signatures
from matinee.similar.neighbours import nearest_viewers
from matinee.similar.representatives import shard_representatives
from matinee.similar.runs import Runs
from matinee.similar.settings import SimilarSettings
from matinee.similar.shingles import merge_sets, title_shingles, viewer_sets
from matinee.similar.top_titles import most_clicked


@dataclass(frozen=True)
class _Change:
    """The viewers who have clicked since the moment before, as they now stand."""

    changed: np.ndarray
    top: pd.DataFrame
    members: pd.DataFrame
    sets: pd.DataFrame


def lsh_lists(
    titles: pd.DataFrame,
    viewers: pd.DataFrame,
    clicks: pd.DataFrame,
    chosen: dict[datetime, np.ndarray],
    settings: SimilarSettings,
    seed: int,
) -> dict[datetime, pd.DataFrame]:
    """For each moment, `viewer, rank, item` for its `chosen` viewer codes, from everyone's clicks up to then.

    The frames are one shard's clean tables, in their stored order. A set is signed once for all the moments.
    """
    if not chosen:
        return {}
    moments, near, lists = sorted(chosen), settings.neighbours, {}
    changes = list(_changes(titles, len(viewers), clicks, moments, settings.top_titles))
    sets = merge_sets(pd.concat([change.sets for change in changes], ignore_index=True))
    runs, keys = Runs.of(sets["set_key"]), band_keys(signatures(sets, settings.hashes, seed), settings.bands)
    numbered = viewers.assign(user_id=np.arange(len(viewers)))  # The lists name no neighbour, and text is slow.
    for moment, (top, members) in zip(moments, _states(changes), strict=True):
        others = shard_representatives(numbered, members, top, near)
        homes = others.people["set_key"].to_numpy()
        present = np.flatnonzero(pd.Index(runs.values).isin(homes))
        index = SetIndex(sets.take(runs.rows(present)), buckets(band[present] for band in keys.to_numpy().T), homes)
        asks = np.bincount(chosen[moment], minlength=len(viewers)) > 0
        asking, seen = members[asks[members["viewer"]]], _seen(clicks[asks[clicks["viewer"]]], moment)
        _, found, _ = nearest_viewers(numbered, asking, seen, index.shortlists(asking, near), others, near)
        lists[moment] = neighbours_titles(found, seen, others.titles, settings.list_length, settings.skip_seen)
    return lists


def _changes(
    titles: pd.DataFrame, viewers: int, clicks: pd.DataFrame, moments: list[datetime], count: int
) -> Iterator[_Change]:
    shingles, viewer, earlier = title_shingles(titles), clicks["viewer"].to_numpy(), np.zeros(len(clicks), dtype=bool)
    for moment in moments:
        past = (clicks["time"] <= moment).to_numpy()
        changed = np.bincount(viewer[past & ~earlier], minlength=viewers) > 0
        top, earlier = most_clicked(clicks[past & changed[viewer]], count), past
        yield _Change(changed, top.drop(columns="rank"), *viewer_sets(top, shingles))


def _states(changes: list[_Change]) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """Everyone's top titles and set, after each change."""
    top, members = changes[0].top, changes[0].members
    yield top, members
    for change in changes[1:]:
        top, members = _updated(top, change.top, change.changed), _updated(members, change.members, change.changed)
        yield top, members


def _updated(old: pd.DataFrame, new: pd.DataFrame, changed: np.ndarray) -> pd.DataFrame:
    columns = {name: np.concatenate([old[name], new[name]]) for name in old}
    kept = np.flatnonzero(np.append(~changed[old["viewer"]], np.ones(len(new), dtype=bool)))
    kept = kept[np.argsort(columns["viewer"][kept], kind="stable")]
    return pd.DataFrame({name: values[kept] for name, values in columns.items()}, copy=False)


def _seen(clicks: pd.DataFrame, moment: datetime) -> pd.DataFrame:
    past = clicks[clicks["time"] <= moment]
    return pd.DataFrame(dict(zip(("viewer", "item"), distinct_pairs(past["viewer"], past["item"]), strict=True)))
