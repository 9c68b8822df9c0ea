"""What the ranker asks of a source of evidence."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, Self

import numpy as np

from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.products import Paths

Wording = Literal["watched", "alike", "neighbours"]


class Source(ABC):
    """A frozen dataclass of arrays and sparse tables: what the source knew at one cut."""

    wording: ClassVar[Wording] = "watched"

    @classmethod
    @abstractmethod
    def fit(cls, past: Past, before: Self | None) -> Self:
        """`before` is the fit at the cut before, for a source that can start from it."""

    @abstractmethod
    def signals(self, viewers: Histories, candidates: np.ndarray) -> list[np.ndarray]:
        """Arrays shaped as `candidates`, in which 0 is no evidence. The first is the source's own score."""

    def paths(self, viewers: Histories) -> Paths | None:
        """The ways by which it proposes titles, if it does."""
        return None

    @abstractmethod
    def bonds(self, watched: np.ndarray, offered: np.ndarray) -> np.ndarray:
        """How strongly each watched title speaks for the title offered; 0 or less if it does not."""
