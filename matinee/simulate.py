"""A simulated viewing log, with planted segments and tastes that the methods should find."""

import numpy as np
import pandas as pd

from matinee.grouping import starts_run

START = np.datetime64("2024-01-01")  # A Monday.
SEGMENTS = np.array(["afternoon skimmer", "afternoon finisher", "night skimmer", "night finisher"])
# A taste is named after its main genre; its titles also carry some of the genres beside it.
TASTES = {
    "Action": ("Adventure", "War", "Western"),
    "Animation": ("Family", "Fantasy", "Adventure"),
    "Comedy": ("Musical", "Family", "Sport"),
    "Crime": ("Mystery", "Thriller", "Drama"),
    "Documentary": ("Biography", "History", "Sport"),
    "Horror": ("Thriller", "Mystery", "Fantasy"),
    "Romance": ("Drama", "Musical", "History"),
    "Sci-Fi": ("Adventure", "Thriller", "Fantasy"),
}
ADJECTIVES = (
    "Amber", "Borrowed", "Crooked", "Distant", "Electric", "Forgotten", "Gilded", "Hollow", "Idle", "Jade",
    "Kindly", "Lonesome", "Marble", "Northern", "Obstinate", "Paper", "Quiet", "Restless", "Salted", "Tangled",
    "Unlikely", "Velvet", "Wandering", "Yellow", "Brass", "Copper", "Drowsy", "Eleventh", "Frozen", "Glass",
)  # fmt: skip
NOUNS = (
    "Almanac", "Ballroom", "Compass", "Detour", "Estuary", "Ferry", "Greenhouse", "Harbour", "Inkwell", "Junction",
    "Kite", "Lantern", "Meridian", "Notebook", "Orchard", "Parade", "Quarry", "Regatta", "Signal", "Tram",
    "Umbrella", "Viaduct", "Windmill", "Zeppelin", "Archive", "Beacon", "Carousel", "Dynamo", "Envoy", "Foundry",
)  # fmt: skip
TASTE_PULL = 12
HABIT_KEPT = 0.9
REWATCH_SHARE = 0.08


