"""Who the segments are: a card for each, and the pivot tables."""

from typing import NamedTuple

from matinee.report.templating import Section, fill
from matinee.segments.findings import Pivot, Segment, SegmentFindings


class PivotRow(NamedTuple):
    """A cell is its viewers and their share of the row, or None where they are too few to show."""

    segment: Segment | None
    cells: list[tuple[int, float] | None]


def section(findings: SegmentFindings, smallest: int) -> Section:
    found = findings.segmentation
    if found is None:
        return fill("no_segments", why=findings.why_none)
    return fill(
        "segments",
        segments=found.segments,
        viewers=sum(segment.viewers for segment in found.segments),
        pivots=[(pivot, pivot_rows(pivot, found.segments, smallest)) for pivot in found.pivots],
        smallest=smallest,
    )


def pivot_rows(pivot: Pivot, segments: list[Segment], smallest: int) -> list[PivotRow]:
    """A row for each segment that is large enough, then one with no segment for all viewers."""
    everyone = [sum(column) for column in zip(*pivot.counts, strict=True)]
    return [
        PivotRow(segment, [None if 0 < count < smallest else (count, count / sum(counts)) for count in counts])
        for segment, counts in zip([*segments, None], [*pivot.counts, everyone], strict=True)
        if sum(counts) >= smallest
    ]
