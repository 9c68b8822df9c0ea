"""Made-up findings, which a test edits before it renders them."""

from datetime import datetime

import pytest
from markupsafe import Markup

from matinee.backtest.findings import BacktestFindings
from matinee.backtest.trial import RANKER, TRENDING
from matinee.cleaning.findings import LogFindings
from matinee.report.findings import Findings
from matinee.report.page import render
from matinee.segments.findings import SegmentFindings
from matinee.similar.findings import SimilarFindings
from matinee.titles.findings import TitleFindings


class Renderable(Findings):
    def page(self, simulated=False):
        return render(self.model_copy(update={"simulated": simulated}))

    def words(self, anchor=None):
        """The text of one section, or of the whole page."""
        body = self.page().split("</head>")[1]
        return Markup(body.split(f'<section id="{anchor}">')[1].split("</section>")[0] if anchor else body).striptags()

    def top(self):
        """The sentences at the top of the page."""
        items = self.page().split('<ul class="findings">')[1].split("</ul>")[0].split("</li>")[:-1]
        return [Markup(item).striptags() for item in items]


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


def group_lift(group, viewers, lift=1.5):
    interval = {"lift": lift, "low": lift - 0.2, "high": lift + 0.2}
    return {
        "group": group,
        "lists": 2 * viewers,
        "viewers": viewers,
        "ndcg": 0.1 * lift,
        "trending_ndcg": 0.1,
        "lift": interval,
    }


def backtest_findings():
    scores = {"ndcg": 0.15, "recall": 0.2, "hit_rate": 0.3, "coverage": 0.4, "novelty_bits": 5}
    measured = {
        "overall": group_lift("all", 300),
        "methods": [{"method": method, **scores} for method in (RANKER, TRENDING)],
        "by_history": [group_lift("1", 100), group_lift("20+", 200, lift=1.8)],
        "by_period": [group_lift("0", 150), group_lift("1", 150, lift=1.3)],
        "starts": [datetime(2019, 6, 16), datetime(2019, 6, 23)],
        "horizon_days": 14,
        "trending_label": "the last week",
        "training_periods": 4,
    }
    return BacktestFindings(verdict="proved", lists=600, min_lists=50, measured=measured)


def fitting():
    scores = {"inertia": 900, "silhouette": 0.5, "calinski_harabasz": 1200, "dunn": 0.02, "share_between": 0.7}
    best = {
        "variant": "kmeans_plus_plus",
        "label": "k-means++",
        "iterations": 7,
        "segments": 2,
        "unsegmented": 0,
        **scores,
    }
    curve = [{"k": k, **scores, "inertia": 1800 / k, "silhouette": 1 / k} for k in range(2, 11)]
    merges = [
        {"left": 0, "right": 2, "height": 3},
        {"left": 1, "right": 3, "height": 5},
        {"left": 4, "right": 5, "height": 20},
    ]
    return {
        "choice": {"k": 2, "chosen_by": "elbow", "elbow": 2, "best_silhouette": 2, "curve": curve},
        "variants": [best, best | {"variant": "dbscan", "label": "DBSCAN", "unsegmented": 40}],
        "best": best,
        "feature_weights": {"ft_probability": 0.3, "total_time_spent": 0.6, "most_active_season": 0.1},
        "dendrogram": {"leaves": [350, 300, 250, 100], "merges": merges, "cut": 12},
    }


def portrait(segment, viewers):
    traits = [
        {"feature": "most_active_time_day", "category": "Night", "value": 0.75, "overall": 0.46, "viewers": viewers},
        {"feature": "avg_click_duration", "category": None, "value": 5400, "overall": 1500, "viewers": viewers},
        {"feature": "ft_probability", "category": None, "value": 0.9, "overall": 0.55, "viewers": viewers},
        {"feature": "is_old_movie_lover", "category": "True", "value": 0.3, "overall": 0.2, "viewers": viewers},
        {"feature": "avg_click_per_movie", "category": None, "value": 1.42, "overall": 1.3, "viewers": viewers},
    ]
    return {
        "segment": segment,
        "watch_share": 0.8 if segment == 1 else 0.2,
        "traits": traits,
        "titles": [{"name": "Low Tide", "viewers": 50, "ratio": 2.4}],
        "genres": [{"name": "Horror", "viewers": 90, "ratio": 1.6}],
        "rule": {"conditions": ["watches at night"], "precision": 0.91, "recall": 0.74, "viewers": 300},
        "backtest": group_lift(str(segment), 120),
    }


def segment_findings():
    loadings = [{"feature": "favourite_genre", "category": "Drama", "correlation": -0.8}]
    cells = [
        {"segment": segment, "x": side * (0.5 + x), "y": y - 1.5, "viewers": viewers}
        for segment, side, viewers in ((1, -1, 30), (4, 1, 20))
        for x in range(5)
        for y in range(4)
    ]
    pivot = {"feature": "most_active_time_day", "title": "Time of day", "columns": ["Morning", "Afternoon", "Night"]}
    flows = [(1, 1, 500), (1, 4, 30), (2, 1, 60), (4, 4, 320), (None, 1, 40), (None, 4, 50)]
    segmentation = {
        "model": "better fit",
        "fitted_until": datetime(2019, 6, 30),
        "variant": "kmeans_plus_plus",
        "scores": fitting()["best"],
        "projection": "famd",
        "axes": [{"name": f"famd_{i}", "variance_share": 0.3 / i, "loadings": loadings} for i in (1, 2)],
        "window_days": 90,
        "lapsed_days": 90,
        "segments": [
            {"segment": 1, "name": "Night owls", "viewers": 600, "lapsed": 120, "centre": [-2.5, 0]},
            {"segment": 4, "name": "Early birds", "viewers": 400, "lapsed": 0, "centre": [2.5, 0]},
        ],
        "unsegmented": 0,
        "movement": {
            "since": datetime(2019, 6, 23),
            "earlier_names": {1: "Night owls", 2: "Browsers", 4: "Early birds"},
            "flows": [{"earlier": earlier, "segment": now, "viewers": viewers} for earlier, now, viewers in flows],
        },
    }
    portraits = {
        "portraits": [portrait(1, 600), portrait(4, 150)],
        "map": {"cell_width": 1, "cell_height": 1, "cells": cells},
        "pivots": [{**pivot, "counts": [[0, 150, 450], [291, 100, 9]]}],
    }
    agreement = {"verdict": "structure", "viewers": 700, "kappa": 0.31, "dealt_kappa": 0.03}
    return SegmentFindings(
        left_out={}, fitting=fitting(), segmentation=segmentation, portraits=portraits, agreement=agreement
    )


@pytest.fixture
def findings():
    return Renderable(
        log=log_findings(),
        backtest=backtest_findings(),
        titles=TitleFindings(trend_days=7, rising=[], rules=[], bridges=[]),
        ratings=None,
        similar=similar_findings(),
        segments=segment_findings(),
        simulated=False,
    )
