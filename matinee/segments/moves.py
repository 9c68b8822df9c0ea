"""Who changed segment since an earlier run."""

import pandas as pd

from matinee.segments.findings import Flow

_NEW = -1


def moves(earlier: pd.DataFrame, viewers: pd.DataFrame, placed: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """One shard's viewers who moved, and its count of viewers by earlier and present segment."""
    row = pd.Index(earlier["user_id"]).get_indexer(viewers["user_id"])[placed["viewer"]]
    pairs = pd.DataFrame(
        {
            "viewer": placed["viewer"],
            "from_segment": earlier["segment"].array.take(row, allow_fill=True, fill_value=_NEW).astype("int32"),
            "from_name": earlier["name"].array.take(row, allow_fill=True),
            "to_segment": placed["segment"],
            "to_name": placed["name"],
        }
    )
    moved = (row >= 0) & (pairs["from_segment"] != pairs["to_segment"])
    return pairs[moved], pairs.value_counts(["from_segment", "to_segment"])


def flows(shards: list[pd.Series]) -> list[Flow]:
    counts = pd.concat(shards).groupby(level=[0, 1]).sum()
    return [
        Flow(earlier=None if earlier == _NEW else earlier, segment=segment, viewers=viewers)
        for (earlier, segment), viewers in counts.items()
    ]
