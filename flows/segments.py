"""The segments branch: a fit that ignores history, reconciled with the last published model, and then described."""

from dataclasses import dataclass
from typing import Any

from flows.fitting import fit_segments
from matinee.segments.findings import SegmentFindings
from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.segments.agreement import agreement
from tasks.segments.features import features
from tasks.segments.habits import habits
from tasks.segments.history import History
from tasks.segments.portraits import portraits
from tasks.segments.reconcile import reconcile
from tasks.stored import File, Table


@dataclass(frozen=True)
class SegmentedViewers:
    features: Table
    segments: Table
    moves: Table
    files: dict[str, File]
    findings: SegmentFindings


def segment_viewers(log: CleanLog, history: History, backtest_scores: Table, settings: Settings) -> SegmentedViewers:
    chosen, seed = settings.segments, settings.seed
    lifelong = features(log.clicks, log.titles, settings.features)
    recent = habits(log.clicks, log.titles, settings.features, settings.habits)
    fit = fit_segments(recent.table, log.viewers, settings)
    published = reconcile(
        recent,
        fit.projection,
        fit.clustering,
        fit.fitting,
        recipe(settings),
        history,
        log.viewers,
        log.clicks,
        log.titles,
        now=log.findings.last_click,
        settings=settings.reconcile,
        silhouette_sample=chosen.silhouette_sample,
        seed=seed,
    )
    portrayed = portraits(
        published.found,
        published.segments,
        published.habits,
        log.viewers,
        log.clicks,
        log.titles,
        backtest_scores,
        follow_through=(chosen.medium_follow_through, chosen.high_follow_through),
        seed=seed,
    )
    findings: Any = {
        "left_out": lifelong.left_out,
        "why_none": fit.why_none,
        "fitting": fit.fitting,
        "segmentation": published.found,
        "portraits": portrayed.found,
        "agreement": agreement(published.model, log.viewers, log.clicks, log.titles, seed).found,
    }
    return SegmentedViewers(lifelong.table, published.segments, published.moves, published.files, findings)


def recipe(settings: Settings) -> dict[str, Any]:
    """The settings whose change calls for a new model. Defaults are left out, so a release can add settings."""
    return settings.model_dump(
        mode="json",
        include={"seed", "values", "cleaning", "features", "habits", "famd", "segments"},
        exclude={
            "values": {"most_rejected_share"},
            "segments": {"compare", "min_viewers", "medium_follow_through", "high_follow_through"},
        },
        exclude_defaults=True,
    )
