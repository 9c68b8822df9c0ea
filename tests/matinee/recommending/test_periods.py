from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from matinee.recommending.cases import Cases
from matinee.recommending.periods import Periods, choose_periods
from matinee.recommending.settings import BacktestSettings
from tests.support.cuts import NOW, PERIODS, CodedLog


def chosen(days, clicks, **settings):
    """The periods for 200 viewers who share that many first clicks, spread over that many days."""
    rng = np.random.default_rng(0)
    times = NOW - pd.to_timedelta(rng.integers(days * 24, size=clicks), "h")
    firsts = pd.DataFrame({"viewer": rng.integers(200, size=clicks), "time": times}).sort_values(["viewer", "time"])
    return choose_periods(firsts, NOW, BacktestSettings(**settings))


def test_the_horizon_is_a_week_unless_the_log_is_sparse_or_short():
    dense, sparse, sparser = (chosen(3000, clicks).horizon_days for clicks in (100_000, 10_000, 2000))
    assert 7 == dense < sparse < sparser
    assert 7 > chosen(30, 10_000).horizon_days > chosen(4, 10_000).horizon_days


def test_a_horizon_that_is_set_is_kept():
    assert chosen(3000, 2000, horizon_days=2.5).horizon_days == 2.5


@pytest.mark.parametrize("days", [0, 6, 14, 21, 28, 70, 2000])
def test_every_cut_has_a_past_and_the_judged_periods_have_others_to_learn_from(days):
    first, settings = NOW - timedelta(days=days), BacktestSettings()
    periods = Periods.of(first, NOW, 7, settings)
    assert periods.time_of(periods.oldest_cut) > first or periods.oldest_cut == 0
    assert periods.judged <= min(settings.judged_periods, days / 7 / 3)
    assert (periods.judged > 0) == (periods.training > 0) == (days >= 21)


@pytest.mark.parametrize("horizon", [0.01, 0.1, 0.25, 1 / 3, 7, 365])
def test_a_click_at_the_time_of_a_cut_is_in_its_past_and_a_second_later_is_not(horizon):
    periods, cuts = Periods(now=NOW, horizon_days=horizon, training=24, judged=8), np.arange(1, 33)
    times = pd.Series([periods.time_of(int(cut)) for cut in cuts])
    assert periods.ages(times).astype(int).tolist() == cuts.tolist()
    assert periods.ages(times + timedelta(seconds=1)).astype(int).tolist() == (cuts - 1).tolist()


@pytest.mark.parametrize("cut", [1, 4, PERIODS.oldest_cut])
def test_histories_and_cases_split_the_clicks_at_the_cut(log, cut):
    clicks, start, end = log.clicks, PERIODS.time_of(cut), PERIODS.time_of(cut - 1)
    assert (clicks["time"] == start).sum() > 1
    seen = clicks[clicks["time"] <= start].groupby("viewer")["item"].agg(set)
    later = clicks[(clicks["time"] > start) & (clicks["time"] <= end)].groupby("viewer")["item"].agg(set)
    wanted = {viewer: new for viewer, own in later.items() if viewer in seen and (new := own - seen[viewer])}

    cases = Cases.after(log.firsts, cut)
    assert dict(zip(cases.viewers, cases.wanted.groupby("case")["item"].agg(set), strict=True)) == wanted
    histories = next(past for past in log.pasts() if past.cut == cut).histories(cases.viewers)
    assert list(map(set, np.split(histories.seen.indices, histories.seen.indptr[1:-1]))) == list(seen[cases.viewers])


def test_a_viewer_who_arrives_or_only_rewatches_is_no_case(log):
    cut = PERIODS.time_of(1)
    rows = [(0, 1, cut), (0, 1, NOW), (1, 1, NOW), (1, 2, NOW), (2, 1, cut), (2, 2, cut), (2, 3, NOW)]
    cases = Cases.after(CodedLog(log.titles, pd.DataFrame(rows, columns=["viewer", "item", "time"])).firsts, 1)
    assert (cases.viewers.tolist(), cases.wanted["item"].tolist()) == ([2], [3])
