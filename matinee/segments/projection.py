"""A fitted FAMD or PCA as plain data: a viewer's place is the sum of what each of their features adds."""

from typing import Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.segments.fitting import Axis


class NumberTerm(BaseModel):
    """Adds `slope * (min(value, cap) - mean)`, where a missing value is `fill`."""

    feature: str
    fill: float
    cap: float | None
    mean: float
    slope: list[float]

    def shift(self, values: pd.Series) -> np.ndarray:
        return np.outer(values.astype(float).fillna(self.fill).clip(upper=self.cap).to_numpy() - self.mean, self.slope)


class CategoryTerm(BaseModel):
    """Adds the category's entry in `shifts`, or `other` for a rare or unseen one; a missing value is `fill`."""

    feature: str
    fill: str
    shifts: dict[str, list[float]]
    other: list[float]

    def shift(self, values: pd.Series) -> np.ndarray:
        codes, categories = pd.factorize(values)
        # A missing value's code is -1, which picks the last row.
        return np.array([self.shifts.get(str(name), self.other) for name in [*categories, self.fill]])[codes]


class Projection(BaseModel):
    method: Literal["famd", "pca"] = "famd"
    numbers: list[NumberTerm]
    categories: list[CategoryTerm]
    axes: list[Axis]

    def place(self, features: pd.DataFrame) -> pd.DataFrame:
        """A feature with no column is missing for everyone.

        Term by term, since a matrix product rounds one row alone differently from the same row among many.
        """
        points = np.zeros((len(features), len(self.axes)))
        terms: list[NumberTerm | CategoryTerm] = [*self.numbers, *self.categories]
        for term in terms:
            points += term.shift(features.get(term.feature, pd.Series(np.nan, index=features.index)))
        return pd.DataFrame(points, columns=[axis.name for axis in self.axes], index=features.index)


def axis_names(components: int) -> list[str]:
    return [f"famd_{number}" for number in range(1, components + 1)]


def coordinates(points: pd.DataFrame) -> np.ndarray:
    """The `famd_` columns, each one contiguous in memory."""
    return np.asfortranarray(points.filter(regex=r"^famd_\d+$").to_numpy())
