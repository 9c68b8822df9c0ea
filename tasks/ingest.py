"""Step: the user's files, as tables of text."""

from dataclasses import replace

import pandas as pd

from matinee.reading.file_settings import FileSettings
from matinee.reading.files import used_columns
from matinee.reading.opening import Opening
from matinee.reading.overlap import overlapped
from matinee.reading.settings import ColumnSettings
from matinee.results.forgotten import Forgotten
from schemas.rows import RAW_ROWS
from tasks.memo import remembered
from tasks.sources import Source
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Part, Table
from tasks.work import Work


class RawFile(Outcome):
    name: str
    headings: dict[str, str]
    """The file's own name for each column that is used."""
    blocks: Table
    forgotten_rows: int


class RawLog(Outcome):
    files: list[RawFile]
    catalogue: RawFile | None

    def artifacts(self) -> Artifacts:
        return {"files-read": [{"file": file.name, "rows": file.blocks.rows} for file in self.files]}


@step
def ingest(
    work: Work,
    logs: list[Source],
    titles: Source | None,
    files: FileSettings,
    columns: ColumnSettings,
    forgotten: Forgotten | None,
) -> RawLog:
    """Reads the columns that matinee uses, and no others. A file that was read before is not parsed again."""

    return RawLog(
        files=[read_source(work, source, Opening(source.name, files, columns), forgotten) for source in logs],
        catalogue=read_source(work, titles, Opening(titles.name, files, columns, True), forgotten) if titles else None,
    )


def read_source(work: Work, source: Source, opening: Opening, forgotten: Forgotten | None) -> RawFile:
    def store(block: pd.DataFrame) -> tuple[Part | None, int]:
        kept = _without(forgotten, block) if forgotten and not opening.catalogue else block
        return work.save_part(kept, RAW_ROWS) if len(kept) else None, len(block) - len(kept)

    def parse() -> RawFile:
        with source.open(opening) as sheet:
            places = used_columns(sheet, opening)
            stored = list(overlapped(store, sheet.read(places), threads=1))
        source.confirm()
        headings = {role: sheet.header[place] for role, place in places.items()}
        parts, dropped = tuple(part for part, _ in stored if part), sum(count for _, count in stored)
        return RawFile(name=source.name, headings=headings, blocks=Table(parts=parts), forgotten_rows=dropped)

    # What was fetched is fresh already, and a worker in another process can find it only in the cache.
    cache = replace(work, afresh=False) if source.is_fetched else work
    return remembered(cache, RawFile, [source.sha256, opening, forgotten], parse)


def _without(forgotten: Forgotten, block: pd.DataFrame) -> pd.DataFrame:
    kept = block[~forgotten.among(block["user_id"])]
    return kept.assign(**{name: kept[name].cat.remove_unused_categories() for name in kept.select_dtypes("category")})
