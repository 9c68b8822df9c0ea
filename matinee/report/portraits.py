"""Each segment's portrait, less whatever rests on too few viewers."""

from matinee.segments.findings import Segment
from matinee.segments.portraits.findings import Portrait


def shown_portraits(segments: list[Segment], portraits: list[Portrait], smallest: int) -> dict[int, Portrait]:
    """By segment id. A segment that is too small has none."""
    large = {segment.segment for segment in segments if segment.viewers >= smallest}
    return {one.segment: _shown(one, smallest) for one in portraits if one.segment in large}


def _shown(one: Portrait, smallest: int) -> Portrait:
    return Portrait(
        segment=one.segment,
        watch_share=one.watch_share,
        traits=[trait for trait in one.traits if trait.viewers >= smallest],
        titles=[title for title in one.titles if title.viewers >= smallest],
        genres=[genre for genre in one.genres if genre.viewers >= smallest],
        rule=one.rule if one.rule and one.rule.viewers >= smallest else None,
        backtest=one.backtest if one.backtest and one.backtest.viewers >= smallest else None,
    )
