"""Everything that the report is made from."""

from pydantic import BaseModel

from matinee.backtest.findings import BacktestFindings
from matinee.cleaning.findings import LogFindings
from matinee.household.findings import HouseholdFindings
from matinee.ratings.findings import RatingFindings
from matinee.segments.findings import SegmentFindings
from matinee.similar.findings import SimilarFindings
from matinee.titles.findings import TitleFindings


class Findings(BaseModel):
    log: LogFindings
    backtest: BacktestFindings
    titles: TitleFindings
    ratings: RatingFindings | None
    similar: SimilarFindings
    segments: SegmentFindings
    household: HouseholdFindings | None = None
    simulated: bool
