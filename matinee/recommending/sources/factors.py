"""Matrix factorisation: the leading eigenvectors of the co-watch graph place each title in a small space of tastes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from matinee.grouping import starts_run
from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.products import dots
from matinee.recommending.sources.source import Source
from matinee.recommending.sources.walks import CO_WATCH

FACTORS = 16
_FIRST_ROUNDS, _LATER_ROUNDS = 6, 1
_AUDIENCE_HALF_LIFE, _AUDIENCE_PERIODS = 1.5, 5


@dataclass(frozen=True)
class Factors(Source):
    basis: np.ndarray
    places: np.ndarray
    """Titles by factors, of length near 1 for a title with many links."""
    audiences: np.ndarray
    """Titles by factors: how the tastes of its recent viewers differ from everyone's. It places a new title quickly."""
    usual_taste: np.ndarray

    @classmethod
    def fit(cls, past: Past, before: Self | None) -> Self:
        graph = past.graph(CO_WATCH)
        scale = 1 / np.sqrt(graph.by_period.sum(axis=1) + 10)[:, None]
        # The graph changes little from cut to cut, so subspace iteration goes on from where it was.
        basis = np.random.default_rng(past.seed).standard_normal((past.titles, FACTORS), np.float32) * 1e-4
        basis = basis + before.basis if before else basis
        for _ in range(_LATER_ROUNDS if before else _FIRST_ROUNDS):
            image = scale * (graph.links @ (scale * basis))
            basis, image = _orthonormal(image)
        places = image[:, 1:] / (np.linalg.norm(image[:, 1:], axis=1, keepdims=True) + np.float32(0.01))
        places = np.pad(places, ((0, 0), (0, 1)))
        return cls(basis, places, *_audiences(past, places))

    def signals(self, viewers: Histories, candidates: np.ndarray) -> list[np.ndarray]:
        taste = viewers.taste @ self.places
        return [
            dots(taste, self.places, candidates),
            dots(viewers.mood @ self.places, self.places, candidates),
            dots(taste - self.usual_taste, self.audiences, candidates),
        ]

    def bonds(self, watched: np.ndarray, offered: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", self.places[watched], self.places[offered] + self.audiences[offered])


def _orthonormal(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The columns' principal directions, strongest first: at length 1, and at their strength. Missing ones are 0."""
    squares, turn = np.linalg.eigh((columns.T @ columns).astype(float))
    turned = columns @ turn[:, ::-1].astype(np.float32)
    strength = np.sqrt(squares[::-1].clip(0))
    return turned * ((strength > 1e-3 * strength[0]) / (strength + 1e-30)).astype(np.float32), turned


def _audiences(past: Past, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    recent = past.first_clicks(_AUDIENCE_PERIODS)
    arrives = starts_run(recent.viewer)
    viewers, row = past.histories(recent.viewer[arrives]), np.cumsum(arrives) - 1
    weight = np.exp2((past.cut - recent.age) / _AUDIENCE_HALF_LIFE)
    # A viewer's taste speaks for a title only through their other titles.
    tastes = (viewers.taste @ places)[row] - viewers.taste[row, recent.item][:, None] * places[recent.item]
    by_title = sparse.csr_array((weight, (recent.item, np.arange(len(row)))), shape=(past.titles, len(row)))
    totals, usual = by_title.sum(axis=1)[:, None], weight @ tastes / (weight.sum() + 1e-9)
    return ((by_title @ tastes - totals * usual) / (totals + 5)).astype(np.float32), usual.astype(np.float32)
