"""Features as a table of numbers: filled, clipped and folded, with a column for each category."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.segments.fitting import Axis
from matinee.segments.projection import CategoryTerm, NumberTerm, Projection

OTHER = "(other)"


@dataclass(frozen=True)
class Coded:
    """`table` has a column for each `(feature, category)`; a number's category is empty."""

    numbers: pd.DataFrame
    categories: pd.DataFrame
    table: pd.DataFrame
    fills: dict[str, float | str]
    caps: dict[str, float]

    @property
    def is_category(self) -> np.ndarray:
        return self.table.columns.get_level_values(0).isin(self.categories.columns)

    @property
    def ranges(self) -> np.ndarray:
        return np.ptp(self.table.to_numpy(), axis=0)

    def projection(self, slopes: np.ndarray, axes: list[Axis]) -> Projection:
        """What multiplies the centred `table` by `slopes`, which has a row for each of its columns."""
        rows, means = pd.DataFrame(slopes, index=self.table.columns), self.table.mean()
        numbers = [
            NumberTerm(
                feature=name,
                fill=float(self.fills[name]),
                cap=self.caps.get(name),
                mean=means[name, ""],
                slope=list(rows.loc[name, ""]),
            )
            for name in self.numbers
        ]
        categories = [self._category_term(name, means.xs(name), rows.xs(name)) for name in self.categories]
        return Projection(numbers=numbers, categories=categories, axes=axes)

    def _category_term(self, feature: str, shares: pd.Series, rows: pd.DataFrame) -> CategoryTerm:
        shifts = dict(zip(shares.index, (rows - shares @ rows).to_numpy().tolist(), strict=True))
        other = shifts[OTHER if OTHER in shifts else shares.idxmax()]
        return CategoryTerm(feature=feature, fill=str(self.fills[feature]), shifts=shifts, other=other)


def code(features: pd.DataFrame, clip_quantile: float, rare_share: float) -> Coded:
    """Float columns are numbers and the rest are categories. A column with no value at all is not used."""
    features = features.dropna(axis="columns", how="all")
    numbers, categories = features.select_dtypes("float"), features.select_dtypes(exclude="float").astype("str")
    means, modes = numbers.mean().to_dict(), {name: values.mode()[0] for name, values in categories.items()}
    numbers = numbers.fillna(means)
    # Interpolating would let the one outlier of a small log set its own cap.
    caps = numbers.quantile(clip_quantile, interpolation="lower")
    numbers = numbers.clip(upper=caps, axis="columns")
    categories = categories.assign(**{name: _fold(categories[name].fillna(modes[name]), rare_share) for name in modes})
    columns = {name: values.to_frame("") for name, values in numbers.items()}
    columns |= {name: pd.get_dummies(values, dtype=float) for name, values in categories.items()}
    table = pd.concat(columns, axis="columns")
    return Coded(numbers, categories, table, means | modes, caps.to_dict() if clip_quantile < 1 else {})


def _fold(values: pd.Series, rare_share: float) -> pd.Series:
    """Rare categories that are rare even together join the commonest, as FAMD weighs a category by its rarity."""
    shares = values.value_counts(normalize=True).sort_index()
    rare = shares[shares < rare_share]
    return values.mask(values.isin(rare.index), OTHER if rare.sum() >= rare_share else shares.idxmax())
