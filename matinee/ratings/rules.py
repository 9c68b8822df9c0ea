"""Rating rules: "gave A an x → gives B a y", where y is a departure from the baseline."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, spans
from matinee.ratings.history import latest
from matinee.ratings.settings import RatingSettings

# x is a rating to the nearest standard deviation, so a continuous scale has no more rules than five stars have.
LEVEL_EDGES = (-1.5, -0.5, 0.5, 1.5)
LEVELS = len(LEVEL_EDGES) + 1
PAIRS_AT_ONCE = 1_000_000


def fit(ratings: pd.DataFrame, titles: int, settings: RatingSettings, seed: int) -> pd.DataFrame:
    """The rules, sorted by `item` (B) and `trigger` (A and x), with their `support` and mean `departure`."""
    from scipy.sparse import csr_array

    viewers, recent = ratings["viewer"].max() + 1, latest(ratings, settings.rule_triggers)
    triggered = csr_array((np.ones(len(recent)), (recent["viewer"], _triggers(recent))), (viewers, titles * LEVELS))
    # One product counts the viewers, in its real part, and sums their departures, in its imaginary part.
    gave = csr_array((1 + 1j * ratings["departure"], (ratings["item"], ratings["viewer"])), (titles, viewers))
    rules = []
    for block in _blocks(np.diff(gave.indptr) * settings.rule_triggers):
        found = (gave[block] @ triggered).tocoo()
        kept = (found.data.real >= settings.rule_support) & (found.col // LEVELS != found.row + block.start)
        item, trigger, sums = found.row[kept] + block.start, found.col[kept], found.data[kept]
        rule = pd.DataFrame({"item": item, "trigger": trigger, "support": sums.real}).astype(np.int32)
        rules.append(rule.assign(departure=sums.imag / sums.real).iloc[np.argsort(pair_codes(item, trigger))])
    return pd.concat(rules, ignore_index=True)


def predict(rules: pd.DataFrame, ratings: pd.DataFrame, pairs: pd.DataFrame, settings: RatingSettings) -> np.ndarray:
    """The mean departure of the rules that the viewer's ratings trigger, weighted by support."""
    predicted = np.zeros(len(pairs))
    if rules.empty:
        return predicted
    codes = pair_codes(rules["item"], rules["trigger"])
    support, departure = rules["support"].to_numpy(), rules["departure"].to_numpy()
    recent = latest(ratings, settings.rule_triggers)
    triggers = _triggers(recent)
    # Taken title by title, the searches stay within the processor's cache.
    order = np.argsort(pairs["item"].to_numpy())
    viewer, item = pairs["viewer"].to_numpy()[order], pairs["item"].to_numpy()[order]
    starts, ends = (np.searchsorted(recent["viewer"], viewer, side) for side in ("left", "right"))
    for block in _blocks(ends - starts):
        lengths = ends[block] - starts[block]
        pair = np.repeat(np.arange(len(lengths)), lengths)
        wanted = pair_codes(item[block][pair], triggers[spans(starts[block], lengths)])
        rule = np.searchsorted(codes, wanted).clip(max=len(codes) - 1)
        weight = support[rule] * (codes[rule] == wanted)
        total, weights = (np.bincount(pair, values, len(lengths)) for values in (weight * departure[rule], weight))
        predicted[order[block]] = total / (weights + settings.rule_damping)
    return predicted


def _triggers(ratings: pd.DataFrame) -> np.ndarray:
    return ratings["item"].to_numpy() * LEVELS + np.digitize(ratings["standard"], LEVEL_EDGES)


def _blocks(pairs_by_row: np.ndarray) -> list[slice]:
    """Runs of rows that make about `PAIRS_AT_ONCE` pairs each."""
    starts = np.unique(np.cumsum(pairs_by_row) // PAIRS_AT_ONCE, return_index=True)[1].tolist()
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(pairs_by_row)], strict=False)]
