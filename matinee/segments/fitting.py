"""What fitting found, as plain data that names no viewer. A score that is undefined is None, never 0."""

from typing import Literal

from pydantic import BaseModel


class Scores(BaseModel):
    inertia: float
    silhouette: float | None
    calinski_harabasz: float | None
    dunn: float | None = None
    share_between: float | None = None
    """The share of the squared error that lies between segments."""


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
    iterations: int | None
    segments: int
    unsegmented: int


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


class Merge(BaseModel):
    """One join of a dendrogram. Below the number of leaves, a side is a leaf; from there on, an earlier join."""

    left: int
    right: int
    height: float


class Dendrogram(BaseModel):
    """The last joins, on the sample. `leaves` holds the viewers in each; `cut` is the height that gives k segments."""

    leaves: list[int]
    merges: list[Merge]
    cut: float


class Fitting(BaseModel):
    """This run's own fit. `best` is one of `variants`: the winner, or the one that the settings ask for."""

    choice: KChoice
    variants: list[VariantScores]
    best: VariantScores
    feature_weights: dict[str, float] | None = None
    dendrogram: Dendrogram | None = None
