"""Tables that are no plain local file: queries, downloads and the files in a zip.

Their content is known only by reading them, so they are read once, at the start, and their used columns are held.
"""

import hashlib
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

import pandas as pd
import pyarrow as pa

from matinee.reading.addresses import is_url
from matinee.reading.archives import is_archive, members
from matinee.reading.files import checked, explained, sheet_in, used_columns
from matinee.reading.opening import Opening
from matinee.reading.rows import Sheet

_PACKED = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)


class Spool:
    """Blocks of rows, in a file that has no name on disk and goes when the last of its sheets does."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def hold(self, sheet: Sheet, opening: Opening) -> tuple[Sheet, str]:
        """A sheet that gives the used columns again, and their digest."""
        columns, spans = used_columns(sheet, opening), []
        digest = hashlib.sha256(repr((sheet.header, columns)).encode())
        for block in sheet.read(columns):
            table, stream = pa.Table.from_pandas(block, preserve_index=False, nthreads=1), pa.BufferOutputStream()
            with pa.ipc.new_stream(stream, table.schema, options=_PACKED) as writer:
                writer.write_table(table)
            digest.update(packed := stream.getvalue())
            spans.append((self.file.seek(0, 2), self.file.write(packed)))
        return replace(sheet, read=lambda _: (self._block(*span) for span in spans)), digest.hexdigest()

    def _block(self, start: int, size: int) -> pd.DataFrame:
        self.file.seek(start)
        return pa.ipc.open_stream(self.file.read(size)).read_pandas(use_threads=False)


def fetch(opening: Opening, spool: Spool) -> Iterator[tuple[str, Sheet, str]]:
    """The name, the sheet and the digest of each table at a URL, or in a local zip."""
    # Imported here, so that a run on plain files does not wait for fsspec and SQLAlchemy.
    from matinee.reading.remote import downloads, is_file_url

    if not is_url(opening.name):
        with open(opening.name, "rb") as file:  # noqa: PTH123
            yield from _held([(file, opening)], spool)
    elif is_file_url(opening.name):
        yield from _held(downloads(opening), spool)
    else:
        from matinee.reading.database import query_sheet

        with query_sheet(opening) as sheet:
            yield opening.name, *spool.hold(checked(sheet, opening), opening)


def _held(files: Iterable[tuple[IO[bytes], Opening]], spool: Spool) -> Iterator[tuple[str, Sheet, str]]:
    for file, opening in files:
        with explained(opening):
            for table, named in members(file, opening) if is_archive(file) else [(file, opening)]:
                yield named.name, *spool.hold(sheet_in(table, named), named)
