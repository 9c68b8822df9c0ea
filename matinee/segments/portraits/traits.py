"""Each segment's features against the whole audience's: summed per shard, then added up."""

import numpy as np
import pandas as pd

from matinee.segments.portraits.findings import Trait

NUMBER = ""


def sum_traits(habits: pd.DataFrame, segment: np.ndarray) -> pd.DataFrame:
    """By feature, category and segment: the `viewers` in a category, or who have a number, with its sums."""
    sums = {}
    for feature in habits.columns:
        values = habits[feature]
        if values.dtype == float:
            moments = pd.DataFrame({"viewers": values.notna(), "total": values, "squares": values**2})
            sums[feature] = pd.concat({NUMBER: moments.groupby(segment).sum()})
        else:
            counts = values.groupby([values, segment]).size()
            sums[feature] = counts.rename(index=str, level=0).to_frame("viewers")
    return pd.concat(sums, names=["feature", "category", "segment"]).reindex(columns=["viewers", "total", "squares"])


def add_traits(shards: list[pd.DataFrame], segments: list[int]) -> dict[int, list[Trait]]:
    """Traits are ordered by how many of the audience's standard deviations lie between the two means."""
    sums = pd.concat(shards).groupby(level=["feature", "category", "segment"]).sum().query("viewers > 0").reset_index()
    is_number = sums["category"] == NUMBER
    sums.loc[~is_number, "total"] = sums.loc[~is_number, "squares"] = sums["viewers"].astype(float)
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
