"""What Netflix gives an account's owner: `ViewingActivity.csv`, and a profile's `NetflixViewingHistory.csv`."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import pandas as pd

from matinee.reading.exports.episodes import series_of
from matinee.reading.exports.folders import Folder
from matinee.reading.rows import Sheet
from matinee.reading.text import each_distinct, tidy
from matinee.reading.values import TRAILER

_ACTIVITY = {
    "user_id": "profilename",
    "datetime": "starttime",
    "duration": "duration",
    "title": "title",
    "supplement": "supplementalvideotype",
}
_HISTORY = {"title": "title", "datetime": "date"}
ONLY_PROFILE = "profile"

FOLDERS = (
    Folder(("CONTENT_INTERACTION/ViewingActivity.csv",), extras=("*",)),
    Folder(("ViewingActivity.csv",), extras=("[A-Z]*History.csv", "IndicatedPreferences.csv", "InteractiveTitles.csv",
                                             "MyList.csv", "PlaybackRelatedEvents.csv", "Ratings.csv")),
)  # fmt: skip


def viewing_activity(sheet: Sheet, places: dict[str, int]) -> Sheet | None:
    if not places.keys() >= set(_ACTIVITY.values()):
        return None
    source = {role: places[heading] for role, heading in _ACTIVITY.items()}
    return _with_series(sheet, source, ["user_id", "datetime", "duration", "title"], _activity)


def viewing_history(sheet: Sheet, places: dict[str, int]) -> Sheet | None:
    if list(places) != list(_HISTORY.values()):
        return None
    source = {role: places[heading] for role, heading in _HISTORY.items()}
    return _with_series(sheet, source, ["user_id", "datetime", "title"], lambda rows: rows.assign(user_id=ONLY_PROFILE))


def _activity(rows: pd.DataFrame) -> pd.DataFrame:
    # The times are UTC but do not say so. With a Z they are converted to the audience's zone like any other offset.
    in_utc = rows["datetime"].str.replace(r"^\s*(\d{4}-\d\d-\d\d[ T][\d:.]+)\s*$", r"\1Z", regex=True)
    is_trailer = each_distinct(rows["supplement"], tidy).notna()
    return rows.assign(datetime=in_utc, fault=rows["fault"].mask(is_trailer, TRAILER))


def _with_series(
    sheet: Sheet, source: dict[str, int], roles: list[str], convert: Callable[[pd.DataFrame], pd.DataFrame]
) -> Sheet:
    header = [*roles, "series"]

    def read(wanted: dict[str, int]) -> Iterator[pd.DataFrame]:
        for block in sheet.read(source):
            rows = convert(block).assign(series=each_distinct(block["title"], series_of))
            yield rows[["line", "fault"]].assign(**{role: rows[header[place]] for role, place in wanted.items()})

    return replace(sheet, header=header, read=read)
