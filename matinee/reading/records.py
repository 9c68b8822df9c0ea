"""Where the records of a block of delimited text begin.

Arrow parses far quicker than the `csv` module, but it numbers records, not lines, and one unclosed quote makes it
swallow the rows that follow. So lines whose quotes pair up are passed as they are, and `csv` looks only at the rest.
"""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, tee

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from matinee.grouping import spans
from matinee.reading.layout import Layout

NEWLINE, QUOTE, SPACE = b'\n" '
MOST_LINES_IN_RECORD = 200


@dataclass(frozen=True)
class Records:
    text: bytes
    """The block, without blank lines, repeats of the header and lines with an unclosed quote."""
    lines: np.ndarray
    """The line, from 0, on which each record of `text` starts."""
    unclosed: np.ndarray
    """The lines that open a quote and never close it."""
    lines_used: int
    longest_line: int
    longest_record: int
    """In bytes, or more."""
    rest: bytes
    """The block's end, where it may be the start of a record that the next block finishes."""


def find_records(block: bytes, layout: Layout, *, is_last: bool) -> Records:
    """`block` ends with a line break."""
    delimiter, width = layout.delimiter, len(layout.header)
    data = np.frombuffer(block, dtype=np.uint8)
    quotes = np.flatnonzero(data == QUOTE)
    if _has_padded_quote(data, quotes, ord(delimiter)):
        data = np.frombuffer(block := _unpadded(block, delimiter), dtype=np.uint8)
        quotes = np.flatnonzero(data == QUOTE)
    ends = np.flatnonzero(data == NEWLINE) + 1
    starts = np.concatenate([[0], ends[:-1]])
    begins_record = ~_holds_no_row(data, starts, ends, layout)
    keep = begins_record.copy()
    unclosed, used, next_free = [], len(ends), 0

    for line in _oddly_quoted(data, quotes, starts, ord(delimiter)).tolist():
        if line < next_free:
            continue
        if not is_last and line + MOST_LINES_IN_RECORD > len(ends):
            used = line
            break
        following = range(line, min(line + MOST_LINES_IN_RECORD, len(ends)))
        length = _record_length((block[starts[n] : ends[n]].decode() for n in following), delimiter, width)
        if length == 0:
            unclosed.append(line)
            keep[line] = begins_record[line] = False
        begins_record[line + 1 : line + length] = False
        keep[line + 1 : line + length] = True
        next_free = line + length

    keep[used:] = begins_record[used:] = False
    text = block if keep.all() else data[np.repeat(keep, ends - starts)].tobytes()
    rest = block[starts[used] :] if used < len(ends) else b""
    lines = np.flatnonzero(begins_record)
    longest = int((ends - starts).max()), int(np.diff(starts[lines], append=len(block)).max(initial=0))
    return Records(text, lines, np.array(unclosed, dtype=np.int64), used, *longest, rest)


def _holds_no_row(data: np.ndarray, starts: np.ndarray, ends: np.ndarray, layout: Layout) -> np.ndarray:
    """Lines that are blank, have only delimiters, or repeat the header, as where files were joined."""
    header, lengths = layout.header_line.encode(), ends - starts
    could_be_empty = np.isin(data[starts], list(f'\n \t"{layout.delimiter}'.encode()), kind="table")
    maybe = np.flatnonzero(could_be_empty | (lengths == len(header)) | (lengths == len(BOM_UTF8 + header)))
    buffers = [None, pa.py_buffer(np.append(0, ends)), pa.py_buffer(data)]
    lines = pa.Array.from_buffers(pa.large_binary(), len(ends), buffers).take(maybe)
    empty = pc.match_substring_regex(lines, rf'^(?:[ \t\x{ord(layout.delimiter):02x}]|"")*\n')
    found = np.zeros(len(ends), dtype=bool)
    found[maybe] = pc.or_(empty, pc.is_in(lines, pa.array([header, BOM_UTF8 + header], lines.type)))
    return found


def _has_padded_quote(data: np.ndarray, quotes: np.ndarray, delimiter: int) -> bool:
    """Whether a field may start with spaces and then a quote, which Arrow would take for part of its text."""
    spaced = quotes[data[quotes - 1] == SPACE]
    opens = ~np.isin(data[spaced + 1], (QUOTE, delimiter, NEWLINE))
    return bool((opens & np.isin(data[spaced - 2], (delimiter, SPACE, NEWLINE))).any())


def _unpadded(block: bytes, delimiter: str) -> bytes:
    edge = re.escape(delimiter) + r"\n"
    return re.sub(rf'(?<![^{edge}]) *+("(?:[^"\n]++|"")*+") *+(?=[{edge}])'.encode(), rb"\1", block)


def _oddly_quoted(data: np.ndarray, quotes: np.ndarray, starts: np.ndarray, delimiter: int) -> np.ndarray:
    """The lines that may end inside quotes: an odd number of them, or an opening one in the middle of a field."""
    first = np.searchsorted(quotes, starts)
    counts = np.diff(first, append=len(quotes))
    pairs = counts // 2
    opening = quotes[2 * spans(np.zeros_like(first), pairs) + np.repeat(first, pairs)]
    misplaced = opening[~np.isin(data[opening - 1], (delimiter, NEWLINE, QUOTE))]
    return np.union1d(np.flatnonzero(counts % 2), np.searchsorted(starts, misplaced, side="right") - 1)


def _record_length(lines: Iterator[str], delimiter: str, width: int) -> int:
    """How many lines the record that starts here has, or 0 if its opening quote is a stray one."""
    lines, again = tee(chain(lines, ["\n"]))
    reader = csv.reader(lines, delimiter=delimiter)
    try:
        next(reader)
        if reader.line_num == 1:
            return 1
        read = list(islice(again, reader.line_num))
        (fields,) = csv.reader(read, delimiter=delimiter, strict=True)
    except (csv.Error, ValueError):
        return 0
    # Two stray quotes can enclose whole rows and still make one well-formed record.
    swallows_rows = all(len(next(csv.reader([line], delimiter=delimiter))) == width for line in read[1:])
    looks_whole = read[0].count(delimiter) >= width - 1
    return len(read) if len(fields) == width and not (swallows_rows and looks_whole) else 0
