"""The most watched titles."""

from matinee.cleaning.findings import LogFindings
from matinee.report.templating import Section, fill


def section(log: LogFindings, smallest: int) -> Section:
    titles = [title for title in log.most_watched if title.viewers >= smallest]
    leaders = [title for title in titles if title.viewers == titles[0].viewers]
    return fill("titles", titles=titles, leaders=leaders, viewers=log.viewers, smallest=smallest)
