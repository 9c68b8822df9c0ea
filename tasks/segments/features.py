"""The `features` step."""

from functools import partial

from matinee.segments import features as method
from matinee.segments.features import FeatureSettings
from matinee.segments.log_facts import coverage, log_facts
from schemas.segments import FEATURES
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Features(Outcome):
    table: Table
    left_out: dict[str, str]


@step
def features(work: Work, clicks: Table, titles: Table, settings: FeatureSettings) -> Features:
    facts = log_facts(work.gather(coverage, clicks), titles.read(["genres", "release_date"]))
    table = work.map(partial(method.features, facts=facts, settings=settings), clicks, into=FEATURES)
    return Features(table=table, left_out=facts.left_out())
