"""JSON Lines, and a JSON array of objects. Arrow's reader is not used: one bad line or mixed type stops it."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import compress, islice, repeat
from typing import Any, TextIO

import numpy as np
import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.errors import InputError
from matinee.reading.layout import whole_line
from matinee.reading.opening import Opening
from matinee.reading.rows import Sheet
from matinee.reading.typed import typed_rows, values_as_text

BLOCK_CHARACTERS = 5_000_000
NOT_AN_OBJECT = "not a JSON object"
_BLANK = object()


def json_sheet(text: TextIO, opening: Opening) -> Sheet | None:
    """None if the text is not JSON."""
    start = text.read(1000)
    text.seek(0)
    if re.match(r'\s*\[\s*\{\s*"', start):
        rows = _array(text, opening)
        return _sheet(lambda _: iter([rows]), opening)
    if re.match(r'\s*\{\s*"', start) or re.search(r"(?i)\.(jsonl?|ndjson)(\.\w+)?$", opening.name):
        return _sheet(partial(_lines, text, opening), opening)
    return None


def _sheet(blocks: Callable[[Collection[str]], Iterator[list[Any]]], opening: Opening) -> Sheet:
    """A key can first appear on any row, so the header takes a pass of its own.

    `blocks` may leave out the rows that have no key but those which it is given.
    """
    keys: dict[str, None] = {}
    for block in blocks(keys):
        rows = [row for row in block if type(row) is dict]
        keys |= dict.fromkeys(sorted(set().union(*rows) - keys.keys()))
        opening.keep_within("most_columns", len(keys))
    header = list(keys)

    def read(columns: dict[str, int]) -> Iterator[pd.DataFrame]:
        first = 1
        for block in blocks(()):
            lines, good = first + np.arange(len(block)), np.array([type(row) is dict for row in block])
            broken = [line for line in lines[~good] if block[line - first] is not _BLANK]
            rows, names = list(compress(block, good)), {role: header[place] for role, place in columns.items()}
            texts = {role: values_as_text(list(map(dict.get, rows, repeat(name)))) for role, name in names.items()}
            yield typed_rows(texts, lines[good], {NOT_AN_OBJECT: np.array(broken, np.int64)})
            first += len(block)

    return Sheet(header, read)


def _lines(text: TextIO, opening: Opening, known: Collection[str]) -> Iterator[list[Any]]:
    text.seek(0)
    while block := text.read(BLOCK_CHARACTERS) + whole_line(text, opening):
        lines = block.removesuffix("\n").split("\n")
        opening.keep_within("most_line_bytes", max(map(len, lines)), "a line")
        lines = _with_other_keys(lines, known) if known else lines
        try:
            rows = list(map(orjson.loads, lines))
        except orjson.JSONDecodeError:
            rows = list(map(_parsed, lines))
        yield rows


def _with_other_keys(lines: list[str], known: Collection[str]) -> list[str]:
    """The lines in which a colon may follow some other string. Matching is many times quicker than parsing."""
    # RE2 refuses a very long pattern.
    keys = "|".join(re.escape(orjson.dumps(key).decode()) for key in islice(known, 100) if len(key) <= 100)
    usual = rf'^(?:[^"]|{keys}|"(?:[^"\\]|\\.)*"\s*[,\]}}])*$'
    text = pa.array(lines, pa.large_string())
    return text.filter(pc.invert(pc.match_substring_regex(text, usual))).to_pylist()


def _parsed(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return None if line.strip() else _BLANK


def _array(text: TextIO, opening: Opening) -> list[Any]:
    pieces, size = [], 0
    while piece := text.read(BLOCK_CHARACTERS):
        opening.keep_within("most_in_memory_gigabytes", (size := size + len(piece)) / 1e9)
        pieces.append(piece)
    try:
        return orjson.loads("".join(pieces))
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{opening.name}, line {error.lineno}: the JSON array is broken or cut short.\nExport it again."
        ) from None
