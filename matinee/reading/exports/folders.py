"""A dataset's folder, as its maker ships it."""

from dataclasses import dataclass
from pathlib import Path

_TABLE_SUFFIXES = {".csv", ".tsv", ".dat", ".parquet", ".jsonl", ".ndjson", ".xlsx"}


@dataclass(frozen=True)
class Folder:
    """Each field holds patterns. `extras` are the dataset's other tables, which are not read."""

    logs: tuple[str, ...]
    catalogue: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()

    def files(self, path: Path) -> tuple[list[Path], Path | None] | None:
        """None if there is also a table that is not the dataset's, since that could be more of the log."""
        logs, catalogues = _matching(path, self.logs), _matching(path, self.catalogue)
        if not logs:
            return None
        others = set(path.glob("[!.]*")) - {*logs, *catalogues, *_matching(path, self.extras)}
        if any(_TABLE_SUFFIXES.intersection(other.suffixes) for other in others):
            return None
        return logs, catalogues[0] if catalogues else None


def _matching(path: Path, patterns: tuple[str, ...]) -> list[Path]:
    return sorted({file for pattern in patterns for file in path.glob(pattern)})
