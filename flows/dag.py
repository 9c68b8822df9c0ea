"""The graph of steps, from files to everything that is published."""

from dataclasses import dataclass

from flows.reading import read_log
from flows.segments import segment_viewers
from flows.similar import similar_viewers
from matinee.cleaning.findings import LogFindings
from matinee.segments.findings import SegmentFindings
from schemas.settings import Settings
from tasks.recommendations import recommendations, trending
from tasks.rejected import rejected_rows
from tasks.report import report
from tasks.sample import simulated_sample
from tasks.sources import Source
from tasks.spelling import spell_out
from tasks.stored import File, Table


@dataclass(frozen=True)
class Wired:
    tables: list[dict[str, Table]]
    files: dict[str, File]
    log: LogFindings
    segments: SegmentFindings


def wire(logs: list[Source], titles: Source | None, settings: Settings) -> Wired:
    reading = read_log(logs or [simulated_sample(settings.seed).source], titles, settings)
    log = reading.clean

    similar = similar_viewers(log, settings)
    popular = trending(log.clicks, log.titles, log.findings.last_click, settings.lists.trending_half_life_days)
    lists = recommendations(similar.lists, popular, log.seen, log.viewers, settings.lists.length)
    segments = segment_viewers(log, settings)

    def spelled(name: str, **tables: Table) -> dict[str, Table]:
        return spell_out.named(name)(tables, log.viewers, log.titles).tables

    return Wired(
        tables=[
            spelled(
                "similar_tables",
                top_titles=similar.top_titles,
                neighbours=similar.neighbours,
                lsh_recommendations=similar.lists,
            ),
            spelled("recommendation_tables", recommendations=lists, trending=popular),
            spelled("segment_tables", features=segments.features, segments=segments.segments),
        ],
        files={
            "rejected.csv": rejected_rows(reading.raw.files, log.rejected),
            "report.html": report(log.findings, similar.findings, segments.findings, simulated=not logs),
        },
        log=log.findings,
        segments=segments.findings,
    )
