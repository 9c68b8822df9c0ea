"""A file that lists titles or movie ids, as people type or save one."""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from matinee.errors import InputError
from matinee.reading.columns import ALIASES, plain_name
from matinee.reading.delimited import delimited_sheet
from matinee.reading.settings import ColumnSettings
from matinee.reading.text import one_spelling

KINDS = ("title", "movie_id")


def read_title_list(path: Path, columns: ColumnSettings) -> pd.DataFrame:
    """`line`, `kind` and `name`: all that each line may mean. With no heading, a line may be a title or an id."""
    text = _decoded(path)
    body = text.lstrip()
    first_line = text.count("\n", 0, len(text) - len(body)) + 1
    heading = body.partition("\n")[0]
    header = next(csv.reader([heading], skipinitialspace=True), [])
    places = _places(header, columns)
    if not places and _places(re.split(r"[;\t]", heading), columns):
        raise InputError(f"{path} has semicolons or tabs between its columns.\nSave it as CSV, with commas.")
    if places and len(header) > 1:
        names = _columns(path, body, places, first_line)
    else:
        lines = pd.Series(body.split("\n"), dtype="str").rename(lambda place: place + first_line)
        names = _whole_lines(lines.iloc[1:] if places else lines, tuple(places) or KINDS)
    return names.assign(name=one_spelling(names["name"].astype("str"))).dropna().drop_duplicates(ignore_index=True)


def _decoded(path: Path) -> str:
    """Never in the log's encoding: another program often saves the list, and a misread title would not be excluded."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise InputError(
            f"{path} is not UTF-8 text.\nSave it as UTF-8, with one title or movie id on each line."
        ) from None


def _places(header: list[str], columns: ColumnSettings) -> dict[str, int]:
    """The position of each kind's heading: the one that the settings name for the log, or else a usual one."""
    headings = [plain_name(heading) for heading in header]
    places = {}
    for kind in KINDS:
        names = [plain_name(name) for name in (getattr(columns, kind), *ALIASES[kind]) if name]
        if found := [headings.index(name) for name in names if name in headings]:
            places[kind] = found[0]
    return places


def _columns(path: Path, body: str, places: dict[str, int], first_line: int) -> pd.DataFrame:
    """A broken row stops the run: to skip it could publish a title that was to be excluded."""
    blocks = list(delimited_sheet(io.StringIO(body)).read(places))
    if not blocks:
        return _whole_lines(pd.Series([], dtype="str"), KINDS)
    rows = pd.concat(blocks, ignore_index=True)
    rows["line"] += first_line - 1
    lines = body.split("\n")
    for line, fault in rows[["line", "fault"]].dropna().itertuples(index=False):
        if lines[line - first_line].strip():
            raise InputError(f"{path}, line {line}: {fault}.\nPut quotes around a title that has a comma in it.")
    return rows.melt("line", list(places), var_name="kind", value_name="name")


def _whole_lines(lines: pd.Series, kinds: tuple[str, ...]) -> pd.DataFrame:
    """Quotes around a line may be a spreadsheet's or the title's own, so both readings are kept."""
    lines = lines.str.strip()
    inside = lines.str.extract(r"""^["'“‘](.*)["'”’],*$""", expand=False).str.replace('""', '"')
    names = pd.concat([lines.mask(inside == ""), inside]).rename_axis("line").reset_index(name="name")
    return pd.concat([names.assign(kind=kind) for kind in kinds], ignore_index=True)
