"""Zip files: an archive of tables, or a workbook."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO
from zipfile import ZipFile, is_zipfile

from matinee.errors import InputError
from matinee.reading.finding import could_be_log
from matinee.reading.opening import Opening
from matinee.reading.unpacking import ZIP, starts_with

_WORKBOOK_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_CORNER = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
BYTES_IN_CELL = 32


def is_archive(file: IO[bytes]) -> bool:
    found = starts_with(file, ZIP) and is_zipfile(file) and _WORKBOOK_PARTS.isdisjoint(ZipFile(file).namelist())
    file.seek(0)
    return found


def members(file: IO[bytes], opening: Opening) -> Iterator[tuple[IO[bytes], Opening]]:
    archive = ZipFile(file)
    names = sorted(name for name in archive.namelist() if name and all(map(could_be_log, name.split("/"))))
    # `zipfile` gives no more of a member than the size that it declares.
    opening.keep_within("most_gigabytes", sum(archive.getinfo(name).file_size for name in names) / 1e9)
    if not names:
        raise InputError(f"There is no log file in {opening.name}.\nCheck that it is the right archive.")
    for name in names:
        try:
            member = archive.open(name)
        except RuntimeError:
            raise InputError(f"{opening.name} has a password or a rare compression.\nUnzip it first.") from None
        with member:
            yield member, replace(opening, name=f"{opening.name}/{name}")


def measure_workbook(file: IO[bytes], opening: Opening) -> None:
    """A sheet is held as a full grid, so one stray cell far from the rest costs as much as filling the gap."""
    archive = ZipFile(file)
    opening.keep_within("most_in_memory_gigabytes", sum(part.file_size for part in archive.infolist()) / 1e9)
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and (corner := _CORNER.search(archive.open(name).read(4000))):
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
            opening.keep_within("most_in_memory_gigabytes", width * int(corner[2]) * BYTES_IN_CELL / 1e9)
    file.seek(0)
