"""Excel workbooks."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, Any

import numpy as np
import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from matinee.errors import InputError
from matinee.reading.opening import HEAD_ROWS, Opening
from matinee.reading.rows import Sheet
from matinee.reading.typed import BLOCK_ROWS, typed_rows, values_as_text


def workbook_sheet(file: IO[bytes], opening: Opening) -> Sheet:
    sheet = _chosen(CalamineWorkbook.from_filelike(file), opening)
    if not sheet.height:
        return Sheet([], lambda columns: iter(()))
    top = opening.header_row(_head(sheet))
    rows = enumerate(sheet.iter_rows(), 1)
    _, header = next(islice(rows, top, None))

    def read(columns: dict[str, int]) -> Iterator[pd.DataFrame]:
        filled = ((line, row) for line, row in rows if row.count("") < len(row) and row != header)
        while block := list(islice(filled, BLOCK_ROWS)):
            texts = {role: values_as_text([row[place] for _, row in block]) for role, place in columns.items()}
            yield typed_rows(texts, np.array([line for line, _ in block]), {})

    return Sheet(values_as_text(header).to_pylist(), read)


def _chosen(book: CalamineWorkbook, opening: Opening) -> CalamineSheet:
    """The sheet that the settings name, or else the only one with a header."""
    setting, wanted = opening.setting("sheet")
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    if wanted in names or (wanted is None and len(names) == 1):
        return load(wanted or names[0])
    if wanted is None:
        sheets = [one for one in map(load, names) if opening.header_among(_head(one)) is not None]
        if len(sheets) == 1:
            return sheets[0]
    raise InputError(
        f"{opening.name} has the sheets {', '.join(map(repr, names))}.\nChoose one with --set {setting}=NAME."
    )


def _head(sheet: CalamineSheet) -> list[list[str]]:
    rows: Iterator[list[Any]] = islice(sheet.iter_rows(), HEAD_ROWS) if sheet.height else iter(())
    return [[str(cell) for cell in row if cell != ""] for row in rows]
