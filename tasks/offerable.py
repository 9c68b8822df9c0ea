"""Step: the titles that may be recommended."""

import numpy as np
import pandas as pd

from matinee.errors import InputError
from matinee.reading.settings import ColumnSettings
from matinee.recommending.offerable import known_names, match_titles
from matinee.recommending.title_list import read_title_list
from schemas.log import OFFERABLE
from tasks.sources import Source
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Offerable(Outcome):
    titles: Table
    unmatched: dict[str, int]
    """For each list that was given, `available` or `excluded`, its lines that match no title."""
    notes: list[str]
    """A line for the terminal about each list."""
    sources: list[Source]

    def artifacts(self) -> Artifacts:
        return {"title-lists": [{"list": note} for note in self.notes]} if self.notes else {}


@step
def offerable(
    work: Work, titles: Table, movie_ids: Table, lists: dict[str, Source], columns: ColumnSettings
) -> Offerable:
    """The available titles, less the excluded ones."""
    items, unmatched, notes = np.arange(titles.rows, dtype=np.int32), {}, []
    known = known_names(titles.read(), movie_ids.read()) if lists else None
    for name, source in lists.items():
        listed = read_title_list(source.path, columns)
        source.confirm()
        excluding = name == "excluded"
        found = match_titles(listed, known, widely=excluding)
        items = items[np.isin(items, found["item"], invert=excluding)]
        if not len(items):
            raise InputError(_nothing_left(source, excluding=excluding))
        missed = np.setdiff1d(listed["line"], found["line"])
        unmatched[name] = len(missed)
        notes.append(_note(name, source, found["item"].nunique(), missed))
    table = work.save(pd.DataFrame({"item": items}), OFFERABLE)
    return Offerable(titles=table, unmatched=unmatched, notes=notes, sources=list(lists.values()))


def _note(name: str, source: Source, titles: int, missed: np.ndarray) -> str:
    """Lines go by number, never by their text: a file given by mistake could hold viewers' ids."""
    note = f"{name.capitalize()} titles: {titles:,}, from {source.path.name}"
    return f"{note}; lines that match no title: {len(missed):,}, first at line {missed[0]}" if len(missed) else note


def _nothing_left(source: Source, *, excluding: bool) -> str:
    if excluding:
        return f"{source.name} (catalogue.excluded) leaves no title to recommend.\nCheck that it is the right file."
    return (
        f"No line of {source.name} (catalogue.available) matches a title of the log or the catalogue.\n"
        "Give one title or movie id on each line, or a CSV with a title or movie_id heading."
    )
