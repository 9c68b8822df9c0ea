"""A simulated Netflix account export."""

import numpy as np
import pandas as pd

HEADER = (
    "Profile Name,Start Time,Duration,Attributes,Title,Supplemental Video Type,Device Type,Bookmark,"
    "Latest Bookmark,Country"
)
PROFILES = {
    "Parent": (20, 48, ["Harbour Lights", "The Long Field", "Cold Case: Oslo"]),
    "Kids": (8, 12, ["Pip and Moss", "Rocket Otters"]),
    "Teen": (22, 25, ["Night Shift", "Harbour Lights", "Year Eleven"]),
}
FILMS = ["Mission: Improbable", "The Last Ferry", "Salt: Part 2", "Paper Moons", "A Quiet Summer", "Redwater"]


def activity(*rows):
    """Each row is a profile, a start, a duration, a title and a supplemental type."""
    lines = [f'{who},{start},{length},,"{title}",{kind},Telly,{length},{length},GB (United Kingdom)'
             for who, start, length, title, kind in rows]  # fmt: skip
    return "\n".join([HEADER, *lines, ""])


def simulated_activity(days):
    random, rows = np.random.default_rng(0), []
    for who, (hour, minutes, shows) in PROFILES.items():
        for day in pd.date_range("2023-03-01", periods=days):
            if random.random() > (0.8 if day.day_of_week > 3 else 0.4):
                continue
            start, show = day + pd.Timedelta(minutes=hour * 60 + random.integers(-90, 90)), random.choice(shows)
            plays = [(f"{show}: Season 1: Name (Episode {n + 1})", minutes, "") for n in range(random.geometric(0.45))]
            if random.random() < 0.15:
                plays = [(random.choice(FILMS), random.integers(3, 120), "")]
            for title, length, kind in [(f"{show}_hook_primary_16x9", 1, "HOOK"), *plays]:
                rows.append((who, start, f"{length // 60:02}:{length % 60:02}:00", title, kind))
                start += pd.Timedelta(minutes=length + 1)
    return activity(*rows)
