"""The user's files, known by their content."""

from pathlib import Path

from pydantic import BaseModel

from matinee.errors import InputError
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


def find_sources(logs: list[str], titles: str | None) -> tuple[list[Source], Source | None]:
    return [Source.at(Path(log)) for log in dict.fromkeys(logs)], Source.at(Path(titles)) if titles else None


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
