"""What a heading says besides its column's name."""

import re

SECONDS_IN = {"milliseconds": 0.001, "seconds": 1.0, "minutes": 60.0, "hours": 3600.0}
UNIT_WORDS = {
    **dict.fromkeys(("ms", "msec", "millis", "millisecond", "milliseconds"), "milliseconds"),
    **dict.fromkeys(("s", "ss", "sec", "secs", "second", "seconds"), "seconds"),
    **dict.fromkeys(("m", "mm", "min", "mins", "minute", "minutes"), "minutes"),
    **dict.fromkeys(("h", "hh", "hr", "hrs", "hour", "hours"), "hours"),
}


def stated_unit(heading: str) -> str | None:
    return next((UNIT_WORDS[word] for word in _words(heading) if word in UNIT_WORDS), None)


def states_utc(heading: str) -> bool:
    return not {"utc", "gmt"}.isdisjoint(_words(heading))


def without_unit(heading: str) -> str:
    return "".join(word for word in _words(heading) if word not in (*UNIT_WORDS, "in", "utc", "gmt"))


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())
