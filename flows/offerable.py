"""From the lists of available and excluded titles to the titles that may be recommended."""

from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.offerable import Offerable, offerable
from tasks.sources import Source


def offerable_titles(log: CleanLog, lists: dict[str, Source], settings: Settings) -> Offerable:
    return offerable(log.titles, log.movie_ids, lists, settings.columns)
