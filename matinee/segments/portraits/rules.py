"""A short rule for each segment: the best path of a shallow tree that tells the segment from everyone else."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from matinee.segments.portraits.conditions import Column, Condition, columns_of
from matinee.segments.portraits.findings import Rule

SAMPLE = 10_000
DEPTH = 3
ENOUGH_TO_HOLD_OUT = 40
WORTH_A_CONDITION = 0.02


def find_rules(
    habits: pd.DataFrame, labels: np.ndarray, segments: list[int], smallest: int, seed: int
) -> dict[int, Rule | None]:
    """The rows are in random order. A rule that picks out fewer than `smallest` of its segment is not given."""
    columns = columns_of(habits)
    filled = np.column_stack([np.nan_to_num(one.values, nan=np.nanmedian(one.values)) for one in columns])
    rules = {segment: _rule(columns, filled, labels == segment, seed) for segment in segments}
    return {segment: rule if rule and rule.viewers >= smallest else None for segment, rule in rules.items()}


def _rule(columns: list[Column], filled: np.ndarray, inside: np.ndarray, seed: int) -> Rule | None:
    from sklearn.tree import DecisionTreeClassifier

    held_out = inside.sum() >= ENOUGH_TO_HOLD_OUT
    fitted, measured = (slice(0, None, 2), slice(1, None, 2)) if held_out else (slice(None), slice(None))
    tree = DecisionTreeClassifier(max_depth=DEPTH, random_state=seed % 2**32).fit(filled[fitted], inside[fitted])

    def worth(path: list[Condition]) -> float:
        met, wanted = _met(path)[fitted], inside[fitted]
        return 2 * (met & wanted).sum() / (met.sum() + wanted.sum()) - WORTH_A_CONDITION * len(path)

    if not (best := max(_paths(tree.tree_, columns, 0, []), key=worth, default=None)):
        return None
    met, wanted = _met(best)[measured], inside[measured]
    if not (hits := (met & wanted).sum()):
        return None
    words = [condition.words for condition in best]
    return Rule(
        conditions=words, precision=hits / met.sum(), recall=hits / wanted.sum(), viewers=hits, held_out=held_out
    )


def _paths(tree: Any, columns: list[Column], node: int, above: list[Condition]) -> Iterator[list[Condition]]:
    """The conditions that lead to each node below this one."""
    children = tree.children_left[node], tree.children_right[node]
    if children[0] == children[1]:
        return
    for child, condition in zip(children, columns[tree.feature[node]].sides(tree.threshold[node]), strict=True):
        path = [*(earlier for earlier in above if not condition.replaces(earlier)), condition]
        yield path
        yield from _paths(tree, columns, child, path)


def _met(path: list[Condition]) -> np.ndarray:
    return np.logical_and.reduce([condition.met for condition in path])
