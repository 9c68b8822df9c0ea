"""What a title's own description says of it: TF-IDF vectors of its genres and of the words in its name."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from matinee.cleaning.genres import SEPARATOR
from matinee.grouping import distinct_pairs, pair_codes, place_in_run

GENRES_NAMED = 3

_YEAR = r"\s*\(\d{4}(\s*[-\x{2013}]\s*\d{0,4})?\)\s*$"
# Chinese and Japanese have no spaces: a Han character, or a run of katakana, is the nearest thing to a word.
_UNSPACED = r"(\p{Han}|[\p{Katakana}\x{30FC}]+)"
_BETWEEN_WORDS = r"[^\p{L}\p{M}\p{N}]+"
_FILLER = (
    r"^([a-z]|\d{1,2}|ii|iii|iv|vi|vii|viii|\p{Hiragana}|the|an|and|of|in|on|at|to|for|from|with|part|vol|aka"
    r"|le|la|les|un|une|de|du|des|et|el|los|las|una|del|en|il|lo|gli|di|da|do|os|um|uma|der|das|ein|eine|und|het|een|)$"
)


def content_vectors(titles: pd.DataFrame) -> sparse.csr_array:
    """A row of length 1 for each title, in which genres and words weigh the same. It is empty if there are neither."""
    return _unit_rows(sparse.hstack([genre_vectors(titles), word_vectors(titles)], format="csr"))


def genre_vectors(titles: pd.DataFrame) -> sparse.csr_array:
    return tf_idf(_genres(titles)[0])


def word_vectors(titles: pd.DataFrame) -> sparse.csr_array:
    return tf_idf(_words(titles))


@dataclass(frozen=True)
class Terms:
    """Titles by terms, 1 where the title has the term."""

    genres: sparse.csr_array
    words: sparse.csr_array

    @classmethod
    def of(cls, titles: pd.DataFrame) -> "Terms":
        return cls(_genres(titles)[0], _words(titles))


def _words(titles: pd.DataFrame) -> sparse.csr_array:
    """A closing year, articles, the numbers of sequels and a name that is only the title's id are not words."""
    names = titles["title"].mask(titles["title"] == titles.get("movie_id", ""))
    text = pc.utf8_lower(pc.utf8_normalize(pa.array(names, pa.large_string()), "NFKC"))
    text = pc.replace_substring_regex(pc.replace_substring_regex(text, _YEAR, ""), _UNSPACED, r" \1 ")
    has, words = _incidence(pc.split_pattern_regex(text, _BETWEEN_WORDS))
    return has[:, np.flatnonzero(~words.str.match(_FILLER))]


def shared_genres(titles: pd.DataFrame, left: np.ndarray, right: np.ndarray) -> pd.api.extensions.ExtensionArray:
    """For each pair of items, the rarest genres that both have, as in `Thriller, Crime`; or empty text."""
    has, names = _genres(titles)
    _, example, genre_set = np.unique(pd.factorize(titles["genres"])[0], return_index=True, return_inverse=True)
    pair, distinct = pd.factorize(pair_codes(genre_set[left], genre_set[right]))
    both = (has[example[distinct >> 32]] * has[example[distinct.astype(np.int32)]]).tocoo()
    named = place_in_run(both.row) < GENRES_NAMED
    offsets = np.searchsorted(both.row[named], np.arange(len(distinct) + 1))
    lists = pa.ListArray.from_arrays(offsets, pa.array(list(names), pa.string()).take(both.col[named]))
    return pd.array(pc.binary_join(lists, SEPARATOR), dtype="str").take(pair)


def _genres(titles: pd.DataFrame) -> tuple[sparse.csr_array, pd.Index]:
    return _incidence(pc.split_pattern(pa.array(titles["genres"].astype("str"), pa.large_string()), SEPARATOR))


def _incidence(lists: pa.Array) -> tuple[sparse.csr_array, pd.Index]:
    """Which terms each list holds, and the terms, rarest first."""
    term, terms = pd.factorize(pd.Series(pc.list_flatten(lists), dtype="str"), sort=True)
    row, term = distinct_pairs(pc.list_parent_indices(lists).to_numpy(), term)
    order = np.argsort(np.bincount(term, minlength=len(terms)), kind="stable")
    column = np.argsort(order).astype(np.int32)[term]
    has = sparse.csr_array((np.ones(len(row), np.float32), (row, column)), shape=(len(lists), len(terms)))
    return has, terms[order]


def tf_idf(has: sparse.csr_array, among: np.ndarray | None = None) -> sparse.csr_array:
    """A term counts once in a title, and its rarity is smoothed as scikit-learn smooths it.

    Titles that are not `among` those marked get no terms, and make no term commoner.
    """
    if among is not None:
        has = sparse.diags_array(among.astype(np.float32), format="csr") @ has
    rarity = 1 + np.log((1 + (has.shape[0] if among is None else among.sum())) / (1 + has.sum(axis=0)))
    return _unit_rows(sparse.csr_array((rarity[has.indices], has.indices, has.indptr), shape=has.shape))


def _unit_rows(vectors: sparse.csr_array) -> sparse.csr_array:
    length = np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
    values = (vectors.data / length).astype(np.float32)
    return sparse.csr_array((values, vectors.indices, vectors.indptr), shape=vectors.shape).sorted_indices()
