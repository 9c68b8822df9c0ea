"""How a user's files and queries are opened, and how large they may be."""

import codecs

from pydantic import Field, field_validator

from matinee.errors import InputError
from matinee.settings import Section


class FileSettings(Section):
    encoding: str = "utf-8-sig"
    """The encoding of text files. The default is UTF-8, with or without a byte-order mark."""
    delimiter: str | None = Field(default=None, pattern=r"^(tab|[\t !#-/:-@\[-`{-~])$")
    """What separates the fields of a CSV: one mark, or `tab`. By default it is found from the first lines."""
    sheet: str | None = None
    """The sheet of a workbook that holds the log. Needed only where several could be meant."""
    titles_sheet: str | None = None
    """The sheet of a workbook that holds the catalogue."""
    query: str | None = None
    """The SQL that selects the log, where LOG is a database's URL."""
    titles_query: str | None = None
    """The SQL that selects the catalogue, where `--titles` is a database's URL."""
    most_field_characters: int = Field(default=100_000, ge=1)
    """The longest value in a column that is used."""
    most_line_bytes: int = Field(default=10_000_000, ge=1)
    """The longest line of a text file."""
    most_columns: int = Field(default=2_000, ge=1)
    """The most columns in a table, used or not."""
    most_gigabytes: float = Field(default=20, gt=0)
    """The largest file or query result, once decompressed."""
    most_in_memory_gigabytes: float = Field(default=2, gt=0)
    """The largest workbook or JSON array, once decompressed. These are held in memory whole."""

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str) -> str:
        try:
            "".encode(codecs.lookup(encoding).name)
        except LookupError:
            raise ValueError("not a known encoding; try cp1252, latin-1 or utf-16") from None
        return encoding

    def keep_within(self, limit: str, amount: float, where: str) -> None:
        if amount > (most := getattr(self, limit)):
            unit = limit.rpartition("_")[2]
            raise InputError(
                f"{where} is past the limit of {most:,.10g} {unit}.\n"
                f"If it is the right input, raise the limit: --set files.{limit}=NUMBER."
            )
