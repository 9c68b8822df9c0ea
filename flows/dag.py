"""The graph of steps, from files to everything that is published."""

from dataclasses import dataclass
from typing import Any

from flows.given import Given
from flows.offerable import offerable_titles
from flows.ratings import rate_lists
from flows.reading import read_log
from flows.recommending import recommend
from flows.segments import segment_viewers
from flows.similar import similar_viewers
from flows.titles import describe_titles
from matinee.publishing.checks import LogFile
from matinee.report.findings import Findings
from schemas.settings import Settings
from tasks.household import household_viewing
from tasks.offerable import Offerable
from tasks.rejected import rejected_rows
from tasks.report import report
from tasks.sample import simulated_sample
from tasks.spelling import spell_out
from tasks.stored import File, Table
from tasks.vetting import Inspection, inspect_outputs


@dataclass(frozen=True)
class Wired:
    tables: list[dict[str, Table]]
    files: list[dict[str, File]]
    findings: Findings
    offerable: Offerable
    inspection: Inspection
    log_files: list[LogFile]


def wire(given: Given, settings: Settings) -> Wired:
    logs = given.logs or [simulated_sample(settings.seed).source]
    reading = read_log(logs, given.titles, settings, given.forgotten)
    log = reading.clean
    offerable = offerable_titles(log, given.title_lists, settings)

    similar = similar_viewers(log, offerable.titles, settings)
    recommended = recommend(log, offerable.titles, similar.lists, settings)
    rated = rate_lists(log, recommended.lists, settings)
    described = describe_titles(log, offerable.titles, settings)
    segments = segment_viewers(log, given.history, recommended.backtest.scores, settings)
    household = household_viewing(log, reading.typed, settings.features.follow_through_seconds)

    findings: Any = {
        "log": log.findings,
        "backtest": recommended.backtest.findings,
        "titles": described.findings,
        "ratings": rated.findings,
        "similar": similar.findings,
        "segments": segments.findings,
        "household": household.findings,
        "simulated": not given.logs,
    }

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
            spelled("recommendation_tables", recommendations=rated.lists, trending=recommended.trending, seen=log.seen),
            spelled("title_tables", similar_titles=described.similar, rules=described.rules, titles=described.titles),
            spelled(
                "segment_tables", features=segments.features, segments=segments.segments, segment_moves=segments.moves
            ),
        ],
        files=[
            {"rejected.csv": rejected_rows(reading.raw.files, log.rejected), "report.html": report(findings)},
            segments.files,
        ],
        findings=findings,
        offerable=offerable,
        inspection=inspect_outputs(
            rated.lists,
            recommended.trending,
            segments.segments,
            log.viewers,
            log.seen,
            log.clicks,
            settings.lists.length,
            offerable.titles,
        ),
        log_files=reading.typed.files,
    )
