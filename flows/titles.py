"""The branch that describes titles: similar titles, rules, trends and centralities."""

from dataclasses import dataclass

from matinee.titles.findings import TitleFindings
from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.stored import Table
from tasks.titles.audiences import audiences
from tasks.titles.centrality import centrality
from tasks.titles.co_watch import co_watch
from tasks.titles.rules import rules
from tasks.titles.similar_titles import similar_titles
from tasks.titles.title_findings import title_findings


@dataclass(frozen=True)
class DescribedTitles:
    similar: Table
    rules: Table
    titles: Table
    findings: TitleFindings


def describe_titles(log: CleanLog, offerable: Table, settings: Settings) -> DescribedTitles:
    own, seed = settings.titles, settings.seed
    watched = audiences(log.clicks, log.titles, log.findings.first_click, log.findings.last_click, own.trend_days)
    links = co_watch(log.clicks, log.viewers, log.titles, offerable, own.links_needed, own.co_watch, seed)
    similar = similar_titles(log.titles, links, watched.table, offerable, own.similar)
    mined = rules(log.clicks, log.titles, own.rules)
    graph = centrality(log.titles, watched.table, links, own.centrality, seed)
    shown = title_findings(log.titles, graph.figures, graph.links, mined, watched.trend_days, log.findings.viewers)
    return DescribedTitles(similar=similar.table, rules=mined, titles=graph.figures, findings=shown.findings)
