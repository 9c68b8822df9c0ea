"""The titles that join one audience to another."""

from matinee.report.templating import Section, fill
from matinee.titles.findings import TitleFindings


def section(titles: TitleFindings, smallest: int) -> Section:
    return fill("bridges", bridges=[one for one in titles.bridges if one.betweenness > 0], smallest=smallest)
