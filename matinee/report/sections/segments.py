"""Who the segments are: a card for each, and the pivot tables."""

from typing import NamedTuple

from matinee.report.templating import Section, fill
from matinee.segments.findings import Segment, SegmentFindings
from matinee.segments.portraits.findings import Pivot

_NOTABLE_LEAD = 0.1


class PivotRow(NamedTuple):
    """A cell is its viewers and their share of the row, or None where they are too few to show."""

    segment: Segment | None
    cells: list[tuple[int, float] | None]


class Trait(NamedTuple):
    habit: str
    share: float
    overall: float


def section(findings: SegmentFindings, smallest: int) -> Section:
    found = findings.segmentation
    if found is None or findings.portraits is None:
        return fill("no_segments", why=findings.why_none)
    return fill(
        "segments",
        segments=found.segments,
        viewers=sum(segment.viewers for segment in found.segments),
        pivots=[(pivot, pivot_rows(pivot, found.segments, smallest)) for pivot in findings.portraits.pivots],
        traits=traits(findings.portraits.pivots, found.segments, smallest),
        smallest=smallest,
    )


def traits(pivots: list[Pivot], segments: list[Segment], smallest: int) -> dict[int, list[Trait]]:
    """By segment: from each pivot, the habit that it has most in excess of all viewers, if the lead is notable."""
    found: dict[int, list[Trait]] = {segment.segment: [] for segment in segments}
    for pivot in pivots:
        rows = pivot_rows(pivot, segments, smallest)
        for segment, cells in rows:
            shown = zip(pivot.columns, cells, rows[-1].cells, strict=True)
            habits = [Trait(f"{pivot.title}: {name}", own[1], whole[1]) for name, own, whole in shown if own and whole]
            best = max(habits, key=lambda trait: trait.share - trait.overall, default=None)
            if segment and best and best.share - best.overall >= _NOTABLE_LEAD:
                found[segment.segment].append(best)
    return found


def pivot_rows(pivot: Pivot, segments: list[Segment], smallest: int) -> list[PivotRow]:
    """A row for each segment that is large enough, then one with no segment for all viewers."""
    everyone = [sum(column) for column in zip(*pivot.counts, strict=True)]
    return [
        PivotRow(segment, [None if 0 < count < smallest else (count, count / sum(counts)) for count in counts])
        for segment, counts in zip([*segments, None], [*pivot.counts, everyone], strict=True)
        if sum(counts) >= smallest
    ]