def simulate(
    viewers: int = 2000,
    days: int = 182,
    seed: int = 0,
    *,
    titles: int = 400,
    clicks_per_week: float = 0.77,
    dirt: float = 0.0,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The log, in order of time, and the truth: each viewer's `user_id`, `segment` and `taste`.

    `release_date` is text, as in a file. `dirt` is the share of rows given each of three faults (a negative
    duration, an exact repeat, `NOT AVAILABLE`); any dirt also gives two films of different years one title.
    """
    rng = np.random.default_rng(seed)
    catalogue = new_catalogue(rng, titles, days, remake=dirt > 0)
    segment, taste = rng.integers(len(SEGMENTS), size=viewers), rng.integers(len(TASTES), size=viewers)
    appetite = rng.gamma(6, clicks_per_week * days / 7 / 6, size=viewers)
    viewer = np.repeat(np.arange(viewers), np.maximum(rng.poisson(appetite), 1))
    day, second = click_moments(rng, segment[viewer] >= 2, days)
    order = np.lexsort((second, day, viewer))
    day, second = day[order], second[order]
    item = with_rewatches(rng, viewer, choose_titles(rng, catalogue, day, taste[viewer]))

    user_ids = "v" + pd.Series(np.arange(1, viewers + 1)).astype("str").str.zfill(len(str(viewers)))
    log = catalogue[["title", "movie_id", "genres", "release_date"]].take(item).reset_index(drop=True)
    log.insert(0, "user_id", user_ids.array.take(viewer))
    log.insert(1, "datetime", (START + (day * 86400 + second).astype("timedelta64[s]")).astype("datetime64[us]"))
    log["duration"] = click_durations(rng, segment[viewer] % 2 == 1)
    truth = pd.DataFrame({"user_id": user_ids, "segment": SEGMENTS[segment], "taste": np.array(list(TASTES))[taste]})
    return soiled(rng, log, dirt).sort_values("datetime", kind="stable", ignore_index=True), truth


def new_catalogue(rng: np.random.Generator, titles: int, days: int, remake: bool) -> pd.DataFrame:
    taste = rng.integers(len(TASTES), size=titles)
    carried = rng.random((titles, 3)) < 0.4
    tastes = list(TASTES.items())
    genres = [
        ", ".join([tastes[code][0], *np.compress(extra, tastes[code][1])])
        for code, extra in zip(taste, carried, strict=True)
    ]
    # Some titles arrive before the log starts, so that its first day is like any other.
    arrival = rng.integers(-120, days, size=titles)
    arrival[0] = -1
    age_days = np.where(rng.random(titles) < 0.25, rng.integers(5000, 15000, titles), rng.integers(0, 1500, titles))
    names = _names(rng, titles)
    if remake and titles > 1:
        names[1], arrival[1], age_days[:2] = names[0], -1, (12000, 100)
    return pd.DataFrame(
        {
            "title": names,
            "movie_id": [f"m{number}" for number in range(1, titles + 1)],
            "genres": genres,
            "release_date": (START + (arrival - age_days).astype("timedelta64[D]")).astype(str),
            "taste": taste,
            "arrival": arrival,
            "appeal": rng.lognormal(0, 0.9, titles),
            "days_to_peak": rng.uniform(3, 14, titles),
        }
    )


def _names(rng: np.random.Generator, titles: int) -> list[str]:
    names = rng.permutation([f"The {adjective} {noun}" for adjective in ADJECTIVES for noun in NOUNS])
    places = (divmod(number, len(names)) for number in range(titles))
    return [f"{names[name]} {sequel + 1}" if sequel else str(names[name]) for sequel, name in places]


def click_moments(rng: np.random.Generator, at_night: np.ndarray, days: int) -> tuple[np.ndarray, np.ndarray]:
    """Each click's day and second of the day. Night viewers lean to weekends, afternoon viewers to weekdays."""
    clicks = len(at_night)
    weekend_odds = np.where(np.arange(days) % 7 >= 4, 4.0, 1.0)
    night_day, afternoon_day = (rng.choice(days, clicks, p=w / w.sum()) for w in (weekend_odds, 1 / weekend_odds))
    usual_hour = rng.normal(np.where(at_night, 22.5, 15.5), 1.5)
    hour = np.where(rng.random(clicks) < HABIT_KEPT, usual_hour, rng.uniform(0, 24, clicks))
    return np.where(at_night, night_day, afternoon_day), (hour * 3600).astype(np.int64) % 86400


def choose_titles(rng: np.random.Generator, catalogue: pd.DataFrame, day: np.ndarray, taste: np.ndarray) -> np.ndarray:
    """A title for each click: by its appeal, its rise and fall since it arrived, and the viewer's taste."""
    arrival, appeal, days_to_peak = (catalogue[name].to_numpy() for name in ("arrival", "appeal", "days_to_peak"))
    pull = np.where(catalogue["taste"].to_numpy() == np.arange(len(TASTES))[:, None], TASTE_PULL, 1)
    item = np.empty(len(day), dtype=np.int64)
    for (today, liking), rows in pd.DataFrame({"day": day, "taste": taste}).groupby(["day", "taste"]).indices.items():
        age = np.maximum(today - arrival + 1, 0) / days_to_peak
        weight = appeal * pull[liking] * (age * np.exp(1 - age) + 0.03 * (age > 0))
        item[rows] = rng.choice(len(weight), len(rows), p=weight / weight.sum())
    return item


def with_rewatches(rng: np.random.Generator, viewer: np.ndarray, item: np.ndarray) -> np.ndarray:
    fresh = starts_run(viewer) | (rng.random(len(item)) >= REWATCH_SHARE)
    return item[np.maximum.accumulate(np.where(fresh, np.arange(len(item)), 0))]


def click_durations(rng: np.random.Generator, finisher: np.ndarray) -> np.ndarray:
    finished = finisher == (rng.random(len(finisher)) < HABIT_KEPT)
    return rng.lognormal(np.log(np.where(finished, 5200, 120)), np.where(finished, 0.25, 0.8)).round()


def soiled(rng: np.random.Generator, log: pd.DataFrame, dirt: float) -> pd.DataFrame:
    negative, unknown, repeated = rng.random((3, len(log))) < dirt
    log.loc[negative, "duration"] = -1.0
    log.loc[unknown, ["genres", "release_date"]] = "NOT AVAILABLE"
    return pd.concat([log, log[repeated]])
