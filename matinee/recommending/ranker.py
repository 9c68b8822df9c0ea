"""The trained ranker, which orders any viewer's candidates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from matinee.recommending.evidence import Evidence, Features
from matinee.recommending.histories import Histories
from matinee.recommending.network import Network

_BATCH, _BLOCK = 2048, 64
"""Viewers whose features are made at once, and those scored at once, whose hidden layer stays in the CPU's cache."""


@dataclass(frozen=True)
class Ranker:
    evidence: Evidence
    network: Network

    def scores(self, features: Features, candidates: np.ndarray) -> np.ndarray:
        blocks = [
            self.network.scores(features.pairs[:, rows], features.context[rows])
            for rows in _slices(len(candidates), _BLOCK)
        ]
        return np.where(candidates >= 0, np.concatenate(blocks), -np.inf)


def batches(viewers: Histories) -> Iterator[tuple[slice, Histories]]:
    return ((rows, viewers[rows]) for rows in _slices(len(viewers), _BATCH))


def best_places(scores: np.ndarray, count: int) -> np.ndarray:
    """Ties go to the earlier candidate."""
    return np.argsort(-scores, axis=1, kind="stable")[:, :count]


def _slices(length: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, length)) for start in range(0, length, size))
