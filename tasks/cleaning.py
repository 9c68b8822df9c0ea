"""Step: clean clicks, with one set of details for each title."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from matinee.cleaning.clicks import clean_shard
from matinee.cleaning.editions import DETAILS, count_editions, merge_editions
from matinee.cleaning.findings import LogFindings, RowCounts, WatchedTitle
from matinee.cleaning.settings import CleaningSettings
from matinee.cleaning.titles import settle_titles
from matinee.grouping import distinct_pairs
from schemas.log import CLICKS, MOVIE_IDS, SEEN, TITLES, VIEWERS
from schemas.rows import REJECTIONS
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Part, Table
from tasks.validate import TypedLog
from tasks.work import Work

SCHEMAS = {"viewers": VIEWERS, "clicks": CLICKS, "seen": SEEN, "rejected": REJECTIONS}


class CleanLog(Outcome):
    titles: Table
    movie_ids: Table
    viewers: Table
    clicks: Table
    seen: Table
    rejected: Table
    findings: LogFindings

    def artifacts(self) -> Artifacts:
        rows = self.findings.rows
        counts = {"read": rows.read, "kept": rows.kept}
        counts |= {f"rejected: {reason}": count for reason, count in rows.rejected.items()}
        counts |= {f"repaired: {reason}": count for reason, count in rows.repaired.items()}
        return {"row-counts": [{"rows": name, "count": count} for name, count in counts.items()]}


@dataclass(frozen=True)
class _Cleaned:
    parts: dict[str, Part]
    rejected: Counter[str]
    repaired: Counter[str]
    clicks_by_title: np.ndarray
    viewers_by_title: np.ndarray
    first_and_last: pd.Series


@step
def dedupe_titles(work: Work, log: TypedLog, settings: CleaningSettings) -> CleanLog:
    """Gives each title its commonest details, then rejects repeats and caps durations."""
    editions = merge_editions(work.gather(count_editions, log.shards.only(*DETAILS, "reason")))
    catalogue = log.catalogue.read() if log.catalogue else None
    titles, movie_ids, editions = settle_titles(editions, catalogue, split_remakes=settings.split_remakes)
    shards = work.gather(partial(_clean, work, editions, len(titles), log, settings), log.shards)
    tables = {name: Table(parts=tuple(shard.parts[name] for shard in shards)) for name in SCHEMAS}
    tables |= {"titles": work.save(titles, TITLES), "movie_ids": work.save(movie_ids, MOVIE_IDS)}
    return CleanLog(findings=_findings(log, titles, shards), **tables)


def _clean(
    work: Work, editions: pd.DataFrame, titles: int, log: TypedLog, settings: CleaningSettings, rows: pd.DataFrame
) -> _Cleaned:
    shard = clean_shard(rows, editions, log.measures, log.untimed_files, settings)
    return _Cleaned(
        parts={name: work.save_part(getattr(shard, name), schema) for name, schema in SCHEMAS.items()},
        rejected=Counter(shard.rejected["reason"].value_counts().to_dict()),
        repaired=Counter(shard.repaired),
        clicks_by_title=np.bincount(shard.clicks["item"], minlength=titles),
        viewers_by_title=np.bincount(distinct_pairs(shard.clicks["viewer"], shard.clicks["item"])[1], minlength=titles),
        first_and_last=shard.clicks["time"].agg(["min", "max"]),
    )


def _findings(log: TypedLog, titles: pd.DataFrame, shards: list[_Cleaned]) -> LogFindings:
    watched = titles.assign(
        clicks=sum(shard.clicks_by_title for shard in shards), viewers=sum(shard.viewers_by_title for shard in shards)
    ).query("clicks > 0")
    times = pd.concat([shard.first_and_last for shard in shards]).dropna()
    present = {*log.measures, *watched.columns[watched.notna().any()]}
    return LogFindings(
        rows=RowCounts(
            read=log.shards.rows,
            kept=watched["clicks"].sum(),
            rejected=dict(sorted(sum((shard.rejected for shard in shards), Counter[str]()).items())),
            repaired=dict(sorted(sum((shard.repaired for shard in shards), Counter[str]()).items())),
        ),
        viewers=sum(shard.parts["viewers"].rows for shard in shards),
        titles=len(watched),
        first_click=times.min(),
        last_click=times.max(),
        missing_columns=[name for name in ("duration", "genres", "release_date", "rating") if name not in present],
        most_watched=[WatchedTitle(**title) for title in watched.nlargest(10, "viewers").to_dict("records")],
    )
