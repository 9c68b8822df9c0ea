"""Segments against time of day, follow-through and click length: counted per shard, then added up."""

import numpy as np
import pandas as pd

from matinee.segments.features import CLICK_LENGTHS, TIMES_OF_DAY
from matinee.segments.portraits.findings import Pivot

PIVOTS = {
    "most_active_time_day": ("Time of day", TIMES_OF_DAY),
    "ft_probability": ("Follow-through", ("Low", "Medium", "High")),
    "most_common_click_length": ("Click length", CLICK_LENGTHS),
}


def count_pivots(
    features: pd.DataFrame, row: np.ndarray, segments: int, follow_through: tuple[float, float]
) -> dict[str, np.ndarray]:
    """`row` is each viewer's. One who is past the last segment's, or lacks a feature, is not in its table."""
    counts = {}
    for feature in features.columns.intersection(list(PIVOTS)):
        values, (_, labels) = features[feature], PIVOTS[feature]
        known = values.notna().to_numpy() & (row < segments)
        if feature == "ft_probability":
            column = np.digitize(values, follow_through)
        else:
            column = np.argmax([values == label for label in labels], axis=0)
        cells = (row * len(labels) + column)[known]
        counts[feature] = np.bincount(cells, minlength=segments * len(labels)).reshape(segments, -1)
    return counts


def add_pivots(shards: list[dict[str, np.ndarray]]) -> list[Pivot]:
    return [
        Pivot(
            feature=feature,
            title=title,
            columns=list(labels),
            counts=np.sum([shard[feature] for shard in shards], axis=0).tolist(),
        )
        for feature, (title, labels) in PIVOTS.items()
        if feature in shards[0]
    ]
