"""The user's files and queries, known by their content."""

import glob
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from pydantic import BaseModel

from matinee.errors import InputError
from matinee.reading.addresses import hidden, is_url, revealed
from matinee.reading.archives import is_archive
from matinee.reading.exports import known_folder
from matinee.reading.fetching import Spool, fetch
from matinee.reading.file_settings import FileSettings
from matinee.reading.files import explained, open_sheet
from matinee.reading.finding import log_files
from matinee.reading.opening import Opening
from matinee.reading.rows import Sheet
from matinee.reading.settings import ColumnSettings
from tasks.stored import file_digest


class Source(BaseModel):
    name: str
    path: Path
    sha256: str
    is_fetched: bool = False
    _sheet: Sheet | None = None
    """The fetched rows. A step that gets this source as JSON finds them in the cache."""

    @classmethod
    def at(cls, path: Path, name: str | None = None) -> "Source":
        try:
            return cls(name=name or str(path.absolute()), path=path.absolute(), sha256=file_digest(path))
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.\nCheck the path.") from None

    @classmethod
    def fetched(cls, name: str, sheet: Sheet, sha256: str) -> "Source":
        source = cls(name=name, path=Path(name), sha256=sha256, is_fetched=True)
        source._sheet = sheet
        return source

    def open(self, opening: Opening) -> AbstractContextManager[Sheet]:
        return nullcontext(self._sheet) if self._sheet else open_sheet(self.path, opening)

    def confirm(self) -> None:
        """What was read must not be cached under the digest of something else."""
        if not self.is_fetched and file_digest(self.path) != self.sha256:
            raise InputError(f"{self.path} changed while it was being read.\nRun again when it has been written.")


def absolute(log: str) -> str:
    """The same log, as seen from any working folder, and without credentials."""
    if is_url(log := _local(log)):
        return hidden(
            re.sub(r"^sqlite(\+\w+)?:///(?!/|file:)", lambda start: f"{start[0]}{Path.cwd()}/", revealed(log))
        )
    return str(Path(log).absolute() if Path(log).exists() else Path(glob.escape(str(Path.cwd())), log))


def find_sources(
    logs: list[str], titles: str | None, files: FileSettings | None = None, columns: ColumnSettings | None = None
) -> tuple[list[Source], Source | None]:
    opening, spool = Opening("", files or FileSettings(), columns or ColumnSettings()), Spool()
    logs, titles = _with_datasets_opened([_local(log) for log in logs], titles and _local(titles))
    catalogue = _catalogue(titles, replace(opening, catalogue=True), spool) if titles else None
    but = catalogue.path if catalogue and not catalogue.is_fetched else None
    places = dict.fromkeys(place for log in logs for place in _places(log, but))
    found = [source for place in places for source in _sources(replace(opening, name=place), spool)]
    return found, catalogue


def _local(log: str) -> str:
    return unquote(log.removeprefix("file://")) if log.startswith("file://") else log


def _with_datasets_opened(logs: list[str], titles: str | None) -> tuple[list[str], str | None]:
    opened: list[str] = []
    for log in logs:
        known = known_folder(Path(log)) if not is_url(log) and Path(log).is_dir() else None
        paths, catalogue = known or ([], None)
        opened += [str(path) for path in paths] or [log]
        titles = titles or (str(catalogue) if catalogue else None)
    return opened, titles


def _places(log: str, but: Path | None = None) -> list[str]:
    return [hidden(log)] if is_url(log) else [str(path.absolute()) for path in log_files(log, but)]


def _catalogue(titles: str, opening: Opening, spool: Spool) -> Source:
    found = [source for place in _places(titles) for source in _sources(replace(opening, name=place), spool)]
    if len(found) > 1:
        raise InputError(f"--titles {hidden(titles)} stands for {len(found)} files.\nGive one.")
    return found[0]


def _sources(opening: Opening, spool: Spool) -> Iterator[Source]:
    if not is_url(opening.name):
        if (path := Path(opening.name)).is_file():
            opening.keep_within("most_gigabytes", path.stat().st_size / 1e9)
        source = Source.at(path)
        with explained(opening), path.open("rb") as file:
            if not is_archive(file):
                yield source
                return
    yield from (Source.fetched(*table) for table in fetch(opening, spool))


def find_title_lists(paths: dict[str, Path | None]) -> dict[str, Source]:
    """The lists of titles that the `catalogue` settings name: `available`, `excluded`, both or neither."""
    found = {}
    for name, path in paths.items():
        try:
            if path:
                found[name] = Source.at(path)
        except InputError as error:
            raise InputError(f"Setting catalogue.{name}: {error}") from None
    return found
