"""The step that writes the report."""

from matinee.cleaning.findings import LogFindings
from matinee.segments.findings import SegmentFindings
from matinee.similar.findings import SimilarFindings
from tasks.step import step
from tasks.stored import File
from tasks.work import Work


@step
def report(
    work: Work,
    log_findings: LogFindings,
    similar_findings: SimilarFindings,
    segment_findings: SegmentFindings,
    simulated: bool,
) -> File:
    from matinee.report.page import render

    return work.save_text(render(log_findings, similar_findings, segment_findings, simulated), ".html")
