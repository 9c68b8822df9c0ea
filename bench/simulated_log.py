"""A simulated log with the shape of the Netflix UK one: `python bench/simulated_log.py LOG.csv ROWS`.

It is for timing, and says nothing about accuracy.
"""

import sys

import numpy as np
import pandas as pd

from matinee.simulate import START, choose_titles, click_durations, click_moments, new_catalogue, soiled, with_rewatches

ROWS, TITLES, DAYS, MIXES = 671_736, 8000, 911, 1200
GENRES = (
    "Drama", "Comedy", "Thriller", "Action", "Romance", "Adventure", "Documentary", "Crime", "Sci-Fi", "Family",
    "Fantasy", "Horror", "Mystery", "Biography", "Animation", "Music", "History", "Sport", "War", "Short",
    "Musical", "Western", "News", "Film-Noir", "Reality-TV", "Talk-Show",
)  # fmt: skip
MOST_CLICKS = 800
DIRT = 0.01


def netflix_shaped(rows: int = ROWS, seed: int = 0) -> pd.DataFrame:
    """About 4.2 clicks a viewer, with a heavy tail; each viewer's clicks fall within some weeks of each other."""
    rng = np.random.default_rng(seed)
    catalogue = new_catalogue(rng, TITLES, DAYS, remake=True)
    catalogue["genres"] = rng.choice(_genre_mixes(rng), TITLES, p=_falling(MIXES, 0.6))
    catalogue["appeal"] **= 1.5

    clicks = np.minimum(1 + rng.lognormal(0.3, 1.4, rows).astype(int), MOST_CLICKS)
    viewers = np.searchsorted(clicks.cumsum(), rows) + 1
    viewer = np.repeat(np.arange(viewers), clicks[:viewers])[:rows]
    at_night, finisher = (rng.random((2, viewers)) < 0.5)[:, viewer]
    taste = rng.choice(catalogue["taste"].unique(), viewers)[viewer]
    weekday, second = click_moments(rng, at_night, 7)
    week = rng.integers(DAYS // 7 + 1, size=viewers)[viewer] + rng.geometric(0.15, rows)
    day = (week % (DAYS // 7 + 1) * 7 + weekday) % DAYS

    item = with_rewatches(rng, viewer, choose_titles(rng, catalogue, day, taste))
    log = catalogue[["title", "movie_id", "genres", "release_date"]].take(item).reset_index(drop=True)
    log["user_id"] = np.char.mod("%010x", rng.choice(16**10, viewers, replace=False))[viewer]
    log["datetime"] = START + (day * 86400 + second).astype("timedelta64[s]")
    log["duration"] = click_durations(rng, finisher)
    return soiled(rng, log, DIRT).sample(rows, random_state=seed).sort_values("datetime", ignore_index=True)


def _genre_mixes(rng: np.random.Generator) -> list[str]:
    """Distinct mixes. Those drawn first are the likelier ones, and go to the most titles."""
    odds = np.exp(-0.25 * np.arange(len(GENRES)))
    mixes: dict[str, None] = {}
    while len(mixes) < MIXES:
        genres = rng.choice(GENRES, 1 + rng.binomial(5, 0.35), replace=False, p=odds / odds.sum())
        mixes[", ".join(sorted(genres))] = None
    return list(mixes)


def _falling(count: int, power: float) -> np.ndarray:
    weights = np.arange(1.0, count + 1) ** -power
    return weights / weights.sum()


if __name__ == "__main__":
    netflix_shaped(int(sys.argv[2])).to_csv(sys.argv[1], index=False)
