"""What must be true of the outputs. Each check gives the number of offenders, so that shards add up."""

import numpy as np
import pandas as pd

from matinee.grouping import pair_codes, place_in_run, starts_run


def list_faults(
    lists: pd.DataFrame, seen: pd.DataFrame, viewers: int, offerable: np.ndarray, length: int
) -> dict[str, int]:
    viewer, item = lists["viewer"].to_numpy(), lists["item"].to_numpy()
    known = (viewer >= 0) & (viewer < viewers)
    seen_offerable = np.bincount(seen["viewer"][np.isin(seen["item"], offerable)], minlength=viewers)
    due = np.minimum(length, len(offerable) - seen_offerable)
    pairs = np.sort(pair_codes(viewer, item))
    first = starts_run(pairs)
    counts = {
        "List rows of no known viewer": ~known,
        "Viewers whose list is too short or too long": np.bincount(viewer[known], minlength=viewers) != due,
        "Titles repeated within a list": ~first,
        "Listed titles that the viewer has seen": _among(pair_codes(seen["viewer"], seen["item"]), pairs),
        "Listed titles that may not be offered": ~np.isin(item, offerable),
        "List rows whose rank is out of sequence": _misranked(viewer, lists["rank"].to_numpy()),
        "List rows whose score is not a finite number": ~np.isfinite(lists["score"]),
    }
    return {fault: int(found.sum()) for fault, found in counts.items()}


def trending_faults(trending: pd.DataFrame, offerable: np.ndarray) -> dict[str, int]:
    item = trending["item"]
    counts = {
        "Offerable titles missing from trending": ~np.isin(offerable, item),
        "Trending titles that are repeated or may not be offered": item.duplicated() | ~item.isin(offerable),
        "Trending rows whose rank is out of sequence": trending["rank"] != np.arange(1, len(trending) + 1),
        "Trending rows whose score is not a finite number": ~np.isfinite(trending["score"]),
    }
    return {fault: int(found.sum()) for fault, found in counts.items()}


def segment_faults(segments: pd.DataFrame, viewers: int) -> dict[str, int]:
    """For a run that has segments."""
    viewer = segments["viewer"].to_numpy()
    known = (viewer >= 0) & (viewer < viewers)
    return {
        "Segment rows of no known viewer": int((~known).sum()),
        "Viewers without exactly one segment": int((np.bincount(viewer[known], minlength=viewers) != 1).sum()),
    }


def _among(codes: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    return np.searchsorted(ordered, codes, "left") < np.searchsorted(ordered, codes, "right")


def _misranked(viewer: np.ndarray, rank: np.ndarray) -> np.ndarray:
    order = np.argsort(viewer, kind="stable")
    return rank[order] != place_in_run(viewer[order]) + 1
