"""Exports that are read with no settings. Each is an adapter in front of the one reader, listed in a table here."""

from pathlib import Path
from typing import TextIO

from matinee.reading.columns import plain_name
from matinee.reading.exports import movielens, netflix_account, netflix_prize
from matinee.reading.exports.headerless import first_line
from matinee.reading.rows import Sheet

HEADERLESS = (*movielens.SHAPES, *netflix_prize.SHAPES)
BY_HEADER = (netflix_account.viewing_activity, netflix_account.viewing_history)
FOLDERS = (*movielens.FOLDERS, *netflix_account.FOLDERS, *netflix_prize.FOLDERS)


def own_sheet(text: TextIO, name: str) -> Sheet | None:
    """The sheet of a known file that has no header. Any other file is left at its start."""
    line = first_line(text)
    return next((shape.sheet(text) for shape in HEADERLESS if shape.fits(line, name)), None)


def adapted(sheet: Sheet) -> Sheet:
    """A known export under matinee's own column names; any other sheet as it is."""
    places = {plain_name(heading): place for place, heading in enumerate(sheet.header)}
    return next((known for adapt in BY_HEADER if (known := adapt(sheet, places))), sheet)


def known_folder(path: Path) -> tuple[list[Path], Path | None] | None:
    """The log files and the catalogue of a known dataset's folder."""
    return next((files for folder in FOLDERS if (files := folder.files(path))), None)
