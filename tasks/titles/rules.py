"""The step that mines association rules."""

from functools import partial

from matinee.titles.settings import RuleSettings
from schemas.titles import RULES
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work


@step
def rules(work: Work, clicks: Table, titles: Table, settings: RuleSettings) -> Table:
    from matinee.titles.rules import baskets, mine_rules

    to_baskets = partial(baskets, titles=titles.rows, longest_history=settings.longest_history)
    return work.save(mine_rules(work.hold(to_baskets, clicks.only("viewer", "item")), settings), RULES)
