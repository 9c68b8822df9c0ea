"""The titles whose audience is growing."""

from matinee.report.templating import Section, fill
from matinee.report.wording import length_of_time
from matinee.titles.findings import TitleFindings


def section(titles: TitleFindings, smallest: int) -> Section:
    return fill("rising", titles=titles.rising, period=length_of_time(titles.trend_days), smallest=smallest)
