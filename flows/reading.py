"""From files to clean clicks."""

from dataclasses import dataclass
from datetime import date

from matinee.results.forgotten import Forgotten
from schemas.settings import Settings
from tasks.cleaning import CleanLog, dedupe_titles
from tasks.ingest import RawLog, ingest
from tasks.sources import Source
from tasks.validate import TypedLog, validate


@dataclass(frozen=True)
class Reading:
    raw: RawLog
    typed: TypedLog
    clean: CleanLog


def read_log(
    logs: list[Source], titles: Source | None, settings: Settings, forgotten: Forgotten | None = None
) -> Reading:
    raw = ingest(logs, titles, settings.files, settings.columns, forgotten)
    # A finer limit on the future than the year would change the cache key every day.
    typed = validate(raw, settings.values, last_year=date.today().year + 1)
    return Reading(raw, typed, dedupe_titles(typed, settings.cleaning))
