"""No figure rests on fewer than 10 viewers. The groups are found by walking the findings, so new ones count too."""

import re
from collections import Counter

from pydantic import BaseModel

HEAD_COUNTS = re.compile("viewers|lapsed$|unsegmented|leaves|counts")
FEW = 7


def models(value):
    if isinstance(value, BaseModel):
        yield value
        value = list(vars(value).values())
    if isinstance(value, list):
        for item in value:
            yield from models(item)


def slots(holder, key):
    """Where the numbers under `holder[key]` are kept, as pairs of a holder and a key."""
    value = holder[key]
    if isinstance(value, int | float):
        yield holder, key
    elif isinstance(value, list):
        for position in range(len(value)):
            yield from slots(value, position)
    elif isinstance(value, BaseModel):
        for name in vars(value):
            yield from slots(vars(value), name)


def groups(findings):
    """Every part of the findings but the totals, and the map's cells, which are pooled with their neighbours."""
    whole = [findings, findings.log, findings.backtest.measured.overall, *findings.segments.portraits.map.cells]
    return [model for model in models(findings) if not any(model is other for other in whole)]


def bare_counts(findings):
    """How often the number stands alone, in the text and in the notes that appear under the pointer."""
    return Counter(re.findall(r"(?<![\d.,])\d+(?![\d%]|[.,]\d)", findings.words()))[str(FEW)]


def test_no_small_head_count_is_shown(findings):
    before, tried = bare_counts(findings), set()
    for model in groups(findings):
        for name in filter(HEAD_COUNTS.search, vars(model)):
            for holder, key in slots(vars(model), name):
                usual, holder[key] = holder[key], FEW
                assert bare_counts(findings) <= before, (type(model).__name__, name)
                holder[key] = usual
                tried.add(type(model).__name__)
    assert tried >= {"Segment", "Flow", "Dendrogram", "Pivot", "VariantScores", "Agreement", "WatchedTitle"}


def figures_matter(findings, group, viewers):
    """Whether the page changes with the figures of a group of that many viewers."""
    portraits = findings.segments.portraits.portraits
    parts = [group, *(one for one in portraits if hasattr(group, "centre") and one.segment == group.segment)]
    figures = [slot for part in parts for name in vars(part) for slot in slots(vars(part), name)]
    usual = [holder[key] for holder, key in figures]
    group.viewers = viewers
    before = findings.page()
    for holder, key in figures:
        if key not in ("viewers", "segment", "earlier"):
            holder[key] += 1 if isinstance(holder[key], int) else 0.123
    changed = findings.page() != before
    for (holder, key), value in zip(figures, usual, strict=True):
        holder[key] = value
    return changed


def test_the_page_does_not_depend_on_the_figures_of_a_small_group(findings):
    shown_when_large = set()
    for group in groups(findings):
        if "viewers" in vars(group) and group is not findings.similar:
            kind = type(group).__name__
            assert not figures_matter(findings, group, 9), group
            if kind not in shown_when_large and figures_matter(findings, group, 100):
                shown_when_large.add(kind)
    assert shown_when_large >= {"Segment", "Trait", "Favourite", "Rule", "GroupLift", "Agreement"}


def test_a_share_does_not_give_away_a_handful(findings):
    findings.segments.segmentation.segments[0].lapsed = 597
    assert "All but <10 lapsed" in findings.words()


def test_a_household_sees_its_own_figures(findings):
    findings.log.viewers = 10
    findings.segments.segmentation.segments[1].viewers = FEW
    assert f"Early birds {FEW} viewers" in findings.words()
