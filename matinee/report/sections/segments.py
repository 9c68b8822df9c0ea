"""Who the segments are, and whether they are real: a card for each."""

from matinee.report.portraits import shown_portraits
from matinee.report.templating import Section, fill
from matinee.segments.findings import SegmentFindings


def section(findings: SegmentFindings, has_durations: bool, smallest: int) -> Section:
    found = findings.segmentation
    if found is None or findings.portraits is None:
        return fill("no_segments", why=findings.why_none)
    portraits = shown_portraits(found.segments, findings.portraits.portraits, smallest)
    viewers = sum(segment.viewers for segment in found.segments) + found.unsegmented
    shown = [segment for segment in found.segments if segment.segment in portraits]
    return fill(
        "segments",
        found=found,
        portraits=portraits,
        viewers=viewers,
        shown=shown,
        heaviest=max(shown, key=lambda one: portraits[one.segment].watch_share, default=None),
        watching="watch time" if has_durations else "plays",
        agreement=findings.agreement,
        smallest=smallest,
    )
