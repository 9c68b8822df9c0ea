"""The map of the audience: where each segment's viewers lie on the first two axes."""

from collections import defaultdict
from itertools import accumulate
from math import ceil, floor, sqrt

from matinee.report.charts import Chart, Point, Scale, Series, plot, segment_colour, spaced
from matinee.report.templating import Section, fill
from matinee.report.wording import counted, percent
from matinee.segments.findings import Segmentation
from matinee.segments.fitting import Axis
from matinee.segments.portraits.findings import MapCell, SegmentMap

_MOST_BUBBLES = 600
_MOST_CENTRES = 12
_ENOUGH_SHOWN = 0.97
_MERGES = (1, 2, 3, 4, 6, 8, 12, 16)


def section(found: Segmentation, grid: SegmentMap, smallest: int) -> Section:
    cells = bubbles(grid, smallest)
    return fill(
        "segment_map",
        chart=_chart(found, cells, smallest) if cells else None,
        share_shown=_viewers(cells) / (_viewers(grid.cells) or 1),
        segments=found.segments[:_MOST_CENTRES],
        all_marked=len(found.segments) <= _MOST_CENTRES,
        axes=found.axes,
        projection=found.projection,
        variance=_variance(found.axes) if len(found.axes) > 2 else None,
        smallest=smallest,
    )


def _variance(axes: list[Axis]) -> Chart:
    kept = accumulate(axis.variance_share for axis in axes)
    points = [Point(count, share, note=percent(share)) for count, share in enumerate(kept, start=1)]
    x = Scale("Number of axes", spaced(range(1, len(axes) + 1)))
    y = Scale("Variance kept", (0, 0.25, 0.5, 0.75, 1), percent)
    return plot("What each further axis adds", [Series(points, "ink")], x, y, height=200)


def _chart(found: Segmentation, cells: list[MapCell], smallest: int) -> Chart:
    largest = max(cell.viewers for cell in cells)
    segments = [segment for segment in found.segments if segment.viewers >= smallest]
    clouds = [
        Series(
            [_bubble(cell, largest) for cell in cells if cell.segment == segment.segment],
            f"cloud {segment_colour(segment.segment)}",
            line=False,
        )
        for segment in segments
    ]
    centres = [
        Series(
            [Point(segment.centre[0], [*segment.centre, 0][1], 9, str(segment.segment), segment.name)],
            f"centre {segment_colour(segment.segment)}",
            line=False,
        )
        for segment in segments[:_MOST_CENTRES]
    ]
    titles = [f"Axis {i} ({percent(axis.variance_share)} of variance)" for i, axis in enumerate(found.axes, 1)]
    x, y, *_ = *titles, "No second axis"
    across, up = _around([cell.x for cell in cells]), _around([cell.y for cell in cells])
    return plot("Where each segment's viewers lie", clouds + centres, Scale(x, across), Scale(y, up), height=320)


def _around(values: list[float]) -> list[float]:
    """Whole-number ticks that leave room for the outermost bubbles."""
    low, high = min(values), max(values)
    room = max(0.04 * (high - low), 0.1)
    step = max(1, ceil((high - low) / 7))
    return [step * i for i in range(floor((low - room) / step), ceil((high + room) / step) + 1)]


def bubbles(grid: SegmentMap, smallest: int) -> list[MapCell]:
    """The finest cells that show most viewers in groups of at least `smallest`; failing that, the coarsest."""
    for merge in _MERGES:
        shown = [cell for cell in _merged(grid, merge) if cell.viewers >= smallest]
        if len(shown) <= _MOST_BUBBLES and _viewers(shown) >= _ENOUGH_SHOWN * _viewers(grid.cells):
            break
    return sorted(shown, key=lambda cell: -cell.viewers)[:_MOST_BUBBLES]


def _merged(grid: SegmentMap, merge: int) -> list[MapCell]:
    width, height = (grid.cell_width or 1) * merge, (grid.cell_height or 1) * merge
    groups = defaultdict(list)
    for cell in grid.cells:
        groups[cell.segment, floor(cell.x / width), floor(cell.y / height)].append(cell)
    return [_pooled(group) for group in groups.values()]


def _pooled(cells: list[MapCell]) -> MapCell:
    viewers = _viewers(cells)
    x = sum(cell.x * cell.viewers for cell in cells) / viewers
    y = sum(cell.y * cell.viewers for cell in cells) / viewers
    return MapCell(segment=cells[0].segment, x=x, y=y, viewers=viewers)


def _viewers(cells: list[MapCell]) -> int:
    return sum(cell.viewers for cell in cells)


def _bubble(cell: MapCell, largest: int) -> Point:
    radius = max(1.5, 11 * sqrt(cell.viewers / largest))
    return Point(cell.x, cell.y, radius, note=counted(cell.viewers, "viewer"))
