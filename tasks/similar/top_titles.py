"""The step that finds each viewer's most clicked titles."""

from functools import partial

from matinee.similar.top_titles import most_clicked
from schemas.similar import TOP_TITLES
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work


@step
def top_titles(work: Work, clicks: Table, count: int) -> Table:
    return work.map(partial(most_clicked, count=count), clicks.only("viewer", "item", "time"), into=TOP_TITLES)
