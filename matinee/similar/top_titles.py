"""Each viewer's most clicked titles."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, starts_run
from matinee.similar.ordering import best_of_each


def most_clicked(clicks: pd.DataFrame, count: int) -> pd.DataFrame:
    """Ties go to the latest click, then the title. `clicks` must be sorted by viewer and time."""
    viewer, item = clicks["viewer"].to_numpy(), clicks["item"].to_numpy()
    moment = np.cumsum(starts_run(viewer, clicks["time"].to_numpy()))
    pairs = pair_codes(viewer, item)
    order = np.argsort(pairs, kind="stable")
    bounds = np.append(np.flatnonzero(starts_run(pairs[order])), len(order))
    latest, totals = order[bounds[1:] - 1], np.diff(bounds).astype(np.int32)
    best, rank = best_of_each(viewer[latest], count, totals, moment[latest])
    rows = latest[best]
    return pd.DataFrame({"viewer": viewer[rows], "rank": rank, "item": item[rows], "clicks": totals[best]})
