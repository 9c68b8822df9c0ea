import json
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from matinee.backtest.findings import BacktestFindings, judge
from matinee.backtest.trial import Trial
from matinee.report.sections.backtest import section
from schemas.backtest import BACKTEST_SCORES
from schemas.columns import enforce


def trial(ranker_hits, trending_hits, cases=200, viewers=100):
    """Everyone wants title 0. The ranker has it on top for the first cases, and trending for the last."""

    def lists(hits):
        return np.where((np.arange(cases) < hits)[:, None], np.arange(10), np.arange(10, 20)).astype(np.int32)

    case = np.arange(cases)
    return Trial(
        cases=pd.DataFrame({"period": case // viewers, "key": case % viewers, "history": np.where(case < 9, 25, 1)}),
        wanted=pd.DataFrame({"case": case, "item": 0}),
        lists={"ranker": lists(ranker_hits), "trending": lists(trending_hits)[::-1], "source:new_idea": lists(0)},
        reach=np.full((cases // viewers + 1, 40), 0.25),
        starts=[datetime(2020, 1, 6) + timedelta(weeks=week) for week in range(cases // viewers + 1)],
        horizon_days=7,
        trending_label="half-life of 3 days",
        training_periods=4,
    )


@pytest.mark.parametrize(
    ("given", "verdict", "published"),
    [
        (None, "too_small", "Trending is published"),
        (trial(40, 5, cases=49), "too_small", "Trending is published"),
        (trial(150, 5, viewers=9), "too_small", "Trending is published"),
        (trial(20, 40), "loses", "Trending is published"),
        (trial(40, 40), "loses", "Trending is published"),
        (trial(0, 0), "loses", "Trending is published"),
        (trial(42, 40), "ahead", "Personal lists are published, but no lift is claimed"),
        (trial(3, 0), "ahead", "Personal lists are published, but no lift is claimed"),
        (trial(90, 30), "proved", "are published"),
        (trial(90, 1), "proved", "are published"),
    ],
)
def test_each_verdict_says_what_is_published(given, verdict, published):
    findings, scores = judge(given, 50, 0)
    assert (findings.verdict, findings.uses_ranker) == (verdict, "are published" in published)
    assert published in findings.headline()
    assert published in section(findings, 10).findings
    assert (findings.summary() is None) == scores.empty == (verdict == "too_small")
    assert BacktestFindings.model_validate_json(findings.model_dump_json()) == findings
    assert verdict in json.dumps(findings.artifacts(), allow_nan=False)
    enforce(BACKTEST_SCORES, scores)


def test_the_summary_of_a_worked_example():
    findings, _ = judge(trial(90, 30), 50, 0)
    summary = findings.summary()
    assert 1 < summary.pop("low") < 3 < summary.pop("high")
    assert summary == {
        "ndcg": 0.45, "trending_ndcg": 0.15, "lift": 3, "verdict": "proved",
        "lists": 200, "periods": 2, "horizon_days": 7,
    }  # fmt: skip
    assert [(one.method, one.hit_rate, one.coverage, one.novelty_bits) for one in findings.measured.methods] == [
        ("ranker", 0.45, 0.5, 2), ("trending", 0.15, 0.5, 2), ("source:new_idea", 0, 0.25, 2),
    ]  # fmt: skip


def test_the_order_of_the_cases_changes_nothing():
    given, order = trial(90, 30), np.random.default_rng(0).permutation(200)
    lists = {method: titles[order] for method, titles in given.lists.items()}
    findings, scores = judge(replace(given, cases=given.cases.iloc[order], lists=lists), 50, 0)
    expected, expected_scores = judge(given, 50, 0)
    assert findings == expected
    pd.testing.assert_frame_equal(scores, expected_scores)


def test_the_report_withholds_a_small_group_from_table_and_chart_and_labels_a_new_source():
    findings, _ = judge(trial(9, 200), 50, 0)
    nine_viewers = "1.00 to 1.00"
    assert section(findings, 9).body.count(nine_viewers) == 2
    assert nine_viewers not in section(findings, 10).body
    assert "New idea alone" in section(findings, 10).body
