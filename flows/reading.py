"""From files to clean clicks."""

from dataclasses import dataclass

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
    logs: list[Source],
    titles: Source | None,
    settings: Settings,
    forgotten: Forgotten | None = None,
    *,
    whole: bool = True,
) -> Reading:
    raw = ingest(logs, titles, settings.files, settings.columns, forgotten)
    typed = validate(raw, settings.columns, settings.values, whole)
    return Reading(raw, typed, dedupe_titles(typed, settings.cleaning))
