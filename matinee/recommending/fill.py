"""Filling short lists from one order of titles that all viewers share."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, place_in_run, spans


def fill_lists(lists: pd.DataFrame, seen: pd.DataFrame, viewers: int, order: np.ndarray, length: int) -> pd.DataFrame:
    """`lists`, sorted by viewer and best first, made up to `length` with the first unseen items of `order`.

    Added rows have no value in the other columns of `lists`. Every row gets its `rank`.
    """
    have = np.bincount(lists["viewer"], minlength=viewers)
    # Enough of the order to leave a full list even if all that the viewer has seen is in it.
    depth = np.where(have < length, length + np.bincount(seen["viewer"], minlength=viewers), 0).clip(max=len(order))
    viewer = np.repeat(np.arange(viewers, dtype=np.int32), depth)
    item = order[spans(np.zeros_like(depth), depth)].astype(np.int32)
    taken = np.concatenate(
        [pair_codes(table["viewer"], table["item"])[depth[table["viewer"]] > 0] for table in (seen, lists)]
    )
    free = ~pd.Series(pair_codes(viewer, item)).isin(taken).to_numpy()

    added = pd.DataFrame({"viewer": viewer[free], "item": item[free]})
    both = pd.concat([lists, added], ignore_index=True).sort_values("viewer", kind="stable") if len(added) else lists
    rank = place_in_run(both["viewer"].to_numpy()).astype(np.int32) + 1
    return both.assign(rank=rank)[rank <= length].reset_index(drop=True)
