"""What, when and how a household watches: together, then each profile."""

import numpy as np

from matinee.household import sittings
from matinee.household.findings import HouseholdFindings, Viewing
from matinee.report.templating import Section, fill

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
SITTING_LENGTHS = ("Under 30 minutes", "30 to 60 minutes", "1 to 2 hours", "2 to 3 hours", "3 hours or more")


def sections(found: HouseholdFindings) -> list[Section]:
    several = len(found.profiles) > 1
    context = {
        "found": found,
        "all": found.together,
        "profiles": [(f"Profile {place}", own) for place, own in enumerate(found.profiles, 1) if several],
        "busiest": _busiest,
        "weekdays": WEEKDAYS,
        "months": MONTHS,
        "lengths": SITTING_LENGTHS,
        "rules": sittings,
    }
    parts = ["what", "when", *(["how"] if found.in_hours or found.together.binges else [])]
    return [fill(f"household_{part}", **context) for part in parts + ["profiles"] * several]


def _busiest(viewing: Viewing) -> str:
    """`Friday`, or `Friday from 20:00 to 21:00`."""
    if viewing.by_weekday_and_hour is None:
        return WEEKDAYS[np.argmax(viewing.by_weekday)]
    weekday, hour = divmod(int(np.argmax(viewing.by_weekday_and_hour)), 24)
    return f"{WEEKDAYS[weekday]} from {hour:02}:00 to {hour + 1:02}:00"
