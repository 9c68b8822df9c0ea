"""The tree of agglomerative clustering's last joins."""

from dataclasses import dataclass

from matinee.report.charts import Chart, Point, Scale, Series, colour, plot, spaced
from matinee.report.wording import compact
from matinee.segments.fitting import Dendrogram

_MOST_LABELS = 30


@dataclass(frozen=True)
class Branch:
    viewers: int
    height: float = 0
    sides: tuple["Branch", ...] = ()


def chart(dendrogram: Dendrogram, smallest: int) -> Chart | None:
    root = pruned(dendrogram, smallest)
    if not root.sides:
        return None
    leaves: list[int] = []
    joins: list[Series] = []
    _draw(root, leaves, joins)
    ends = [Point(0.4, dendrogram.cut), Point(len(leaves) + 0.6, dendrogram.cut)]
    cut = Series(ends, f"thin dashed {colour(1)}", "The cut that gives the segments", dots=False)
    ticks = spaced(range(1, len(leaves) + 1), _MOST_LABELS)
    x = Scale("Sampled viewers in each group", ticks, lambda place: compact(leaves[int(place) - 1]), upright=True)
    return plot("How agglomerative clustering joins groups", [*joins, cut], x, Scale("Distance at the join"))


def pruned(dendrogram: Dendrogram, smallest: int) -> Branch:
    """A join with a side that is too small is left out; two such sides become one leaf."""
    branches = [Branch(viewers) for viewers in dendrogram.leaves]
    for merge in dendrogram.merges:
        sides = branches[merge.left], branches[merge.right]
        viewers = sum(side.viewers for side in sides)
        match [side for side in sides if side.viewers >= smallest]:
            case [only]:
                branches.append(only)
            case []:
                branches.append(Branch(viewers))
            case _:
                branches.append(Branch(viewers, merge.height, sides))
    return branches[-1]


def _draw(branch: Branch, leaves: list[int], joins: list[Series]) -> Point:
    """Add the branch's leaves and joins, from left to right, and return its top."""
    if not branch.sides:
        leaves.append(branch.viewers)
        return Point(len(leaves), 0)
    left, right = (_draw(side, leaves, joins) for side in branch.sides)
    bracket = [left, Point(left.x, branch.height), Point(right.x, branch.height), right]
    joins.append(Series(bracket, f"thin {colour(0)}", dots=False))
    return Point((left.x + right.x) / 2, branch.height)
