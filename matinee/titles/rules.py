"""Association rules by Apriori: viewers who watched one title, or two, also watched another.

Each level counts only what the level before found frequent, in one sparse product for each shard. A viewer with more
than `longest_history` titles is left out, so the work is at most that many times the rows.
"""

import math
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.grouping import distinct_pairs
from matinee.shards import OverShards, in_memory
from matinee.titles.blocks import blocks_of, pairs_by_title
from matinee.titles.settings import RuleSettings
from matinee.titles.strongest import strongest

NO_ITEM = -1
PAIRS_PER_BLOCK = 30_000_000
VIEWERS_PER_BLOCK = 2_000_000


def baskets(watched: pd.DataFrame, titles: int, longest_history: int) -> sparse.csc_array:
    """Viewers by titles, 1 where watched, from `viewer` and `item`. Only viewers who count have a row."""
    viewer, item = distinct_pairs(watched["viewer"], watched["item"])
    lengths = np.bincount(viewer)
    counts = (lengths > 0) & (lengths <= longest_history)
    row, item = (np.cumsum(counts, dtype=np.int32) - 1)[viewer[counts[viewer]]], item[counts[viewer]]
    return sparse.csc_array((np.ones(len(row), np.int32), (row, item)), shape=(counts.sum(), titles))


def one_title_rules(watched: pd.DataFrame, titles: int, settings: RuleSettings) -> pd.DataFrame:
    """`antecedent_item, item, support, confidence, lift, viewers`, from a frame of `viewer` and `item` in memory."""
    shards = in_memory([baskets(watched, titles, settings.longest_history)])
    rules = mine_rules(shards, settings.model_copy(update={"longest_antecedent": 1}))
    return rules.drop(columns="second_antecedent_item")


def mine_rules(shards: OverShards[sparse.csc_array], settings: RuleSettings) -> pd.DataFrame:
    """One-title rules and then two-title rules, by antecedent and strongest first. The shards hold `baskets`."""
    audiences, counts, partners = zip(*shards(_count_titles), strict=True)
    audience, viewers = sum(audiences), np.sum(counts, axis=0)
    least = max(settings.least_viewers, math.ceil(round(settings.least_support * audience, 9)))
    frequent = np.flatnonzero(viewers >= least)
    rules_of = partial(_rules, frequent=frequent, viewers=viewers, audience=audience, settings=settings)

    blocks = blocks_of(np.minimum(partners, len(frequent)).sum(axis=0)[frequent], PAIRS_PER_BLOCK)
    pairs = sparse.vstack([_at_least(least, shards(partial(_count_pairs, frequent, block))) for block in blocks])
    levels = [rules_of(_antecedents(frequent, NO_ITEM, viewers[frequent]), pairs)]
    if settings.longest_antecedent > 1:
        upper = pairs.row < pairs.col
        both = _antecedents(frequent[pairs.row[upper]], frequent[pairs.col[upper]], pairs.data[upper])
        both = both.nlargest(settings.pair_antecedents, "viewers").sort_values(["first", "second"])
        levels.append(rules_of(both, _at_least(least, shards(partial(_count_triples, frequent, both)))))
    return pd.concat(levels, ignore_index=True)


def _antecedents(first: np.ndarray, second: np.ndarray | int, viewers: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"first": first, "second": second, "viewers": viewers}, dtype=np.int32)


def _count_titles(watched: sparse.csc_array) -> tuple[int, np.ndarray, np.ndarray]:
    return watched.shape[0], np.diff(watched.indptr), pairs_by_title(watched)


def _count_pairs(frequent: np.ndarray, block: np.ndarray, watched: sparse.csc_array) -> sparse.csr_array:
    kept = watched[:, frequent]
    return kept[:, block].T @ kept.tocsr()


def _count_triples(frequent: np.ndarray, pairs: pd.DataFrame, watched: sparse.csc_array) -> sparse.csr_array:
    """In blocks, since a hit can be in every pair, and its viewers are copied for each."""
    first, second, viewers = pairs["first"].to_numpy(), pairs["second"].to_numpy(), np.diff(watched.indptr)
    blocks = blocks_of(viewers[first] + viewers[second], VIEWERS_PER_BLOCK)
    both = sparse.hstack([watched[:, first[block]] * watched[:, second[block]] for block in blocks], format="csc")
    return both.T @ watched[:, frequent].tocsr()


def _at_least(least: int, counts: list[sparse.csr_array]) -> sparse.coo_array:
    total = _total(counts)
    total.data[total.data < least] = 0
    total.eliminate_zeros()
    return total.sorted_indices().tocoo()


def _total(counts: list[sparse.csr_array]) -> sparse.csr_array:
    """By halves, as adding the shards in turn would copy the total once for each."""
    half = len(counts) // 2
    return _total(counts[:half]) + _total(counts[half:]) if half else counts[0]


def _rules(
    antecedents: pd.DataFrame,
    together: sparse.coo_array,
    *,
    frequent: np.ndarray,
    viewers: np.ndarray,
    audience: int,
    settings: RuleSettings,
) -> pd.DataFrame:
    """`together` counts the viewers of each antecedent (row) who watched each frequent title (column)."""
    first, second, reach = antecedents.to_numpy()[together.row].T
    item = frequent[together.col].astype(np.int32)
    confidence, usual = together.data / reach, viewers[item] / audience
    lift = together.data * float(audience) / (reach * viewers[item].astype(float))
    holds = (confidence >= settings.least_confidence) & (lift >= settings.least_lift)
    kept = np.flatnonzero(holds & (item != first) & (item != second))
    kept = kept[strongest(together.row[kept], (confidence - usual)[kept], settings.per_antecedent)]
    columns = {"antecedent_item": first, "second_antecedent_item": second, "item": item}
    columns |= {"support": together.data / audience, "confidence": confidence, "lift": lift, "viewers": together.data}
    return pd.DataFrame({name: values[kept] for name, values in columns.items()})
