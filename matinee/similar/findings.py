"""What the report says about the search for similar viewers."""

from typing import Literal

from pydantic import BaseModel

ShingleKind = Literal["genres", "titles"]


class TheoreticalCurve(BaseModel):
    """The chance that two sets share a bucket, at each Jaccard, for one way to cut the signature."""

    bands: int
    rows: int
    jaccard: list[float]
    probability: list[float]


class MeasuredBin(BaseModel):
    """The sampled pairs of distinct sets whose Jaccard is from `low` up to `high`."""

    low: float
    high: float
    pairs: int
    mean_jaccard: float
    share: float
    """The share of these pairs that share a bucket."""
    expected: float
    """The share that theory gives for the same pairs."""


class Banding(BaseModel):
    bands: int
    rows: int
    curves: list[TheoreticalCurve]
    """By rising band count; the one in use is among them."""
    measured: list[MeasuredBin]
    """Only the bins that hold a pair, so it is empty for a log with fewer than two distinct sets."""


class SimilarFindings(BaseModel):
    shingles: ShingleKind
    distinct_sets: int
    banding: Banding
    viewers: int
    viewers_with_neighbours: int
    viewers_with_list: int
    viewers_cut_short: int
    """Viewers whose search reached its limit, and who may have a nearer neighbour than those found."""
