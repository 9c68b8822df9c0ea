"""Conditions on a viewer's features, which mean exactly what their words say."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from matinee.segments.portraits.words import feature_label, rounded

MOST_UNKNOWN = 0.1
MOST_CATEGORIES = 8


@dataclass(frozen=True, eq=False)
class Condition:
    """`met` is false for a viewer whose feature is unknown."""

    words: str
    met: np.ndarray
    feature: str
    kind: Literal["at most", "over", "is", "is not"]

    def replaces(self, earlier: "Condition") -> bool:
        """Whether an earlier condition on the same path of a tree now adds nothing."""
        return self.feature == earlier.feature and (self.kind == "is" or self.kind == earlier.kind != "is not")


@dataclass(frozen=True)
class Column:
    """A number, or 1 and 0 for being in `category` or not; NaN where it is unknown."""

    feature: str
    values: np.ndarray
    category: str | None = None
    opposite: str | None = None

    def sides(self, threshold: float) -> tuple[Condition, Condition]:
        """The conditions for lying below and above a tree's threshold."""
        label = feature_label(self.feature)
        if self.category is None:
            limit, words = rounded(self.feature, threshold)
            return (
                Condition(f"{label}: at most {words}", self.values <= limit, self.feature, "at most"),
                Condition(f"{label}: over {words}", self.values > limit, self.feature, "over"),
            )
        below = self.opposite or f"not {self.category}"
        return (
            Condition(f"{label}: {below}", self.values == 0, self.feature, "is not"),
            Condition(f"{label}: {self.category}", self.values == 1, self.feature, "is"),
        )


def columns_of(habits: pd.DataFrame) -> list[Column]:
    """A feature that many viewers lack makes a poor rule, and is left out."""
    columns = []
    for feature in habits.columns[habits.isna().mean() <= MOST_UNKNOWN]:
        values = habits[feature]
        if values.dtype == float:
            columns.append(Column(feature, values.to_numpy()))
        else:
            columns += _categories(
                feature, values.map({True: "yes", False: "no"}) if values.dtype == "boolean" else values
            )
    return columns


def _categories(feature: str, values: pd.Series) -> list[Column]:
    codes, names = pd.factorize(values, sort=True)
    if len(names) == 2:
        return [Column(feature, np.where(codes < 0, np.nan, codes), names[1], opposite=names[0])]
    commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:MOST_CATEGORIES]
    return [Column(feature, np.where(codes < 0, np.nan, codes == code), names[code]) for code in commonest]
