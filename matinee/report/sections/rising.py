"""The titles whose audience is growing."""

from matinee.report.templating import Section, fill
from matinee.report.wording import counted
from matinee.titles.findings import TitleFindings


def section(titles: TitleFindings, smallest: int) -> Section:
    days = titles.trend_days
    period = counted(int(days), "day") if days == int(days) else f"{days:.3g} days"
    return fill("rising", titles=titles.rising, period=period, smallest=smallest)
