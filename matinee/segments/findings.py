"""Everything that the report says about the segments, as plain data that names no viewer."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from matinee.segments.fitting import Axis, Fitting, Scores
from matinee.segments.portraits.findings import Portraits

UNSEGMENTED, UNSEGMENTED_NAME = 0, "Unsegmented"
ModelChoice = Literal["first", "kept", "better fit", "settings changed", "columns changed"]


class Segment(BaseModel):
    """`segment` is an id from 1 that lasts from run to run, so there can be gaps."""

    segment: int
    name: str
    viewers: int
    lapsed: int
    centre: list[float]


class Flow(BaseModel):
    """Viewers who were in the `earlier` segment, or new to the log if that is None, and are now in `segment`."""

    earlier: int | None
    segment: int
    viewers: int


class Movement(BaseModel):
    """Since the last run on different input, whose log ended at `since`. Those who stayed are flows too."""

    since: datetime
    earlier_names: dict[int, str]
    flows: list[Flow]


class Segmentation(BaseModel):
    """The published segments, largest first. `scores` and `axes` are the published model's, on today's viewers."""

    model: ModelChoice
    """Whether the last published model was kept, or why it was replaced."""
    fitted_until: datetime
    variant: str
    scores: Scores
    projection: Literal["famd", "pca"]
    axes: list[Axis]
    window_days: int | None
    lapsed_days: int
    segments: list[Segment]
    unsegmented: int
    movement: Movement | None


class Agreement(BaseModel):
    """Cohen's kappa between two placings of each viewer, from alternate active days; and with dealt clicks."""

    verdict: Literal["structure", "no_structure", "too_few"]
    viewers: int
    kappa: float | None
    dealt_kappa: float | None


class SegmentFindings(BaseModel):
    """`left_out` gives the reason for each feature that was not used. Either `why_none` is set, or all the rest are."""

    left_out: dict[str, str]
    why_none: str | None = None
    fitting: Fitting | None = None
    segmentation: Segmentation | None = None
    portraits: Portraits | None = None
    agreement: Agreement | None = None
