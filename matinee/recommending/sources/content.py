"""Likeness by genres, by the words of a name (which finds sequels) and by the year of release."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.popularity import USUAL_HALF_LIFE
from matinee.recommending.products import Paths, along, dots
from matinee.recommending.sources.source import Source
from matinee.titles.content import tf_idf

GENRES_USED = 32
_TELLING_WORD_TITLES = 30


@dataclass(frozen=True)
class Content(Source):
    genres: np.ndarray
    """Titles by the commonest genres, less the mean of what is being watched."""
    words: sparse.csr_array
    titles_by_word: sparse.csr_array
    years_old: np.ndarray

    wording = "alike"

    @classmethod
    def fit(cls, past: Past, before: Self | None) -> Self:
        known, watching = past.popularity.known, past.popularity.viewers[USUAL_HALF_LIFE]
        genres, words = tf_idf(past.terms.genres, known), tf_idf(past.terms.words, known)
        commonest = np.argsort(-np.bincount(genres.indices, minlength=genres.shape[1]), kind="stable")[:GENRES_USED]
        dense = genres[:, commonest].toarray()
        dense -= (watching @ dense / (watching.sum() + 1e-9)).astype(np.float32)
        words.data[np.bincount(words.indices)[words.indices] > _TELLING_WORD_TITLES] = 0
        words.eliminate_zeros()
        return cls(dense, words, words.T.tocsr(), past.popularity.years_old)

    def paths(self, viewers: Histories) -> Paths | None:
        return viewers.mood @ self.words, self.titles_by_word

    def signals(self, viewers: Histories, candidates: np.ndarray) -> list[np.ndarray]:
        words = np.log(1 + 10 * along((viewers.mood @ self.words, self.titles_by_word), candidates))
        genres = [dots(weights @ self.genres, self.genres, candidates) for weights in (viewers.taste, viewers.mood)]
        theirs, its = (viewers.taste @ self.years_old)[:, None], self.years_old[candidates]
        return [genres[0] + words, genres[1], words, np.abs(its) - np.abs(its - theirs)]

    def bonds(self, watched: np.ndarray, offered: np.ndarray) -> np.ndarray:
        words = (self.words[watched] * self.words[offered]).sum(axis=1)
        theirs, its = self.genres[watched], self.genres[offered]
        shares_a_genre = ((theirs > 0) & (its > 0)).any(axis=1)
        return shares_a_genre * np.einsum("ij,ij->i", theirs, its).clip(0) + 2 * words
