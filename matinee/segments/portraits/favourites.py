"""The titles and genres that a segment over-watches: tallied per shard, then compared with the whole audience."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.grouping import distinct_pairs
from matinee.segments.portraits.findings import Favourite

SHOWN = 5
LEAST_RATIO = 1.1


@dataclass(frozen=True)
class Tally:
    """A row for each segment. `watched` is how much of its `exposure` went to each column; `viewers`, from how many."""

    watched: sparse.csr_array
    viewers: sparse.csr_array
    exposure: np.ndarray

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.watched + other.watched, self.viewers + other.viewers, self.exposure + other.exposure)


def genre_matrix(genres: pd.Series) -> tuple[sparse.csr_array, list[str]]:
    """Which title has which genre, and the genres' names."""
    listing, listings = pd.factorize(genres, use_na_sentinel=False)
    each = pd.Series(listings).dropna().str.split(", ").explode()
    codes, names = pd.factorize(each, sort=True)
    return _ones(each.index.to_numpy(), codes, (len(listings), len(names)))[listing], list(names)


def tally(clicks: pd.DataFrame, row: np.ndarray, rows: int, genres: sparse.csr_array) -> tuple[Tally, Tally]:
    """For titles and for genres; `row` is each viewer's. No one account can make a favourite.

    A viewer counts once for a title however often they play it, and for a genre by its share of their titles.
    """
    members = _ones(row, np.arange(len(row)), (rows, len(row)))
    watched = _ones(*distinct_pairs(clicks["viewer"], clicks["item"]), (len(row), genres.shape[0]))
    by_title, by_genre = members @ watched, watched @ genres
    with_genre = watched @ (genres.sum(axis=1) > 0)
    shares = (members @ sparse.diags_array(1 / np.maximum(with_genre, 1))) @ by_genre
    return (
        Tally(by_title, by_title, by_title.sum(axis=1)),
        Tally(shares, members @ by_genre.sign(), members @ (with_genre > 0)),
    )


def favourites(tallied: Tally, row: int, names: Sequence[str], smallest: int) -> list[Favourite]:
    """The ratio is shrunk towards 1 by adding `smallest` to what was watched and to what was expected."""
    if not tallied.exposure[row]:
        return []
    watched, viewers = (counts[[row]].toarray()[0] for counts in (tallied.watched, tallied.viewers))
    share = tallied.exposure[row] / tallied.exposure.sum()
    expected = tallied.watched.sum(axis=0) * share
    ratio = ((watched + smallest) / (expected + smallest)).round(6)
    enough = viewers >= smallest
    # The largest of n chance deviations is seldom above sqrt(2 ln n). A household is described, not sampled.
    deviations = max(2, np.sqrt(2 * np.log(max(enough.sum(), 1)))) if smallest > 1 else 0
    beyond_chance = watched - expected > deviations * np.sqrt(expected * (1 - share))
    found = np.flatnonzero(enough & beyond_chance & (ratio >= LEAST_RATIO))
    best = found[np.argsort(-ratio[found], kind="stable")[:SHOWN]]
    return [Favourite(name=names[column], viewers=viewers[column], ratio=ratio[column]) for column in best]


def _ones(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)
