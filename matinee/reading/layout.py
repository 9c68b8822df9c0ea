"""The top of a delimited file: where its header is, and what separates its fields."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import TextIO

from matinee.errors import InputError
from matinee.reading.opening import HEAD_ROWS, Opening

DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([\t!#-/:-@^|~])"?[,;]*\s*')


@dataclass(frozen=True)
class Layout:
    header: list[str]
    delimiter: str
    header_line: str
    first_line: int
    """The number of the line after the header."""


def read_layout(text: TextIO, opening: Opening) -> Layout:
    """Leaves `text` just after the header."""
    head = [whole_line(text, opening) for _ in range(HEAD_ROWS)]
    if "\0" in head[0]:
        raise UnicodeError
    declared = _DECLARED.fullmatch(head[0])
    given = (opening.files.delimiter or "").replace("tab", "\t") or (declared[1] if declared else "")
    cells = re.compile(f"[^\n{re.escape(given or DELIMITERS)}]+")
    top = opening.header_row([cells.findall(line) for line in head])
    delimiter = given or _sniffed(head[top])
    opening.keep_within("most_columns", head[top].count(delimiter) + 1, "the header")
    reader = csv.reader(head[top:], delimiter=delimiter, skipinitialspace=True)
    try:
        header = next(reader)
    except csv.Error:
        raise InputError(f"{opening.name} has no header on line {top + 1}.\nCheck that it is the right file.") from None
    after = top + reader.line_num
    text.seek(0)
    for _ in range(after):
        text.readline()
    return Layout(_as_wide_as(header, head[after:], delimiter), delimiter, head[top], after + 1)


def whole_line(text: TextIO, opening: Opening) -> str:
    line = text.readline(opening.files.most_line_bytes + 1)
    opening.keep_within("most_line_bytes", len(line), "a line")
    return line


def _sniffed(header: str) -> str:
    """From the header alone: rows have decimal commas and lists of genres. A rare mark is part of a heading."""
    bare = re.sub(r'"[^"]*"|\'', "x", header)[:10_000]
    most = max(map(bare.count, DELIMITERS))
    common = "".join(mark for mark in DELIMITERS if 2 * bare.count(mark) > most)
    return csv.Sniffer().sniff(bare, common).delimiter if most else ","


def _as_wide_as(header: list[str], lines: list[str], delimiter: str) -> list[str]:
    """Some programs end the rows with delimiters and not the header, or the other way round."""
    try:
        rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if any(row)]
    except csv.Error:
        return header
    for width, _ in Counter(map(len, rows)).most_common(1):
        shared = min(width, len(header))
        if not any(any(islice(row, shared, None)) for row in (header, *rows) if row is header or len(row) == width):
            return (header + [""] * width)[:width]
    return header
