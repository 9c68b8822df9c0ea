"""Opening a user's file, whatever its format."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineError

from matinee.errors import InputError
from matinee.reading import exports
from matinee.reading.archives import measure_workbook
from matinee.reading.columns import match_columns
from matinee.reading.delimited import delimited_sheet
from matinee.reading.json_rows import json_sheet
from matinee.reading.opening import Opening
from matinee.reading.parquet import parquet_sheet
from matinee.reading.rows import Sheet
from matinee.reading.unpacking import DAMAGE, ZIP, decompressed, starts_with
from matinee.reading.workbook import workbook_sheet

PARQUET, OLD_EXCEL = b"PAR1", b"\xd0\xcf\x11\xe0"


@contextmanager
def open_sheet(path: Path, opening: Opening) -> Iterator[Sheet]:
    with path.open("rb") as file:
        yield sheet_in(file, opening)


def sheet_in(file: IO[bytes], opening: Opening) -> Sheet:
    with explained(opening):
        return checked(_by_format(file, opening), opening)


def checked(sheet: Sheet, opening: Opening) -> Sheet:
    """The sheet within the limits, and adapted if it is a known export."""
    opening.keep_within("most_columns", len(sheet.header))
    return exports.adapted(replace(sheet, read=partial(_blocks, sheet, opening)))


def used_columns(sheet: Sheet, opening: Opening) -> dict[str, int]:
    if not sheet.header:
        raise InputError(f"{opening.name} is empty.\nIt needs a header line, then one line for each row.")
    return match_columns(sheet.header, opening.columns, opening.name, catalogue=opening.catalogue)


@contextmanager
def explained(opening: Opening) -> Iterator[None]:
    """The libraries' own messages are left out: they can quote a row."""
    try:
        yield
    except UnicodeError:
        raise InputError(
            f"{opening.name} is not text in the encoding {opening.files.encoding}.\n"
            "Save it as UTF-8, or name its encoding: --set files.encoding=cp1252 (or utf-16, latin-1)."
        ) from None
    except (*DAMAGE, CalamineError, pa.ArrowInvalid, NotImplementedError):
        raise InputError(
            f"{opening.name} is cut short, damaged or not a table.\n"
            "Copy or export it again, as CSV, Parquet, JSON Lines or xlsx."
        ) from None


def _by_format(packed: IO[bytes], opening: Opening) -> Sheet:
    file = decompressed(packed, opening)
    if starts_with(file, PARQUET):
        return parquet_sheet(file, opening)
    if starts_with(file, ZIP):
        measure_workbook(file, opening)
    if starts_with(file, ZIP, OLD_EXCEL):
        return workbook_sheet(file, opening)
    text = io.TextIOWrapper(file, opening.files.encoding)
    return (
        exports.own_sheet(text, Path(opening.name).name) or json_sheet(text, opening) or delimited_sheet(text, opening)
    )


def _blocks(sheet: Sheet, opening: Opening, columns: dict[str, int]) -> Iterator[pd.DataFrame]:
    with explained(opening):
        for block in sheet.read(columns):
            for role, place in columns.items() if len(block) else ():
                if _most_bytes(block[role]) > opening.files.most_field_characters:
                    lengths = block[role].astype("str").str.len()
                    where = f"the {sheet.header[place]} on line {block['line'][lengths.idxmax()]}"
                    opening.keep_within("most_field_characters", lengths.max(), where)
            yield block


def _most_bytes(values: pd.Series) -> int:
    text = pa.array(values.cat.categories if values.dtype == "category" else values, pa.large_string())
    return pc.max(pc.binary_length(text)).as_py() or 0
