"""Which column of a file is which."""

import re
from collections.abc import Sequence

from matinee.errors import InputError
from matinee.reading.headings import stated_unit, without_unit
from matinee.reading.settings import ColumnSettings

ALIASES = {
    "user_id": (
        "user_id", "user", "viewer", "viewer_id", "profile", "profile_id", "profile_name", "customer", "customer_id",
        "member_id", "subscriber_id", "account_id",
    ),
    "datetime": (
        "datetime", "timestamp", "time", "date", "watched_at", "viewed_at", "played_at", "started_at", "rated_at",
        "start_time", "start_date", "event_time", "event_date", "event_timestamp", "watch_date", "view_date",
        "date_watched", "watched_on",
    ),
    "time_of_day": (),
    "title": ("title", "movie_title", "movie_name", "film_title", "item_title", "item_name", "content_title"),
    "movie_id": ("movie_id", "item_id", "title_id", "content_id", "film_id", "video_id"),
    "duration": (
        "duration", "watch_time", "watch_duration", "view_duration", "play_duration", "time_watched", "viewing_time",
    ),
    "genres": ("genres", "genre"),
    "release_date": ("release_date", "released"),
    "rating": ("rating", "user_rating"),
    "series": ("series", "series_title", "series_name"),
}  # fmt: skip
VAGUE_ALIASES = {
    "user_id": ("username", "uid"),
    "datetime": ("ts", "created_at"),
    "title": ("name", "movie", "film", "video_title"),
    "movie_id": ("item",),
    "release_date": ("release_year", "year"),
}
"""Taken only where no heading has one of `ALIASES`."""
LOG_COLUMNS = tuple(ALIASES)
TITLE_COLUMNS = ("title", "movie_id", "genres", "release_date", "series")
LOG_NEEDS = (("user_id",), ("datetime",), ("title", "movie_id"))
CATALOGUE_NEEDS = (("movie_id",),)


def match_columns(header: Sequence[str], chosen: ColumnSettings, file: str, *, catalogue: bool) -> dict[str, int]:
    """The position in the header of each column that matinee uses."""
    roles = [role for role in (TITLE_COLUMNS if catalogue else LOG_COLUMNS) if getattr(chosen, role) != ""]
    mapped = {role: _named(header, getattr(chosen, role)) for role in roles}
    free = {place: heading for place, heading in enumerate(header) if [place] not in mapped.values()}
    places = {role: mapped[role] or _usual(free, role, catalogue) for role in roles}
    if places.get("time_of_day") == [] and not mapped.get("datetime"):
        places |= _date_and_time(header, places.get("datetime", []))
    found: dict[str, int] = {}
    for role, candidates in places.items():
        if len(candidates) > 1:
            names = " and ".join(repr(header[place]) for place in candidates)
            raise InputError(f"{file}: columns {names} could each be {role}.\nChoose with --set columns.{role}=NAME.")
        if candidates and candidates[0] in found.values():
            raise InputError(f"{file}: column {header[candidates[0]]!r} is named twice under [columns].\nKeep one.")
        if candidates:
            found[role] = candidates[0]
    for needed in CATALOGUE_NEEDS if catalogue else LOG_NEEDS:
        if not found.keys() & set(needed):
            named = "".join(f" named {name!r}" for role in needed if (name := getattr(chosen, role)))
            raise InputError(
                f"{file}: the header has no {' or '.join(needed)} column{named}.\n"
                f"Rename the column, or name it with --set columns.{needed[0]}=NAME."
            )
    return found


def confirm_mapped(chosen: ColumnSettings, headings: list[dict[str, str]]) -> None:
    """A mapped name can be the catalogue's alone, or one file's, so it is looked for among all their `headings`."""
    for role, name in chosen:
        if name and not _named([file[role] for file in headings if role in file], name):
            raise InputError(
                f"Setting columns.{role} is {name!r}, but the log has no such column.\n"
                "Spell it as the header does, or remove the setting."
            )


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def _named(header: Sequence[str], name: str | None) -> list[int]:
    if name is None:
        return []
    exact = [place for place, heading in enumerate(header) if heading.strip() == name]
    return exact or [place for place, heading in enumerate(header) if plain_name(heading) == plain_name(name)]


def _usual(headings: dict[int, str], role: str, catalogue: bool) -> list[int]:
    clear = {plain_name(alias) for alias in ALIASES[role]}
    if places := [place for place, heading in headings.items() if _bare_name(heading, role) in clear]:
        return places
    vague = clear | {plain_name(alias) for alias in VAGUE_ALIASES.get(role, ())}
    if catalogue and role == "movie_id":
        vague.add("id")
    if "month" in map(plain_name, headings.values()) and not catalogue:
        vague.discard("year")
    return [place for place, heading in headings.items() if plain_name(re.sub(r"[(\[].*", "", heading)) in vague]


def _bare_name(heading: str, role: str) -> str:
    if (
        role == "duration"
        and stated_unit(heading)
        and without_unit(heading) in ("watched", "viewed", "played", "watch")
    ):
        return "duration"
    if role == "duration" and plain_name(heading) in ("minutes", "seconds"):
        return "duration"
    if role == "duration" or (role == "datetime" and not (stated_unit(heading) and without_unit(heading) == "time")):
        return without_unit(heading)
    return plain_name(heading)


def _date_and_time(header: Sequence[str], places: list[int]) -> dict[str, list[int]]:
    dates = [place for place in places if re.search("date(?!time)", plain_name(header[place]))]
    times = [place for place in places if re.search("(?<!date)time(?!stamp)", plain_name(header[place]))]
    return {"datetime": dates, "time_of_day": times} if (len(places), len(dates), len(times)) == (2, 1, 1) else {}
