"""Made-up findings, which a test edits before it renders them."""

from datetime import datetime

import pytest

from matinee.backtest.findings import BacktestFindings
from matinee.cleaning.findings import LogFindings
from matinee.report.findings import Findings
from matinee.report.page import render
from matinee.segments.findings import SegmentFindings
from matinee.similar.findings import SimilarFindings
from matinee.titles.findings import TitleFindings


class Renderable(Findings):
    def page(self, simulated=False):
        return render(self.model_copy(update={"simulated": simulated}))


def log_findings():
    return LogFindings(
        rows={"read": 5100, "kept": 5000, "rejected": {"negative duration": 100}, "repaired": {"long duration": 40}},
        viewers=1000,
        titles=80,
        first_click=datetime(2019, 1, 1),
        last_click=datetime(2019, 6, 30),
        missing_columns=[],
        most_watched=[
            {"title": "Harbour Lights", "viewers": 250, "clicks": 400},
            {"title": "Ten Viewers", "viewers": 10, "clicks": 12},
            {"title": "Nine Viewers", "viewers": 9, "clicks": 90},
        ],
    )


def similar_findings():
    overlaps = [i / 50 for i in range(51)]
    curves = [
        {"bands": b, "rows": r, "jaccard": overlaps, "probability": [1 - (1 - s**r) ** b for s in overlaps]}
        for b, r in ((10, 10), (20, 5), (50, 2))
    ]
    measured = [{"low": 0.5, "high": 0.6, "pairs": 900, "mean_jaccard": 0.55, "share": 0.63, "expected": 0.64}]
    return SimilarFindings(
        shingles="genres",
        distinct_sets=300,
        banding={"bands": 20, "rows": 5, "curves": curves, "measured": measured},
        viewers=1000,
        viewers_with_neighbours=990,
        viewers_with_list=900,
        viewers_cut_short=0,
    )


def segment_findings():
    scores = {"inertia": 900, "silhouette": 0.5, "calinski_harabasz": 1200}
    best = {"variant": "kmeans_plus_plus", "label": "k-means++", "iterations": 7, **scores}
    curve = [{"k": k, **scores, "inertia": 1800 / k, "silhouette": 1 / k} for k in range(2, 11)]
    loadings = [{"feature": "favourite_genre", "category": "Drama", "correlation": -0.8}]
    cells = [
        {"segment": segment, "x": side * (0.5 + x), "y": y - 1.5, "viewers": viewers}
        for segment, side, viewers in ((1, -1, 30), (2, 1, 20))
        for x in range(5)
        for y in range(4)
    ]
    pivot = {"feature": "most_active_time_day", "title": "Time of day", "columns": ["Morning", "Afternoon", "Night"]}
    segmentation = {
        "choice": {"k": 2, "chosen_by": "elbow", "elbow": 2, "best_silhouette": 2, "curve": curve},
        "variants": [best],
        "best": best,
        "segments": [
            {"segment": 1, "name": "Night owls", "viewers": 600, "centre": [-2.5, 0]},
            {"segment": 2, "name": "Early birds", "viewers": 400, "centre": [2.5, 0]},
        ],
        "axes": [{"name": f"famd_{i}", "variance_share": 0.3 / i, "loadings": loadings} for i in (1, 2)],
        "map": {"cell_width": 1, "cell_height": 1, "cells": cells},
        "pivots": [{**pivot, "counts": [[0, 150, 450], [291, 100, 9]]}],
    }
    return SegmentFindings(left_out={}, segmentation=segmentation)


@pytest.fixture
def findings():
    return Renderable(
        log=log_findings(),
        backtest=BacktestFindings(verdict="too_small", lists=12, min_lists=50),
        titles=TitleFindings(trend_days=7, rising=[], rules=[], bridges=[]),
        ratings=None,
        similar=similar_findings(),
        segments=segment_findings(),
        simulated=False,
    )
