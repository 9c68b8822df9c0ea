"""What every format's reader is told, and how it finds the header among the first rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from matinee.reading.columns import ALIASES, plain_name
from matinee.reading.file_settings import FileSettings
from matinee.reading.settings import ColumnSettings

HEAD_ROWS = 100


@dataclass(frozen=True)
class Opening:
    name: str
    """The input, as messages name it."""
    files: FileSettings = field(default_factory=FileSettings)
    columns: ColumnSettings = field(default_factory=ColumnSettings)
    catalogue: bool = False

    def keep_within(self, limit: str, amount: float, part: str = "") -> None:
        self.files.keep_within(limit, amount, f"{self.name}: {part}" if part else self.name)

    def setting(self, name: str) -> tuple[str, str | None]:
        """The full name and the value of a setting that the log and the catalogue each have."""
        name = f"titles_{name}" if self.catalogue else name
        return f"files.{name}", getattr(self.files, name)

    def header_among(self, rows: Sequence[Sequence[str]]) -> int | None:
        """The first of the rows that name the most columns. One name is too few: a film can be called `Time`."""
        names = [[getattr(self.columns, role, None), *usual] for role, usual in ALIASES.items()]
        known = {plain_name(name) for group in names for name in group if name}
        scores = [len(known.intersection(map(plain_name, row[: self.files.most_columns]))) for row in rows]
        return scores.index(best) if (best := max(scores, default=0)) > 1 else None

    def header_row(self, rows: Sequence[Sequence[str]]) -> int:
        """Where no row names columns, the first that is more than a caption."""
        if (named := self.header_among(rows)) is not None:
            return named
        return max(range(len(rows)), key=lambda row: min(len(rows[row]), 2), default=0)
