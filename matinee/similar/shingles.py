"""Each viewer's set of genres (or titles), and the distinct sets among them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.cleaning.genres import SEPARATOR
from matinee.grouping import pair_codes, spans, starts_run
from matinee.shards import scramble
from matinee.similar.findings import ShingleKind
from matinee.similar.runs import Runs


def shingle_kind(titles: pd.DataFrame) -> ShingleKind:
    return "genres" if titles["genres"].notna().any() else "titles"


def title_shingles(titles: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of item and shingle, sorted by item."""
    if shingle_kind(titles) == "titles":
        return np.arange(len(titles)), np.arange(len(titles))
    lists = pc.split_pattern(pa.array(titles["genres"].astype("str"), pa.large_string()), SEPARATOR)
    genres = pd.Series(pc.list_flatten(lists), dtype="str")
    return pc.list_parent_indices(lists).to_numpy(), pd.factorize(genres, sort=True)[0]


def viewer_sets(top: pd.DataFrame, shingles: tuple[np.ndarray, np.ndarray]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The key of each viewer's set, where it is not empty, and the distinct sets."""
    items, codes = shingles
    item = top["item"].to_numpy()
    per_title = np.bincount(items, minlength=item.max(initial=0) + 1)
    lengths = per_title[item]
    rows = spans((np.cumsum(per_title) - per_title)[item], lengths)
    pairs = np.sort(pair_codes(np.repeat(top["viewer"].to_numpy(), lengths), codes[rows]))
    pairs = pairs[starts_run(pairs)]
    shingle, viewers = pairs.astype(np.int32), Runs.of((pairs >> 32).astype(np.int32))
    # A sum of hashes names a set alike on every shard, with no shared dictionary.
    keys = np.add.reduceat(scramble(np.arange(codes.max(initial=0) + 1), seed=0)[shingle], viewers.starts)
    first = _first_of_each(keys)
    sets = {"set_key": np.repeat(keys[first], viewers.lengths[first]), "shingle": shingle[viewers.rows(first)]}
    return pd.DataFrame({"viewer": viewers.values, "set_key": keys}), pd.DataFrame(sets)


def part_of(set_keys: np.ndarray, parts: int) -> np.ndarray:
    """Each part is a range of keys, so that sorted parts, end to end, are sorted."""
    return ((set_keys >> 32) * np.uint64(parts) >> 32).astype(np.int32)


def merge_sets(sets: pd.DataFrame) -> pd.DataFrame:
    """From several shards' sets, end to end: each set once, sorted by key and shingle."""
    # Within a set the shingles rise, which parts one shard's last set from the next shard's first if they are equal.
    copy = np.cumsum(starts_run(sets["set_key"].to_numpy()) | (np.diff(sets["shingle"], prepend=0) <= 0))
    copies = Runs.of(copy)
    first = _first_of_each(sets["set_key"].to_numpy()[copies.starts])
    return sets.iloc[copies.rows(first)].reset_index(drop=True)


def _first_of_each(keys: np.ndarray) -> np.ndarray:
    """The row where each distinct key first stands, in key order."""
    first = np.flatnonzero(~pd.Series(keys).duplicated())
    return first[np.argsort(keys[first])]
