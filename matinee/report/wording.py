"""Numbers, dates and lists as a reader expects them. Each function is also a filter in the templates."""

from collections.abc import Iterable
from datetime import date

from markupsafe import Markup

from matinee.segments.portraits.findings import Trait
from matinee.segments.portraits.words import rounded

LONGEST_TEXT = 300


def number(value: float | None, digits: int = 0) -> str:
    return "undefined" if value is None else f"{value:,.{digits}f}"


def counted(count: int, noun: str) -> str:
    """`1 viewer`, `2,000 viewers`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def head_count(viewers: int, smallest: int) -> str:
    """`2,000 viewers`, or `fewer than 10 viewers`."""
    return f"fewer than {smallest} viewers" if 0 < viewers < smallest else counted(viewers, "viewer")


def percent(share: float) -> str:
    """A whole percentage that never rounds a few to none, or most to all."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def compact(value: float) -> str:
    """A number short enough for an axis: `250k`, `1.5M`."""
    for size, suffix in ((1e9, "bn"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:.4g}{suffix}"
    return f"{round(value, 9) + 0:.4g}"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def length_of_time(days: float) -> str:
    """`7 days`, `1.5 days`, `45.5 minutes`."""
    amount, unit = (days, "day") if days >= 1 else (days * 24, "hour") if days * 24 >= 1 else (days * 1440, "minute")
    written = f"{round(amount, 1):g}"
    return f"{written} {unit}{'' if written == '1' else 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = words
    return f"{', '.join(first)} {joint} {last}" if first else last


def plain(name: str) -> str:
    """A name from the code, in words."""
    return name.replace("_", " ")


def trait_value(value: float, trait: Trait) -> str:
    return rounded(trait.feature, value)[1] if trait.category is None else percent(value)


def shortened(value: object) -> object:
    """Text from the log can be of any length, and the page must stay small."""
    if isinstance(value, str) and not isinstance(value, Markup) and len(value) > LONGEST_TEXT:
        return f"{value[:LONGEST_TEXT]}…"
    return value


FILTERS = {write.__name__: write for write in (number, counted, head_count, percent, day, listed, plain, trait_value)}
