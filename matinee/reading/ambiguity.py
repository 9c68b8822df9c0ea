"""Choosing, for a whole column, between two ways to read it: day or month first, decimal point or comma."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.errors import InputError

EITHER = "either"


@dataclass(frozen=True)
class Sighting:
    """Values that only one `way` can read, or that `EITHER` can and with different results; and the first of them."""

    way: str
    rows: int
    line: int
    value: str


def sight(
    values: pd.Series, lines: pd.Series, ways: tuple[str, str], parse: Callable[[pd.Series, str], pd.Series]
) -> list[Sighting]:
    """`values` are categorical."""
    distinct, codes = pd.Series(values.cat.categories, dtype="str"), values.cat.codes.to_numpy()
    one, other = (parse(distinct, way) for way in ways)
    kinds = {
        ways[0]: one.notna() & other.isna(),
        ways[1]: one.isna() & other.notna(),
        EITHER: one.notna() & other.notna() & (one != other),
    }
    found = {way: np.flatnonzero(np.append(fits, False)[codes]) for way, fits in kinds.items()}
    return [Sighting(way, len(at), lines.iloc[at[0]], values.iloc[at[0]]) for way, at in found.items() if len(at)]


def decide(
    files: list[tuple[str, list[Sighting]]], ways: tuple[str, str], setting: str, stated: str | None
) -> list[str | None]:
    """The way of each file, or None where it makes no difference. A file that cannot tell follows the others."""
    remedy = f"Say which: --set values.{setting}={ways[0]} (or {ways[1]})."
    own = [(stated if seen else None) if stated else _own_way(name, seen, remedy) for name, seen in files]
    shared = set(filter(None, own))
    for number, (name, seen) in enumerate(files):
        if seen and not own[number]:
            if len(shared) != 1:
                raise InputError(
                    f"{name}, line {seen[0].line}: {seen[0].value!r} can be read two ways, "
                    f"and no other value tells which.\n{remedy}"
                )
            (own[number],) = shared
    return own


def _own_way(name: str, seen: list[Sighting], remedy: str) -> str | None:
    """A few slips among many do not count; their rows are rejected."""
    first = {sighting.way: sighting for sighting in reversed(seen) if sighting.way != EITHER}
    rows = {way: sum(sighting.rows for sighting in seen if sighting.way == way) for way in first}
    if len(rows) == 2 and min(rows.values()) > max(max(rows.values()) // 100, max(rows.values()) >= 5):
        one, other = sorted(first.values(), key=lambda sighting: sighting.line)
        raise InputError(
            f"{name} is written in two ways: {one.value!r} on line {one.line} ({one.way}), "
            f"and {other.value!r} on line {other.line} ({other.way}).\nMend the file, or reject one kind. {remedy}"
        )
    return max(rows, key=rows.__getitem__, default=None)
