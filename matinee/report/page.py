"""The report: one HTML page with no script, that needs no network."""

from matinee.report.findings import Findings
from matinee.report.privacy import smallest_group
from matinee.report.sections import (
    backtest,
    bridges,
    clustering,
    log,
    ratings,
    rising,
    rules,
    segment_map,
    segments,
    similar,
    titles,
)
from matinee.report.templating import TEMPLATES


def render(findings: Findings) -> str:
    smallest = smallest_group(findings.log.viewers)
    results = [
        backtest.section(findings.backtest, smallest),
        *(about.section(findings.titles, smallest) for about in (rising, rules, bridges)),
        titles.section(findings.log, smallest),
        segments.section(findings.segments, smallest),
    ]
    if findings.ratings:
        results.append(ratings.section(findings.ratings, smallest))
    methods = [similar.section(findings.similar, smallest), log.section(findings.log, findings.segments.left_out)]
    found = findings.segments
    if found.segmentation and found.portraits and found.fitting:
        audience = segment_map.section(found.segmentation, found.portraits.map, smallest)
        methods = [audience, clustering.section(found.fitting), *methods]
    return TEMPLATES.get_template("page.html").render(
        log=findings.log, simulated=findings.simulated, smallest=smallest, results=results, methods=methods
    )
