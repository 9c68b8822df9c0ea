"""Who moved between segments since the last run, and whether the model was kept."""

from collections import Counter

from matinee.report.ribbons import Diagram, lay_out
from matinee.report.templating import Section, fill
from matinee.segments.findings import UNSEGMENTED, UNSEGMENTED_NAME, Flow, Movement, Segmentation

NEW, OTHERS = -1, -2
_NAMES = {UNSEGMENTED: UNSEGMENTED_NAME, OTHERS: "Other segments", NEW: "New viewers"}
_MOST_SEGMENTS = 12
_MOST_MOVES = 5


def section(found: Segmentation, movement: Movement, smallest: int) -> Section:
    flows = movement.flows
    moves = [flow for flow in flows if flow.earlier not in (None, flow.segment)]
    shown = [flow for flow in flows if flow.viewers >= smallest]
    return fill(
        "movement",
        found=found,
        since=movement.since,
        stayed=sum(flow.viewers for flow in flows if flow.earlier == flow.segment),
        moved=sum(flow.viewers for flow in moves),
        new=sum(flow.viewers for flow in flows if flow.earlier is None),
        moves=[flow for flow in sorted(moves, key=_size, reverse=True)[:_MOST_MOVES] if flow.viewers >= smallest],
        diagram=diagram(shown) if shown else None,
        some_withheld=len(shown) < len(flows),
        earlier_names=movement.earlier_names | _NAMES,
        names={segment.segment: segment.name for segment in found.segments} | _NAMES,
        smallest=smallest,
    )


def diagram(flows: list[Flow]) -> Diagram:
    """The busiest segments have a bar each, and the rest share one."""
    pairs = {(NEW if flow.earlier is None else flow.earlier, flow.segment): flow.viewers for flow in flows}
    traffic = Counter[int]()
    for pair, viewers in sorted(pairs.items()):
        traffic.update({key: viewers for key in pair if key not in _NAMES})
    order = [*(key for key, _ in traffic.most_common(_MOST_SEGMENTS)), OTHERS, UNSEGMENTED, NEW]
    pooled = Counter[tuple[int, int]]()
    for (source, target), viewers in pairs.items():
        pooled[source if source in order else OTHERS, target if target in order else OTHERS] += viewers
    return lay_out(pooled, order)


def _size(flow: Flow) -> int:
    return flow.viewers
