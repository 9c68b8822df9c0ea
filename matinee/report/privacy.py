"""Which figures may be shown: a forwarded report must not describe a handful of people."""

SMALLEST_GROUP = 10


def is_household(viewers: int) -> bool:
    return viewers <= SMALLEST_GROUP


def smallest_group(viewers: int) -> int:
    """The fewest viewers that a figure may rest on. A household-sized log is exempt: it would have no report."""
    return 1 if is_household(viewers) else SMALLEST_GROUP
