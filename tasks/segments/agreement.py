"""The `agreement` step."""

from matinee.segments import agreement as method
from matinee.segments.findings import Agreement
from matinee.segments.model import SegmentModel
from tasks.sampling import sample_clicks
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work

SAMPLE_CLICKS = 100_000


class Checked(Outcome):
    found: Agreement | None

    def artifacts(self) -> Artifacts:
        return {"segment-agreement": [self.found.model_dump()]} if self.found else {}


@step
def agreement(
    work: Work, model: SegmentModel | None, viewers: Table, clicks: Table, titles: Table, seed: int
) -> Checked:
    """Places viewers twice, from alternate active days, and compares with clicks dealt at random."""
    if model is None:
        return Checked(found=None)
    _, theirs = sample_clicks(work, SAMPLE_CLICKS, seed, viewers, clicks)
    return Checked(found=method.agreement(model, titles.read(["genres", "release_date"]), theirs, seed))
