"""Reading and cleaning alone: the flow's own first steps, with no Prefect and nothing kept."""

from functools import partial
from typing import Any

from flows.inline import inline
from flows.reading import Reading, read_log
from matinee.cleaning.digest import digest, hash_clicks, hash_titles
from matinee.cleaning.questions import answer, tally
from matinee.reading.examples import describe_columns
from schemas.settings import Settings
from tasks.sources import find_sources


def check_log(logs: list[str], titles: str | None, settings: Settings) -> dict[str, Any]:
    with inline() as work:
        reading = read_log(*find_sources(logs, titles, settings.files, settings.columns), settings)
        catalogue = reading.typed.catalogue.read() if reading.typed.catalogue else None
        hashes = hash_titles(reading.clean.titles.read())
        clicks = work.gather(partial(hash_clicks, hashes), reading.clean.viewers, reading.clean.clicks)
        return {
            "digest": digest(hashes, clicks),
            "columns": _columns(reading, settings.values.time_zone),
            "dates_only": [reading.raw.files[number].name for number in reading.typed.untimed_files],
            **reading.clean.findings.model_dump(mode="json", include={"rows", "viewers", "titles"}),
            **answer(work.gather(tally, reading.typed.shards), catalogue),
        }


def _columns(reading: Reading, zone: str) -> dict[str, dict[str, Any]]:
    """Each column as the first file has it, and `elsewhere` each other way in which it was found."""
    ways: dict[str, dict[tuple[str, str], dict[str, Any]]] = {}
    files = filter(None, [*reading.raw.files, reading.raw.catalogue])
    for file, conventions in zip(files, reading.typed.conventions, strict=True):
        for part in file.blocks.parts[:1]:
            for role, column in describe_columns(part.read(), file.headings, conventions, zone).items():
                way = column["heading"], column["read_as"]
                ways.setdefault(role, {}).setdefault(way, column | {"file": file.name})
    found = {role: list(columns.values()) for role, columns in ways.items()}
    return {role: first | {"elsewhere": others} for role, (first, *others) in found.items()}
