"""The titles and rules that the report and the Prefect UI show. None rests on fewer than `smallest` viewers."""

import numpy as np
import pandas as pd
from pydantic import BaseModel

SHOWN = 10
RULES_SHOWN = {1: 7, 2: 3}
"""By the number of titles in the antecedent."""
STANDARD_ERRORS = 2


class RisingTitle(BaseModel):
    title: str
    recent_viewers: int
    earlier_viewers: int | None
    """None where there were some, but too few to show."""


class Rule(BaseModel):
    antecedent: list[str]
    title: str
    viewers: int
    confidence: float
    lift: float


class Bridge(BaseModel):
    title: str
    viewers: int
    betweenness: float
    between: list[str]
    """Two titles that it is linked to, and that are not linked to each other."""


class TitleFindings(BaseModel):
    trend_days: float
    rising: list[RisingTitle]
    rules: list[Rule]
    bridges: list[Bridge]


def rising_titles(names: pd.Series, audiences: pd.DataFrame, smallest: int) -> list[RisingTitle]:
    """The highest trends, among those too large for the chance variation of two counts."""
    recent, earlier = audiences["recent_viewers"], audiences["earlier_viewers"]
    rising = audiences[(recent >= smallest) & (recent - earlier > STANDARD_ERRORS * np.sqrt(recent + earlier))]
    top = rising.nlargest(SHOWN, "trend")[["item", "recent_viewers", "earlier_viewers"]]
    return [
        RisingTitle(title=names[item], recent_viewers=now, earlier_viewers=None if 0 < before < smallest else before)
        for item, now, before in top.itertuples(index=False)
    ]


def strongest_rules(names: pd.Series, rules: pd.DataFrame, smallest: int) -> list[Rule]:
    """By how far a cautious confidence is above the title's share of all viewers. No two rules name the same title."""
    rules = rules[(rules["viewers"] >= smallest) & (rules["lift"] > 1)]
    cautious = rules["confidence"] * (1 - STANDARD_ERRORS / np.sqrt(rules["viewers"] + STANDARD_ERRORS**2))
    left = rules.assign(strength=cautious - rules["confidence"] / rules["lift"])
    chosen = []
    for length in np.repeat(list(RULES_SHOWN), list(RULES_SHOWN.values())):
        fitting = left[(left["second_antecedent_item"] >= 0) == (length == 2)]
        for rule in fitting.nlargest(1, "strength").to_dict("records"):
            items = [rule["antecedent_item"], rule["second_antecedent_item"]][:length]
            chosen.append(Rule(antecedent=list(names[items]), title=names[rule["item"]], **rule))
            named = left[["antecedent_item", "second_antecedent_item", "item"]].to_numpy()
            left = left[~np.isin(named, [*items, rule["item"]]).any(axis=1)]
    return chosen


def bridging_titles(names: pd.Series, figures: pd.DataFrame, links: pd.DataFrame, smallest: int) -> list[Bridge]:
    """The highest betweenness, among titles with two unlinked neighbours. `links` are the graph's, strongest first."""
    solid = links.loc[links["viewers"] >= smallest, ["item", "linked_item"]]
    sides = solid.merge(solid, on="item", suffixes=("", "_2")).query("linked_item != linked_item_2")
    linked = pd.MultiIndex.from_frame(links[["item", "linked_item"]])
    pairs = pd.MultiIndex.from_frame(sides[["linked_item", "linked_item_2"]])
    sides = sides[~pairs.isin(linked) & ~pairs.isin(linked.swaplevel())].drop_duplicates("item")
    return [
        Bridge(title=names[one["item"]], between=list(names[[one["linked_item"], one["linked_item_2"]]]), **one)
        for one in figures.merge(sides, on="item").nlargest(SHOWN, "betweenness").to_dict("records")
    ]
