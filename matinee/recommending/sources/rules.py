"""Association rules: the confidence of those that a viewer's titles trigger."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.recommending.histories import Histories
from matinee.recommending.past import Past
from matinee.recommending.products import Paths, along
from matinee.recommending.sources.source import Source
from matinee.titles.rules import one_title_rules
from matinee.titles.settings import RuleSettings


@dataclass(frozen=True)
class Rules(Source):
    confidence: sparse.csr_array

    @classmethod
    def fit(cls, past: Past, before: Self | None) -> Self:
        firsts = past.first_clicks()
        rules = one_title_rules(
            pd.DataFrame({"viewer": firsts.viewer, "item": firsts.item}), past.titles, RuleSettings()
        )
        entries = (rules["confidence"], (rules["antecedent_item"], rules["item"]))
        return cls(sparse.csr_array(entries, shape=(past.titles, past.titles), dtype=np.float32))

    def paths(self, viewers: Histories) -> Paths | None:
        return viewers.taste, self.confidence

    def signals(self, viewers: Histories, candidates: np.ndarray) -> list[np.ndarray]:
        return [np.log(1 + 30 * along((viewers.taste, self.confidence), candidates))]

    def bonds(self, watched: np.ndarray, offered: np.ndarray) -> np.ndarray:
        return self.confidence[watched, offered]
