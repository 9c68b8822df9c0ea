"""The words that names are made of, each with the viewers of whom it is true."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd

BINGE_SECONDS = 3 * 3600
REWATCH_PLAYS = 1.5


class Slot(IntEnum):
    """A name has at most one word in each slot, in this order."""

    AMOUNT = 0
    SEASON = 1
    WEEK = 2
    TIME = 3
    TASTE = 4
    NOUN = 5


@dataclass(frozen=True, eq=False)
class Word:
    """`weight` is how much the word tells a reader; `fits` says of each viewer whether it is true."""

    text: str
    slot: Slot
    feature: str
    weight: float
    fits: np.ndarray


def _high(values: pd.Series) -> pd.Series:
    """The top quarter; where most viewers have the least possible, twice that is still not much."""
    return values > max(values.quantile(0.75), 2 * values.min())


def _low(values: pd.Series) -> pd.Series:
    return (values <= values.quantile(1 / 3)) & (values < values.max())


_WORDS: tuple[tuple[str, Slot, str, float, Callable[[pd.Series], pd.Series]], ...] = (
    ("finishers", Slot.NOUN, "ft_probability", 1, lambda share: share > 0.5),
    ("skimmers", Slot.NOUN, "ft_probability", 1, lambda share: share < 0.5),
    ("regulars", Slot.NOUN, "consistency_ratio", 0.8, _high),
    ("rewatchers", Slot.NOUN, "avg_click_per_movie", 0.8, lambda plays: plays >= REWATCH_PLAYS),
    ("bingers", Slot.NOUN, "avg_time_per_day", 0.7, lambda seconds: seconds >= BINGE_SECONDS),
    ("explorers", Slot.NOUN, "genre_diversity", 0.6, _high),
    ("drop-ins", Slot.NOUN, "consistency_ratio", 0.5, _low),
    ("morning", Slot.TIME, "most_active_time_day", 1, lambda time: time == "Morning"),
    ("afternoon", Slot.TIME, "most_active_time_day", 1, lambda time: time == "Afternoon"),
    ("night-time", Slot.TIME, "most_active_time_day", 1, lambda time: time == "Night"),
    ("daytime", Slot.TIME, "most_active_daytime", 0.6, lambda time: time == "Daytime"),
    ("after-hours", Slot.TIME, "most_active_daytime", 0.5, lambda time: time == "Nighttime"),
    ("weekend", Slot.WEEK, "most_active_time_week", 0.6, lambda part: part == "Weekend"),
    ("weekday", Slot.WEEK, "most_active_time_week", 0.6, lambda part: part == "Weekday"),
    ("heavy", Slot.AMOUNT, "total_time_spent", 0.45, _high),
    ("light", Slot.AMOUNT, "total_time_spent", 0.4, _low),
    ("moderate", Slot.AMOUNT, "total_time_spent", 0.3, lambda total: total.notna() & ~_low(total) & ~_high(total)),
    ("frequent", Slot.AMOUNT, "consistency_ratio", 0.45, _high),
    ("occasional", Slot.AMOUNT, "consistency_ratio", 0.4, _low),
    ("wide-ranging", Slot.TASTE, "genre_diversity", 0.3, _high),
    ("few-genre", Slot.TASTE, "genre_diversity", 0.3, _low),
    ("back-catalogue", Slot.TASTE, "is_old_movie_lover", 0.5, lambda old: old),
    ("newer-title", Slot.TASTE, "is_old_movie_lover", 0.3, lambda old: ~old),
)
_NAMED_BY_VALUE = (("favourite_genre", Slot.TASTE, 0.6), ("most_active_season", Slot.SEASON, 0.3))


def words_for(habits: pd.DataFrame) -> Iterator[Word]:
    """No word is true of a viewer whose feature is unknown."""
    for text, slot, feature, weight, test in _WORDS:
        if feature in habits:
            yield Word(text, slot, feature, weight, test(habits[feature]).to_numpy(dtype=bool, na_value=False))
    for feature, slot, weight in _NAMED_BY_VALUE:
        if feature in habits:
            codes, values = pd.factorize(habits[feature], sort=True)
            for code, value in enumerate(values):
                yield Word(value.lower() if value.istitle() else value, slot, feature, weight, codes == code)
