"""The step that picks the titles and rules worth showing."""

from matinee.report.privacy import smallest_group
from matinee.titles.findings import TitleFindings, bridging_titles, rising_titles, strongest_rules
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Highlights(Outcome):
    findings: TitleFindings

    def artifacts(self) -> Artifacts:
        found = self.findings
        tables = {
            "rising-titles": [one.model_dump() for one in found.rising],
            "strongest-rules": [one.model_dump() | {"antecedent": " + ".join(one.antecedent)} for one in found.rules],
            "bridging-titles": [one.model_dump() | {"between": " and ".join(one.between)} for one in found.bridges],
        }
        return {key: rows for key, rows in tables.items() if rows}


@step
def title_findings(
    work: Work, titles: Table, figures: Table, links: Table, rules: Table, trend_days: float, viewers: int
) -> Highlights:
    names, described, smallest = titles.read(["title"])["title"], figures.read(), smallest_group(viewers)
    findings = TitleFindings(
        trend_days=trend_days,
        rising=rising_titles(names, described, smallest),
        rules=strongest_rules(names, rules.read(), smallest),
        bridges=bridging_titles(names, described, links.read(), smallest),
    )
    return Highlights(findings=findings)
