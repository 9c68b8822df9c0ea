"""The report: one HTML page with no script, that needs no network."""

from matinee.cleaning.findings import LogFindings
from matinee.report.privacy import smallest_group
from matinee.report.sections import clustering, log, segment_map, segments, similar, titles
from matinee.report.templating import TEMPLATES
from matinee.segments.findings import SegmentFindings
from matinee.similar.findings import SimilarFindings


def render(
    log_findings: LogFindings, similar_findings: SimilarFindings, segment_findings: SegmentFindings, simulated: bool
) -> str:
    smallest = smallest_group(log_findings.viewers)
    results = [segments.section(segment_findings, smallest), titles.section(log_findings, smallest)]
    methods = [similar.section(similar_findings, smallest), log.section(log_findings, segment_findings.left_out)]
    if found := segment_findings.segmentation:
        methods = [segment_map.section(found, smallest), clustering.section(found), *methods]
    return TEMPLATES.get_template("page.html").render(
        log=log_findings, simulated=simulated, smallest=smallest, results=results, methods=methods
    )
