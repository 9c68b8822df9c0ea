"""Which column of a file is which."""

import re
from collections.abc import Sequence

from matinee.errors import InputError
from matinee.reading.settings import ColumnSettings

ALIASES = {
    "user_id": ("user_id", "user", "viewer", "viewer_id"),
    "datetime": ("datetime", "timestamp", "time", "date", "watched_at"),
    "title": ("title", "movie_title"),
    "movie_id": ("movie_id", "item_id", "title_id"),
    "duration": ("duration", "duration_seconds"),
    "genres": ("genres", "genre"),
    "release_date": ("release_date", "released"),
    "rating": ("rating",),
    "series": ("series", "series_title"),
}
LOG_COLUMNS = tuple(ALIASES)
TITLE_COLUMNS = ("title", "movie_id", "genres", "release_date", "series")
LOG_NEEDS = (("user_id",), ("datetime",), ("title", "movie_id"))
CATALOGUE_NEEDS = (("movie_id",),)


def match_columns(header: Sequence[str], chosen: ColumnSettings, file: str, *, catalogue: bool) -> dict[str, int]:
    """The position in the header of each column that matinee uses."""
    found: dict[str, int] = {}
    for role in TITLE_COLUMNS if catalogue else LOG_COLUMNS:
        name = getattr(chosen, role)
        if name == "":
            continue
        wanted = {plain_name(alias) for alias in (ALIASES[role] if name is None else [name])}
        places = [place for place, heading in enumerate(header) if plain_name(heading) in wanted]
        if len(places) > 1:
            names = " and ".join(repr(header[place]) for place in places)
            raise InputError(f"{file}: columns {names} could each be {role}.\nChoose with --set columns.{role}=NAME.")
        if places:
            found[role] = places[0]
    for roles in CATALOGUE_NEEDS if catalogue else LOG_NEEDS:
        if not found.keys() & set(roles):
            raise InputError(
                f"{file}: the header, on the first line, has no {' or '.join(roles)} column.\n"
                f"Rename the column, or name it with --set columns.{roles[0]}=NAME."
            )
    return found


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()
