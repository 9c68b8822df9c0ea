"""Each segment's features against the whole audience's: summed per shard, then added up."""

import numpy as np
import pandas as pd

from matinee.segments.portraits.findings import Trait

NUMBER = ""
KEYS = ["feature", "category", "segment"]


def sum_traits(habits: pd.DataFrame, segment: np.ndarray) -> pd.DataFrame:
    """By feature, category and segment: the `viewers` in a category, or who have a number, with its sums."""
    row, segments = pd.factorize(segment)
    sums = [
        (feature, category, *figures)
        for feature in habits.columns
        for category, columns in _sums(habits[feature], row, len(segments)).items()
        for figures in zip(segments, *columns, strict=True)
    ]
    return pd.DataFrame(sums, columns=[*KEYS, "viewers", "total", "squares"])


def _sums(values: pd.Series, row: np.ndarray, rows: int) -> dict[str, list[np.ndarray]]:
    """A category is the number 1 for those in it, so its three sums are the same."""
    if values.dtype == float:
        known, number = values.notna().to_numpy(), values.fillna(0).to_numpy()
        return {NUMBER: [np.bincount(row, weights, rows) for weights in (known, number, number**2)]}
    codes, names = pd.factorize(values)
    counts = np.bincount((codes + 1) * rows + row, minlength=(len(names) + 1) * rows).reshape(-1, rows)
    return {str(name): [count] * 3 for name, count in zip(names, counts[1:], strict=True)}


def add_traits(shards: list[pd.DataFrame], segments: list[int]) -> dict[int, list[Trait]]:
    """Traits are ordered by how many of the audience's standard deviations lie between the two means."""
    sums = pd.concat([shard for shard in shards if len(shard)]).groupby(KEYS, as_index=False).sum()
    sums = sums[sums["viewers"] > 0]
    known = sums.groupby("feature")["viewers"].transform("sum")
    everyone = sums.groupby(["feature", "category"])[["total", "squares"]].transform("sum").div(known, axis=0)
    sums["value"] = sums["total"] / sums.groupby(["feature", "segment"])["viewers"].transform("sum")
    sums["overall"] = everyone["total"]
    sums["gap"] = (sums["value"] - sums["overall"]).round(9)
    spread = np.sqrt((everyone["squares"] - everyone["total"] ** 2).clip(lower=0))
    sums["telling"] = (sums["gap"].abs() / spread.where(spread > 0)).fillna(0).round(6)
    widest = sums.loc[sums.groupby(["segment", "feature"])["gap"].idxmax()]
    traits: dict[int, list[Trait]] = {segment: [] for segment in segments}
    for row in widest.sort_values("telling", ascending=False, kind="stable").to_dict("records"):
        if row["segment"] in traits:
            traits[row["segment"]].append(Trait.model_validate(row | {"category": row["category"] or None}))
    return traits
