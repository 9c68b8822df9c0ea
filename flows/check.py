"""Reading and cleaning alone: the flow's own first steps, with no Prefect and nothing kept."""

import tempfile
from pathlib import Path
from typing import Any

from flows.reading import read_log
from matinee.cleaning.questions import answer, tally
from schemas.settings import Settings
from tasks.sources import find_sources
from tasks.step import Inline, scheduled_by
from tasks.work import Work


def check_log(logs: list[str], titles: str | None, settings: Settings) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="matinee-") as folder, scheduled_by(Inline(work := Work(Path(folder)))):
        reading = read_log(*find_sources(logs, titles), settings)
        catalogue = reading.typed.catalogue.read() if reading.typed.catalogue else None
        files = [*filter(None, [reading.raw.catalogue]), *reading.raw.files]
        return {
            "columns": {role: {"heading": heading} for file in files for role, heading in file.headings.items()},
            **reading.clean.findings.model_dump(mode="json", include={"rows", "viewers", "titles"}),
            **answer(work.gather(tally, reading.typed.shards), catalogue),
        }
