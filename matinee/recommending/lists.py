"""One shard's published lists."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.recommending.first_clicks import FirstClicks
from matinee.recommending.histories import Histories
from matinee.recommending.periods import Periods
from matinee.recommending.products import first_unseen
from matinee.recommending.ranker import Ranker, batches, best_places
from matinee.recommending.reasons import NONE, explain, word
from matinee.recommending.settings import RankerSettings
from matinee.recommending.sources.neighbours import with_lsh_lists
from matinee.recommending.trending import LATELY, THIS_WEEK


def trending_lists(trending: pd.DataFrame, seen: pd.DataFrame, viewers: int, titles: int, length: int) -> pd.DataFrame:
    lists = _rows(first_unseen(_marks(seen, viewers, titles), trending["item"].to_numpy(), length))
    listed = trending.iloc[pd.Index(trending["item"]).get_indexer(lists["item"])]
    return lists.assign(score=listed["score"].array, reason=listed["reason"].array, because_item=np.int32(NONE))


def ranked_lists(
    ranker: Ranker,
    periods: Periods,
    titles: pd.DataFrame,
    trending: pd.DataFrame,
    clicks: pd.DataFrame,
    seen: pd.DataFrame,
    lsh: pd.DataFrame | None,
    *,
    settings: RankerSettings,
    length: int,
    low_rating: float,
) -> pd.DataFrame:
    """Only titles of `trending` are offered. A score is the title's share of the chance among the candidates."""
    codes = np.arange(clicks["viewer"].max() + 1 if len(clicks) else 0, dtype=np.int32)
    everyone = Histories.at(FirstClicks.of(clicks, periods), 0, codes, len(titles))
    everyone = replace(everyone, seen=_marks(seen, len(codes), len(titles)))
    if lsh is not None:
        everyone = with_lsh_lists(everyone, codes, lsh)
    disliked = _marks(
        clicks[clicks["rating"] <= low_rating] if "rating" in clicks else clicks[:0], len(codes), len(titles)
    )
    popular = trending.set_index("item")["reason"].reindex(range(len(titles))).array
    is_trending = np.asarray(popular.isin([THIS_WEEK, LATELY]))
    offerable = (
        pd.Index(np.append(ranker.evidence.trending, trending["item"]))
        .unique()
        .intersection(trending["item"], sort=False)
    )
    evidence = replace(ranker.evidence, trending=offerable.to_numpy())
    settings = settings.model_copy(update={"trending_candidates": max(length, settings.trending_candidates)})

    listed, kinds, because = (np.empty((len(codes), length), np.int32) for _ in range(3))
    chances = np.empty((len(codes), length))
    for rows, viewers in batches(everyone):
        candidates = evidence.candidates(viewers, settings)
        features = evidence.features(viewers, candidates)
        scores = ranker.scores(features, candidates)
        best = np.arange(len(viewers))[:, None], best_places(scores, length)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-1e30))
        listed[rows], chances[rows] = candidates[best], odds[best] / odds.sum(axis=1, keepdims=True).clip(1)
        features = replace(features, pairs=np.ascontiguousarray(features.pairs[:, *best]))
        kinds[rows], because[rows] = explain(ranker, viewers, features, listed[rows], is_trending, disliked[rows])

    lists, real = _rows(listed), listed >= 0
    reason = word(kinds[real], because[real], listed[real], titles, popular)
    return lists.assign(score=chances[real], reason=reason, because_item=because[real])


def _marks(pairs: pd.DataFrame, viewers: int, titles: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(pairs), bool), (pairs["viewer"], pairs["item"])), shape=(viewers, titles))


def _rows(listed: np.ndarray) -> pd.DataFrame:
    viewer, place = np.nonzero(listed >= 0)
    return pd.DataFrame({"viewer": viewer, "rank": place + 1, "item": listed[viewer, place]}, dtype=np.int32)
