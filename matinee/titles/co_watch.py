"""The co-watch graph: titles are linked by the Jaccard similarity of their audiences."""

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.grouping import pair_codes, place_in_run, starts_run
from matinee.titles.blocks import blocks_of, pairs_by_title
from matinee.titles.settings import CoWatchSettings
from matinee.titles.strongest import strongest

PAIRS_PER_BLOCK = 4_000_000


def stretches(clicks: pd.DataFrame, titles: int, length: int) -> sparse.csr_array:
    """A row for each `length` titles that a viewer came to in turn, from clicks sorted by viewer and time.

    This keeps the pairs of titles in proportion to the rows, however long a history is.
    """
    pairs = pair_codes(clicks["viewer"], clicks["item"])
    order = np.argsort(pairs, kind="stable")
    first = clicks.take(np.sort(order[starts_run(pairs[order])]))
    starts = np.flatnonzero(place_in_run(first["viewer"].to_numpy()) % length == 0)
    bounds = np.append(starts, len(first)).astype(np.int32)
    layout = (np.ones(len(first), np.int32), first["item"].to_numpy(copy=True), bounds)
    return sparse.csr_array(layout, shape=(len(starts), titles))


def strongest_links(
    watched: sparse.csr_array, offerable: np.ndarray, count: int, settings: CoWatchSettings
) -> pd.DataFrame:
    """Each title's `count` strongest links to titles that may be offered, and as many to those that may not."""
    by_title = watched.T.tocsr()
    viewers = np.diff(by_title.indptr)
    offered = np.isin(np.arange(len(viewers)), offerable)
    blocks = []
    for items in blocks_of(pairs_by_title(watched), PAIRS_PER_BLOCK):
        shared = by_title[items] @ watched
        shared.data[shared.data < settings.least_viewers] = 0
        shared.eliminate_zeros()
        found = shared.sorted_indices().tocoo()
        other = items[found.row] != found.col
        item, linked, both = items[found.row[other]], found.col[other], found.data[other]
        jaccard = both / (viewers[item] + viewers[linked] - both + settings.shrinkage_viewers)
        kept = strongest(2 * item + offered[linked], jaccard, count)
        links = pd.DataFrame({"item": item[kept], "linked_item": linked[kept], "viewers": both[kept]}, dtype=np.int32)
        blocks.append(links.assign(jaccard=jaccard[kept]))
    return pd.concat(blocks, ignore_index=True)


def pruned(links: pd.DataFrame, count: int) -> pd.DataFrame:
    """Each title's `count` strongest links, strongest first."""
    return links.iloc[strongest(links["item"].to_numpy(), links["jaccard"].to_numpy(), count)]
