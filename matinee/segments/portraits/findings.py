"""What the report says of each segment, as plain data that names no viewer."""

from pydantic import BaseModel

from matinee.backtest.lift import GroupLift


class Trait(BaseModel):
    """A number's mean, or with a `category` the share of viewers in it: in the segment and in the whole audience."""

    feature: str
    category: str | None
    value: float
    overall: float
    viewers: int
    """How many of the segment's viewers `value` rests on: those who have the number, or are in the category."""


class Favourite(BaseModel):
    """A title or genre that the segment watches `ratio` times as much as the whole audience does."""

    name: str
    viewers: int
    ratio: float


class Rule(BaseModel):
    """Conditions in plain words, all of which hold; and how well they pick out the segment."""

    conditions: list[str]
    precision: float
    recall: float
    viewers: int
    """How many of the viewers that it was measured on meet the conditions and are in the segment."""
    held_out: bool = True
    """False where the segment is so small that the rule was measured on the viewers that it was made from."""


class Portrait(BaseModel):
    segment: int
    watch_share: float
    """Its share of all watch time; of all clicks, in a log with no durations."""
    traits: list[Trait]
    """Every feature, the most telling first."""
    titles: list[Favourite]
    genres: list[Favourite]
    rule: Rule | None
    backtest: GroupLift | None


class MapCell(BaseModel):
    """The viewers of one segment in the cell whose middle is (`x`, `y`)."""

    segment: int
    x: float
    y: float
    viewers: int


class SegmentMap(BaseModel):
    """The first two axes, cut into equal cells; empty cells are left out. With one axis, every `y` is 0."""

    cell_width: float
    cell_height: float
    cells: list[MapCell]


class Pivot(BaseModel):
    """`counts[i][j]` is how many viewers of the i-th segment are in `columns[j]`."""

    feature: str
    title: str
    columns: list[str]
    counts: list[list[int]]


class Portraits(BaseModel):
    """Everything is in the order of the published segments."""

    portraits: list[Portrait]
    map: SegmentMap
    pivots: list[Pivot]
