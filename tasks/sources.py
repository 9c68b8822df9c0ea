"""The user's files, known by their content."""

import glob
from pathlib import Path

from pydantic import BaseModel

from matinee.errors import InputError
from matinee.reading.finding import log_files
from tasks.stored import file_digest


class Source(BaseModel):
    name: str
    path: Path
    sha256: str

    @classmethod
    def at(cls, path: Path, name: str | None = None) -> "Source":
        try:
            return cls(name=name or str(path.absolute()), path=path.absolute(), sha256=file_digest(path))
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.\nCheck the path.") from None

    def confirm(self) -> None:
        """What was read must not be cached under the digest of something else."""
        if file_digest(self.path) != self.sha256:
            raise InputError(f"{self.path} changed while it was being read.\nRun again when it has been written.")


def absolute(log: str) -> str:
    """The same log, as seen from any working folder."""
    if "://" in log:
        return log
    return str(Path(log).absolute() if Path(log).exists() else Path(glob.escape(str(Path.cwd())), log))


def find_sources(logs: list[str], titles: str | None) -> tuple[list[Source], Source | None]:
    catalogue = Source.at(Path(titles)) if titles else None
    paths = dict.fromkeys(path.absolute() for log in logs for path in log_files(log, but=catalogue and catalogue.path))
    return [Source.at(path) for path in paths], catalogue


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
