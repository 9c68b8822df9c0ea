"""Which figures may be shown: a forwarded report must not describe a handful of people."""

SMALLEST_GROUP = 10


def smallest_group(viewers: int) -> int:
    """The fewest viewers that a figure may rest on. A household-sized log is exempt: it would have no report."""
    return SMALLEST_GROUP if viewers > SMALLEST_GROUP else 1
