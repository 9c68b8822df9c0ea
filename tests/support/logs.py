"""Small logs, and the flow's own reading steps run on them without Prefect."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from flows.reading import read_log
from schemas.settings_file import load_settings
from tasks.rejected import rejected_rows
from tasks.sources import find_sources
from tasks.step import Inline, scheduled_by
from tasks.work import Work

LENIENT = "values.most_rejected_share=1"


@dataclass
class Cleaned:
    clicks: pd.DataFrame
    titles: pd.DataFrame
    seen: set
    rejected: pd.DataFrame
    rows: dict


def clean_files(logs, *overrides, titles=None):
    with tempfile.TemporaryDirectory() as folder, scheduled_by(Inline(work := Work(Path(folder)))):
        settings = load_settings(None, overrides)
        sources = find_sources([str(log) for log in logs], titles and str(titles), settings.files, settings.columns)
        reading = read_log(*sources, settings)
        log, names = reading.clean, reading.clean.titles.read()

        def spelled(table):
            def spell(coded, viewers):
                user_ids, title = viewers["user_id"].array[coded.pop("viewer")], names["title"].array[coded.pop("item")]
                return pd.concat([pd.DataFrame({"user_id": user_ids, "title": title}), coded], axis=1)

            return pd.concat(work.gather(spell, table, log.viewers)).sort_values(
                "user_id", kind="stable", ignore_index=True
            )

        rejected = rejected_rows(reading.raw.files, log.rejected).stored_at
        return Cleaned(
            clicks=spelled(log.clicks),
            titles=names.set_index("title"),
            seen=set(spelled(log.seen).itertuples(index=False, name=None)),
            rejected=pd.read_csv(rejected, dtype=str, keep_default_na=False).astype({"line": int}),
            rows=log.findings.rows.model_dump(),
        )


def clean_text(text, *overrides, titles=None):
    with tempfile.TemporaryDirectory() as folder:
        log, catalogue = Path(folder, "log.csv"), Path(folder, "titles.csv")
        log.write_bytes(text if isinstance(text, bytes) else text.encode())
        catalogue.write_text(titles or "")
        return clean_files([log], *overrides, titles=titles and catalogue)
