"""Counts of each title's new viewers in each period, from which its popularity at any cut follows. Shards add up."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, starts_run
from matinee.recommending.first_clicks import FirstClicks

HALF_LIVES = (1 / 14, 3 / 14, 1 / 2, 2.0, 8.0, np.inf)
"""In periods."""
DECAYED = [f"decayed_{position}" for position in range(len(HALF_LIVES))]
SUMS = [*DECAYED, "light_viewers", "experience", "ratings", "rating_sum", "rating_squares"]
TITLES_AT_FULL_WEIGHT = 30
"""In one period, one viewer weighs no more than this many titles' worth, so a crawler cannot set a trend."""


def tally(firsts: FirstClicks) -> pd.DataFrame:
    """One row per period and title. Decayed counts stand as at the period's end."""
    visit = np.cumsum(starts_run(firsts.viewer, firsts.period)) - 1
    titles = np.bincount(visit)[visit]
    weight = np.minimum(1, TITLES_AT_FULL_WEIGHT / titles)
    within = firsts.age - firsts.period
    rating = np.nan_to_num(firsts.rating)
    sums = [
        *(weight * np.exp2(-within / half_life) for half_life in HALF_LIVES),
        weight / np.sqrt(titles),
        weight * np.log1p(firsts.place),
        weight * ~np.isnan(firsts.rating),
        weight * rating,
        weight * rating**2,
    ]
    # Multiples of a power of two add up to the same total in any order, and so in any number of shards.
    columns = {name: np.round(values * 2**20) / 2**20 for name, values in zip(SUMS, sums, strict=True)}
    rows = {"period": firsts.period, "item": firsts.item, "earliest": firsts.age, "latest": firsts.age}
    return add_up([pd.DataFrame(rows | columns, copy=False)])


def add_up(tallies: list[pd.DataFrame]) -> pd.DataFrame:
    """Sorted by period and title."""
    rows = pd.concat(tallies)
    cell, cells = pd.factorize(pair_codes(rows["period"], rows["item"]), sort=True)
    earliest, latest = np.zeros(len(cells)), np.full(len(cells), np.inf)
    np.maximum.at(earliest, cell, rows["earliest"].to_numpy())
    np.minimum.at(latest, cell, rows["latest"].to_numpy())
    sums = {name: np.bincount(cell, rows[name], len(cells)).astype(float) for name in SUMS}
    keys = {"period": (cells >> 32).astype(np.int32), "item": cells.astype(np.int32)}
    return pd.DataFrame(keys | {"earliest": earliest, "latest": latest} | sums, copy=False)
