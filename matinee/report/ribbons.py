"""The layout of a flow diagram: two columns of bars, and ribbons as thick as the viewers that they carry."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_ALL_VIEWERS_PX = 240
_LABEL_PX = 54
_GAP_PX = 8


class Bar(NamedTuple):
    key: int
    top: float
    height: float


class Ribbon(NamedTuple):
    source: int
    target: int
    viewers: int
    source_top: float
    target_top: float
    height: float


class Diagram(NamedTuple):
    """Lengths are in pixels."""

    sources: list[Bar]
    targets: list[Bar]
    ribbons: list[Ribbon]
    height: float


def lay_out(flows: Mapping[tuple[int, int], int], order: Sequence[int]) -> Diagram:
    """Bars go down each side in `order`, and so do the ribbons within a bar."""
    scale = _ALL_VIEWERS_PX / sum(flows.values())
    leaving, arriving = Counter[int](), Counter[int]()
    for (source, target), viewers in flows.items():
        leaving[source] += viewers
        arriving[target] += viewers
    sources, left = _column({key: leaving[key] * scale for key in order if key in leaving})
    targets, right = _column({key: arriving[key] * scale for key in order if key in arriving})
    starts, ends = ({bar.key: bar.top for bar in side} for side in (sources, targets))
    ribbons = []
    for source, target in sorted(flows, key=lambda pair: [order.index(key) for key in pair]):
        height = flows[source, target] * scale
        ribbons.append(Ribbon(source, target, flows[source, target], starts[source], ends[target], height))
        starts[source] += height
        ends[target] += height
    return Diagram(sources, targets, ribbons, max(left, right))


def _column(heights: dict[int, float]) -> tuple[list[Bar], float]:
    """Each bar lies in the middle of a slot that is tall enough for its label."""
    bars, bottom = [], 0.0
    for key, height in heights.items():
        slot = max(height + _GAP_PX, _LABEL_PX)
        bars.append(Bar(key, bottom + (slot - height) / 2, height))
        bottom += slot
    return bars, bottom
