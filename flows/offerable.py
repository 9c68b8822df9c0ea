"""From the lists of available and excluded titles to the titles that may be recommended."""

from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.offerable import Offerable, offerable
from tasks.sources import find_title_lists


def offerable_titles(log: CleanLog, settings: Settings) -> Offerable:
    lists = find_title_lists(dict(settings.catalogue))
    return offerable(log.titles, log.movie_ids, lists, settings.files.encoding, settings.columns)
