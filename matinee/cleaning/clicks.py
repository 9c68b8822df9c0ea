"""One shard's clean clicks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.cleaning.editions import DETAILS, find_editions
from matinee.cleaning.settings import CleaningSettings
from matinee.cleaning.titles import REPAIRS
from matinee.grouping import distinct_pairs, pair_codes, place_in_run, starts_run
from matinee.reading.values import FIRST_YEAR, NEGATIVE_DURATION, REPEAT, with_reason
from matinee.shards import viewer_keys

CAPPED = "duration cut to the limit"


@dataclass(frozen=True)
class CleanShard:
    viewers: pd.DataFrame
    clicks: pd.DataFrame
    seen: pd.DataFrame
    rejected: pd.DataFrame
    repaired: dict[str, int]


def clean_shard(
    rows: pd.DataFrame, editions: pd.DataFrame, measures: list[str], untimed: list[int], settings: CleaningSettings
) -> CleanShard:
    """`editions` is from `settle_titles`; `measures` are those of duration and rating that the whole log has.

    `untimed` are the files of dates with no time, in which two equal rows can be two viewings.
    """
    edition, own = find_editions(rows)
    own = own.merge(editions, on=DETAILS, how="left")
    valid = rows["reason"].isna().to_numpy()
    viewer, user_ids = _number_viewers(rows["user_id"], valid)
    every = rows[["time", *measures, "file", "row"]].assign(viewer=viewer, item=own["item"].to_numpy()[edition])

    clicks = _in_order(every[valid], measures)
    repeats = _repeats(clicks, every_copy=~clicks["file"].isin(untimed).to_numpy() & settings.reject_repeats)
    reasons = with_reason(rows["reason"], np.isin(rows.index, clicks.index[repeats]), REPEAT)
    clicks = clicks.loc[~repeats, ["viewer", "item", "time", *measures]]

    kept = np.bincount(edition[clicks.index], minlength=len(own))
    repaired = {reason: int(kept[own[flag]].sum()) for flag, reason in REPAIRS.items()}
    if "duration" in measures and settings.longest_duration_seconds:
        repaired[CAPPED] = int((clicks["duration"] > settings.longest_duration_seconds).sum())
        clicks["duration"] = clicks["duration"].clip(upper=settings.longest_duration_seconds)

    opened = valid | ((reasons == NEGATIVE_DURATION).to_numpy() & settings.negative_duration_is_seen)
    seen = every.loc[opened & (viewer >= 0) & (every["item"] >= 0), ["viewer", "item"]]
    return CleanShard(
        viewers=pd.DataFrame({"user_id": user_ids, "key": viewer_keys(user_ids)}),
        clicks=clicks.reset_index(drop=True),
        seen=pd.DataFrame(dict(zip(seen, distinct_pairs(seen["viewer"], seen["item"]), strict=True))),
        rejected=rows[["row"]].assign(reason=reasons).dropna(),
        repaired=repaired,
    )


def _number_viewers(user_ids: pd.Series, valid: np.ndarray) -> tuple[np.ndarray, pd.Index]:
    """Each row's viewer, or -1 if they have no valid row; and the viewers' ids, sorted."""
    codes, ids = pd.factorize(user_ids, sort=True)
    has_click = np.bincount(codes[valid], minlength=len(ids) + 1) > 0
    return np.where(has_click, np.cumsum(has_click) - 1, -1).astype(np.int32)[codes], ids[has_click[:-1]]


def _in_order(clicks: pd.DataFrame, measures: list[str]) -> pd.DataFrame:
    """Sorted by every column. One quick sort settles all but the clicks that share a viewer and a second."""
    second = (clicks["time"].to_numpy() - np.datetime64(str(FIRST_YEAR))) // np.timedelta64(1, "s")
    coarse = pair_codes(clicks["viewer"], second)
    order = np.argsort(coarse)
    first = starts_run(coarse[order])
    tied = ~(first & np.roll(first, -1))
    keys = ["viewer", "time", "item", *measures, "row"]
    order[tied] = order[tied][np.lexsort([clicks[key].to_numpy()[order[tied]] for key in reversed(keys)])]
    return clicks.iloc[order]


def _repeats(clicks: pd.DataFrame, *, every_copy: np.ndarray) -> np.ndarray:
    """Without `every_copy`, a click counts as often as any one file has it, so exports that overlap add nothing."""
    same = [clicks[name].to_numpy() for name in ("viewer", "time", "item")]
    if "duration" in clicks:
        same.append(clicks["duration"].fillna(-1).to_numpy())
    first = starts_run(*same)
    if every_copy.all():
        return ~first
    copies = pd.DataFrame({"click": np.cumsum(first), "file": clicks["file"].to_numpy()}).sort_values(["click", "file"])
    nth = place_in_run(copies["click"].to_numpy(), copies["file"].to_numpy())
    copies["nth"] = np.where(every_copy[copies.index], 0, nth)
    return copies.duplicated(["click", "nth"]).sort_index().to_numpy()
