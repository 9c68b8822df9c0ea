"""What is known of each title's rise and fall at one cut."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.recommending.tallies import DECAYED, HALF_LIVES, SUMS

USUAL_HALF_LIFE = HALF_LIVES.index(1 / 2)
"""The position of the half-life that trending has until a backtest finds a better one."""
ERAS = 32
_MEMORY = dict(zip(DECAYED, HALF_LIVES, strict=True)) | {"light_viewers": 1.0, "experience": 1.0}
_LONG_AGO = 8.0


def era_of(periods_ago: np.ndarray) -> np.ndarray:
    """The last periods one by one, and older ones in ever longer eras."""
    coarse = 16 + 4 * np.log2(np.maximum(periods_ago, 16) / 16)
    return np.minimum(np.minimum(periods_ago, coarse), ERAS - 1).astype(np.int32)


@dataclass(frozen=True)
class Popularity:
    viewers: np.ndarray
    """Half-lives by titles: decayed counts of viewers. The last row is not decayed."""
    traits: np.ndarray
    """Traits by titles: what the ranker is told of a title, whoever the viewer."""
    share_by_era: np.ndarray
    """Titles by eras: the title's share of the era's first clicks."""
    age: np.ndarray
    """Periods since the title's first click."""
    years_old: np.ndarray
    """The log of one plus the years since its release, less the mean of that; 0 where it is unknown."""

    @property
    def known(self) -> np.ndarray:
        return self.viewers[-1] > 0

    def trending(self, half_life: int) -> np.ndarray:
        """Every title, by its viewers at the half-life in that position, then by its viewers ever."""
        return np.lexsort([-self.viewers[-1], -self.viewers[half_life]]).astype(np.int32)


def popularity_at_cuts(
    tallies: pd.DataFrame, years_old: np.ndarray, years_per_period: float, cuts: range
) -> Iterator[Popularity]:
    """`cuts` run from the oldest to the latest. `years_old` is each title's age now, or NaN."""
    titles = len(years_old)
    period, item = tallies["period"].to_numpy(), tallies["item"].to_numpy()
    sums: dict[str, np.ndarray] = {name: np.zeros(titles) for name in [*SUMS, "recent"]}
    earliest, latest = np.zeros(titles), np.full(titles, np.inf)
    viewers, end = tallies[DECAYED[-1]].to_numpy(), len(tallies)
    for cut in cuts:
        start = int(np.searchsorted(period, cut))
        added, end = tallies.iloc[start:end], start
        for name in SUMS:
            memory = _MEMORY.get(name, np.inf)
            weights = added[name].to_numpy() * np.exp2((cut - added["period"].to_numpy()) / memory)
            sums[name] = sums[name] * 2 ** (-1 / memory) + np.bincount(added["item"], weights, titles)
        sums_of_period = np.bincount(added["item"], added[DECAYED[-1]] * np.exp2(cut - added["period"]), titles)
        sums["recent"] = sums["recent"] / 2 + sums_of_period
        np.maximum.at(earliest, added["item"].to_numpy(), added["earliest"].to_numpy())
        np.minimum.at(latest, added["item"].to_numpy(), added["latest"].to_numpy())

        cell = item[start:].astype(np.int64) * ERAS + era_of(np.arange(period.max(initial=0) + 1))[period[start:] - cut]
        by_era = np.bincount(cell, viewers[start:], titles * ERAS).reshape(titles, ERAS).astype(np.float32)
        decayed = np.array([sums[name] for name in DECAYED])
        age = (earliest - cut).clip(0)
        years = _centred(np.log1p((years_old - cut * years_per_period).clip(0)), sums["recent"])
        traits = [*_counts(sums, age), *_audience(sums), np.log((latest - cut).clip(max=99) + 0.05), years]
        share = by_era / (by_era.sum(axis=0) + np.float32(1e-9))
        yield Popularity(decayed, np.array(traits, np.float32), share, age.astype(np.float32), years.astype(np.float32))


def _counts(sums: dict[str, np.ndarray], age: np.ndarray) -> list[np.ndarray]:
    usual = sums[DECAYED[USUAL_HALF_LIFE]]
    # A title that came yesterday has had less time to gather its count.
    exposure = 1 - np.exp2(-(age + 0.1) / HALF_LIVES[USUAL_HALF_LIFE])
    return [
        *(_log_share(sums[name]) for name in [*DECAYED, "light_viewers"]),
        _log_share(usual) - np.log(exposure),
        np.log(sums["recent"] + 0.3),
        np.log(age.clip(max=_LONG_AGO) + 0.05),
    ]


def _audience(sums: dict[str, np.ndarray]) -> list[np.ndarray]:
    """How seasoned its recent viewers are, and how well it is rated, against the mean and shrunk towards it."""
    recent, ratings = sums["recent"], sums["ratings"]
    experience = sums["experience"] - recent * sums["experience"].sum() / (recent.sum() + 1e-9)
    mean, square = (sums[name].sum() / (ratings.sum() + 1e-9) for name in ("rating_sum", "rating_squares"))
    spread = np.sqrt(max(square - mean**2, 1e-4))
    return [experience / (recent + 3), (sums["rating_sum"] - mean * ratings) / (ratings + 5) / spread]


def _log_share(counts: np.ndarray) -> np.ndarray:
    return np.log((counts + 0.15) / (counts.sum() + 1))


def _centred(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    weights = weights * ~np.isnan(values)
    return np.nan_to_num(values - np.nansum(values * weights) / (weights.sum() + 1e-9))
