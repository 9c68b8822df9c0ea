"""The report: one HTML page with no script, that needs no network."""

from dataclasses import replace

from markupsafe import Markup

from matinee.report.findings import Findings
from matinee.report.privacy import smallest_group
from matinee.report.sections import (
    backtest,
    bridges,
    clustering,
    habits,
    household,
    log,
    movement,
    ratings,
    rising,
    rules,
    segment_map,
    segments,
    similar,
    titles,
)
from matinee.report.templating import TEMPLATES, Section


def render(findings: Findings) -> str:
    smallest = smallest_group(findings.log.viewers)
    return TEMPLATES.get_template("page.html").render(
        log=findings.log,
        simulated=findings.simulated,
        household=findings.household is not None,
        smallest=smallest,
        results=_results(findings, smallest),
        details=_details(findings, smallest),
    )


def _results(findings: Findings, smallest: int) -> list[Section]:
    if findings.household:
        return household.sections(findings.household)
    found = findings.segments.segmentation
    return [
        backtest.section(findings.backtest, smallest),
        segments.section(findings.segments, "duration" not in findings.log.missing_columns, smallest),
        *([movement.section(found, found.movement, smallest)] if found and found.movement else []),
        titles.section(findings.log, smallest),
        *(about.section(findings.titles, smallest) for about in (rising, rules, bridges)),
        *([ratings.section(findings.ratings, smallest)] if findings.ratings else []),
    ]


def _details(findings: Findings, smallest: int) -> list[Section]:
    found = findings.segments
    about_log = log.section(findings.log, found.left_out)
    if findings.household:
        if found.segmentation:
            return [about_log]
        # The terminal sends people here for the reason why there are no segments, but it is no headline.
        return [about_log, replace(segments.section(found, findings.household.in_hours, smallest), findings=Markup())]
    always = [similar.section(findings.similar, smallest), about_log]
    if not (found.segmentation and found.portraits and found.fitting):
        return always
    return [
        habits.section(found.segmentation.segments, found.portraits, smallest),
        segment_map.section(found.segmentation, found.portraits.map, smallest),
        clustering.section(found.fitting, found.segmentation, smallest),
        *always,
    ]
