"""Every habit of every segment, and the pivot tables."""

from typing import NamedTuple

from matinee.report.portraits import shown_portraits
from matinee.report.templating import Section, fill
from matinee.segments.findings import Segment
from matinee.segments.portraits.findings import Pivot, Portraits


class PivotRow(NamedTuple):
    """A cell is a share of the row's viewers, or None where they are too few to show."""

    segment: Segment | None
    cells: list[float | None]


def section(segments: list[Segment], portraits: Portraits, smallest: int) -> Section:
    return fill(
        "habits",
        segments=segments,
        portraits=shown_portraits(segments, portraits.portraits, smallest),
        pivots=[(pivot, rows) for pivot in portraits.pivots if (rows := pivot_rows(pivot, segments, smallest))],
        smallest=smallest,
    )


def pivot_rows(pivot: Pivot, segments: list[Segment], smallest: int) -> list[PivotRow]:
    """A row for each segment that is large enough, then one with no segment for all of them."""
    everyone = [sum(column) for column in zip(*pivot.counts, strict=True)]
    return [
        PivotRow(segment, [None if 0 < count < smallest else count / sum(counts) for count in counts])
        for segment, counts in zip([*segments, None], [*pivot.counts, everyone], strict=True)
        if sum(counts) >= smallest
    ]
