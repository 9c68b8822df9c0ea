"""Why a title was ranked where it was: the source that raised it most, and the watched title that spoke for it."""

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.grouping import pair_codes, spans
from matinee.reason_words import BECAUSE, LIKE, OUTWEIGHS_TRENDING
from matinee.recommending.evidence import Features
from matinee.recommending.histories import Histories
from matinee.recommending.ranker import Ranker
from matinee.recommending.sources.source import Source
from matinee.titles.content import shared_genres

NONE = -1
POPULARITY, WATCHED, ALIKE, NEIGHBOURS = range(4)
_KINDS = {"watched": WATCHED, "alike": ALIKE, "neighbours": NEIGHBOURS}


def explain(
    ranker: Ranker,
    viewers: Histories,
    features: Features,
    titles: np.ndarray,
    trending: np.ndarray,
    disliked: sparse.csr_array,
) -> tuple[np.ndarray, np.ndarray]:
    """The kind of reason for each of `titles`, and the watched title that it names. `trending` marks such titles."""
    kinds, because = np.full(titles.shape, POPULARITY, np.int8), np.full(titles.shape, NONE, np.int32)
    sources = ranker.evidence.sources
    if not sources:
        return kinds, because
    scores = ranker.network.scores(features.pairs, features.context)
    gains = np.array([scores - _scores_without(ranker, features, name) for name in sources])
    gains *= features.pairs[[rows.start for rows in features.of_source.values()]] > 0
    personal = (gains.max(axis=0) > np.log(OUTWEIGHS_TRENDING) * trending[titles] + 1e-3) & (titles >= 0)
    may_name = viewers.taste.data * ~disliked[viewers.row, viewers.ages.indices]
    strongest = gains.argmax(axis=0)
    for position, source in enumerate(sources.values()):
        rows, places = np.nonzero(personal & (strongest == position))
        named = _strongest_bond(source, viewers, may_name, rows, titles[rows, places])
        because[rows, places] = named
        kinds[rows, places] = np.where(
            (named >= 0) | (source.wording == "neighbours"), _KINDS[source.wording], POPULARITY
        )
    return kinds, because


def word(
    kinds: np.ndarray, because: np.ndarray, items: np.ndarray, titles: pd.DataFrame, popular: pd.Categorical
) -> pd.Categorical:
    """`popular` holds each title's reason by popularity. Each distinct reason is put into words once."""
    subject = np.select([kinds == POPULARITY, kinds == NEIGHBOURS], [popular.codes[items], 0], because)
    codes, distinct = pd.factorize(pair_codes(subject * 4 + kinds, np.where(kinds == ALIKE, items, 0)))
    (subject, kind), item = np.divmod(distinct >> 32, 4), distinct.astype(np.int32)
    names, text = titles["title"].array, pd.Series("Watched by viewers with similar tastes", range(len(kind)), "str")
    text[kind == POPULARITY] = popular.categories[subject[kind == POPULARITY]]
    text[kind == WATCHED] = BECAUSE + names[subject[kind == WATCHED]]
    genres = pd.Series(shared_genres(titles, subject[kind == ALIKE], item[kind == ALIKE]))
    text[kind == ALIKE] = LIKE + names[subject[kind == ALIKE]] + genres.mask(genres != "", ": " + genres).array
    same, texts = pd.factorize(text)
    return pd.Categorical.from_codes(same[codes], texts, validate=False)


def _scores_without(ranker: Ranker, features: Features, name: str) -> np.ndarray:
    pairs = features.pairs.copy()
    pairs[features.of_source[name]] = 0  # type: ignore[index]
    return ranker.network.scores(pairs, features.context)


def _strongest_bond(
    source: Source, viewers: Histories, weights: np.ndarray, rows: np.ndarray, offered: np.ndarray
) -> np.ndarray:
    if not len(rows):
        return offered
    lengths = np.diff(viewers.ages.indptr)[rows]
    entries, pair = spans(viewers.ages.indptr[rows], lengths), np.repeat(np.arange(len(rows)), lengths)
    watched = viewers.ages.indices[entries]
    bonds = weights[entries] * source.bonds(watched, offered[pair])
    best = (bonds > 0) & (bonds == np.maximum.reduceat(bonds, np.cumsum(lengths) - lengths)[pair])
    named = np.full(len(rows), NONE, np.int32)
    named[pair[best]] = watched[best]
    return named
