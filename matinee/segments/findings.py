"""Everything that the report says about the segments, as plain data that names no viewer.

A score that is undefined is None, never 0. Segments are numbered from 1, largest first.
"""

from typing import Literal

from pydantic import BaseModel


class Scores(BaseModel):
    inertia: float
    silhouette: float | None
    calinski_harabasz: float | None


class KScores(Scores):
    k: int


class KChoice(BaseModel):
    """`chosen_by` is "distinct viewers" when k was lowered to the number of viewers who differ."""

    k: int
    chosen_by: Literal["setting", "elbow", "silhouette", "smallest k", "distinct viewers"]
    elbow: int | None
    best_silhouette: int | None
    curve: list[KScores]


class VariantScores(Scores):
    """`variant` is the step's name and `label` the name for a reader."""

    variant: str
    label: str
    iterations: int


class Segment(BaseModel):
    segment: int
    name: str
    viewers: int
    centre: list[float]


class Loading(BaseModel):
    """How a number, or being in one `category` of a feature, correlates with an axis: from -1 to 1."""

    feature: str
    category: str | None
    correlation: float


class Axis(BaseModel):
    """`name` is the column, as in `famd_1`. `variance_share` is from 0 to 1. The strongest loading is first."""

    name: str
    variance_share: float
    loadings: list[Loading]


class MapCell(BaseModel):
    """The viewers of one segment in the cell whose middle is (`x`, `y`)."""

    segment: int
    x: float
    y: float
    viewers: int


class SegmentMap(BaseModel):
    """The first two axes, cut into equal cells; empty cells are left out. With one axis, every `y` is 0."""

    cell_width: float
    cell_height: float
    cells: list[MapCell]


class Pivot(BaseModel):
    """`counts[i][j]` is how many viewers of the i-th segment are in `columns[j]`."""

    feature: str
    title: str
    columns: list[str]
    counts: list[list[int]]


class Segmentation(BaseModel):
    """`best` is the published variant, and is one of `variants`."""

    choice: KChoice
    variants: list[VariantScores]
    best: VariantScores
    segments: list[Segment]
    axes: list[Axis]
    map: SegmentMap
    pivots: list[Pivot]


class SegmentFindings(BaseModel):
    """`left_out` gives the reason for each feature that was not used. Without a `segmentation`, `why_none` says why."""

    left_out: dict[str, str]
    segmentation: Segmentation | None = None
    why_none: str | None = None
