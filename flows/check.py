"""Reading and cleaning alone: the flow's own first steps, with no Prefect and nothing kept."""

from functools import partial
from typing import Any

from flows.inline import inline
from flows.reading import read_log
from matinee.cleaning.digest import digest, hash_clicks, hash_titles
from matinee.cleaning.questions import answer, tally
from schemas.settings import Settings
from tasks.sources import find_sources


def check_log(logs: list[str], titles: str | None, settings: Settings) -> dict[str, Any]:
    with inline() as work:
        reading = read_log(*find_sources(logs, titles, settings.files, settings.columns), settings)
        catalogue = reading.typed.catalogue.read() if reading.typed.catalogue else None
        files = [*filter(None, [reading.raw.catalogue]), *reading.raw.files]
        hashes = hash_titles(reading.clean.titles.read())
        clicks = work.gather(partial(hash_clicks, hashes), reading.clean.viewers, reading.clean.clicks)
        return {
            "digest": digest(hashes, clicks),
            "columns": {role: {"heading": heading} for file in files for role, heading in file.headings.items()},
            **reading.clean.findings.model_dump(mode="json", include={"rows", "viewers", "titles"}),
            **answer(work.gather(tally, reading.typed.shards), catalogue),
        }
