"""The strongest association rules."""

from matinee.report.templating import Section, fill
from matinee.titles.findings import TitleFindings


def section(titles: TitleFindings, smallest: int) -> Section:
    return fill("rules", rules=titles.rules, smallest=smallest)
