"""The step that writes the report."""

from matinee.report.findings import Findings
from tasks.step import step
from tasks.stored import File
from tasks.work import Work


@step
def report(work: Work, findings: Findings) -> File:
    from matinee.report.page import render

    return work.save_text(render(findings), ".html")
