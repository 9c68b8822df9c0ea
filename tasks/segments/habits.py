"""The `habits` step."""

from functools import partial

from matinee.segments.features import FeatureSettings
from matinee.segments.habits import HabitSettings, Yardstick
from matinee.segments.log_facts import coverage, log_facts
from schemas.segments import HABITS
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Habits(Outcome):
    table: Table
    yardstick: Yardstick


@step
def habits(work: Work, clicks: Table, titles: Table, features: FeatureSettings, settings: HabitSettings) -> Habits:
    """The features again, over a window of fixed length up to each viewer's last click."""
    facts = log_facts(work.gather(coverage, clicks), titles.read(["genres", "release_date"]))
    return measured(work, Yardstick.of_log(facts, features, settings), clicks, titles)


def measured(work: Work, yardstick: Yardstick, clicks: Table, titles: Table) -> Habits:
    measure = partial(yardstick.habits, titles.read(["genres", "release_date"]))
    return Habits(table=work.map(measure, clicks, into=HABITS), yardstick=yardstick)
