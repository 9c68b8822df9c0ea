"""Opening a user's file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matinee.errors import InputError
from matinee.reading.delimited import delimited_sheet
from matinee.reading.file_settings import FileSettings
from matinee.reading.rows import Sheet


@contextmanager
def open_sheet(path: Path, settings: FileSettings) -> Iterator[Sheet]:
    try:
        with path.open(encoding=settings.encoding) as text:
            yield delimited_sheet(text)
    except UnicodeError:
        raise InputError(
            f"{path} is not text in the encoding {settings.encoding}.\n"
            "Save it as UTF-8, or name its encoding: --set files.encoding=cp1252 (or utf-16, latin-1)."
        ) from None
