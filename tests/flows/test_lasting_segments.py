import json

import numpy as np
import pandas as pd
import pytest

from flows.place import place_log
from matinee.errors import InputError
from matinee.simulate import simulate
from tests.support.logs import clean_files
from tests.support.runs import command, computed, run_flow, table
from tests.support.segments import segment

LOG, TRUTH = simulate(1200, days=210, dirt=0.01)


def until(days, log=LOG):
    return log[log.datetime < log.datetime.min() + pd.Timedelta(days=days)]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return segment(until(120), tmp_path_factory.mktemp("cache"))


def test_with_habits_unchanged_sizes_hold_and_idle_viewers_stay(first, tmp_path):
    last = first
    for day in (127, 165, 210):
        now = segment(until(day), tmp_path, after=last)
        idle = last.segments.index.difference(until(day).query("datetime > @last.history.since").user_id)
        assert now.findings.segmentation.model == "kept"
        assert now.segments.name[idle].equals(last.segments.name[idle])
        shares = [run.segments.segment.value_counts(normalize=True) for run in (first, now)]
        assert (shares[0] - shares[1]).abs().max() < 0.03
        last = now


def test_a_viewer_whose_habits_change_moves(first, tmp_path):
    movers = TRUTH.user_id[TRUTH.segment == "night skimmer"][:40]
    changed = LOG.assign(duration=LOG.duration.mask(LOG.user_id.isin(movers) & ~LOG.index.isin(until(120).index), 5200))
    now = segment(changed, tmp_path, after=first)
    differs = first.segments.segment != now.segments.segment[first.segments.index]
    assert list(now.moves.index) == list(differs.index[differs])
    assert now.moves.to_name.reindex(movers).str.contains("finisher").mean() > 0.8
    pairs = pd.DataFrame({"earlier": first.segments.segment, "now": now.segments.segment}).fillna(-1)
    flows = {(flow.earlier or -1, flow.segment): flow.viewers for flow in now.findings.segmentation.movement.flows}
    assert flows == pairs.value_counts().to_dict()


def with_morning_bingers(log, viewers=250):
    rng = np.random.default_rng(1)
    added = log.sample(viewers * 60, replace=True, random_state=1)
    return pd.concat([log, added.assign(
        user_id=[f"new{number}" for number in rng.integers(viewers, size=len(added))],
        datetime=added.datetime.dt.floor("D") + pd.to_timedelta(rng.integers(6 * 3600, 11 * 3600, len(added)), "s"),
        duration=rng.normal(2000, 300, len(added)).round(),
    )])  # fmt: skip


def test_a_real_new_segment_gets_a_refit_and_the_others_keep_their_ids_and_names(first, tmp_path):
    now = segment(with_morning_bingers(until(127)), tmp_path, after=first)
    assert now.findings.segmentation.model == "better fit"
    is_new = now.segments.index.str.startswith("new")
    assert ((now.segments.segment == 5) == is_new).mean() > 0.97
    assert (now.segments.name[first.segments.index] == first.segments.name).mean() > 0.8


def test_new_settings_get_a_new_model_and_no_id_is_used_twice(first, tmp_path):
    two = segment(until(120), tmp_path, "segments.k=2", after=first)
    four = segment(until(120), tmp_path, after=two)
    assert two.findings.segmentation.model == four.findings.segmentation.model == "settings changed"
    ended = set(first.segments.segment) - set(two.segments.segment)
    assert len(ended) >= 2 and four.segments.segment.nunique() == four.segments.name.nunique() == 4
    assert not ended & set(four.segments.segment)


def test_a_log_that_loses_a_column_gets_a_new_model(first, tmp_path):
    now = segment(until(127).drop(columns="duration"), tmp_path, after=first)
    assert now.findings.segmentation.model == "columns changed"


def test_a_users_own_name_sticks_through_a_refit_until_they_take_it_back(first, tmp_path):
    named = segment(until(120), tmp_path, "reconcile.names.2=Owls", after=first)
    later = segment(until(150), tmp_path, "reconcile.keep_model=false", after=named)
    assert set(later.segments.query("segment == 2").name) == {"Owls"}
    plain = segment(until(150), tmp_path, "reconcile.names.2=", after=later)
    assert set(plain.segments.query("segment == 2").name) == set(first.segments.query("segment == 2").name)


@pytest.mark.parametrize(
    ("names", "message"), [(["9=Owls"], "no such segment"), (["1=Owls", "2=owls"], "two segments would be called")]
)
def test_a_name_that_cannot_be_given_is_refused(first, tmp_path, names, message):
    with pytest.raises(InputError, match=message):
        segment(until(120), tmp_path, *(f"reconcile.names.{name}" for name in names), after=first)


@pytest.mark.parametrize("variant", ["kmeans_mapreduce", "kmeans_plus_plus", "bisecting_kmeans", "weighted_kmeans"])
def test_every_fitted_viewer_placed_alone_gets_their_segment(tmp_path, variant):
    found = segment(LOG[LOG.user_id <= "v0040"], tmp_path, f"segments.method={variant}")
    log, model = clean_files([tmp_path / "log.csv"]), found.history.model
    clicks = log.clicks.assign(viewer=0, item=log.titles.index.get_indexer(log.clicks.title))
    alone = [model.place(model.yardstick.habits(log.titles, own)).segment[0] for _, own in clicks.groupby("user_id")]
    assert model.variant == variant and alone == found.segments.segment.tolist()


@pytest.fixture(scope="module")
def published(prefect_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    for day in (100, 130):
        until(day, LOG[LOG.user_id < "v0300"]).to_csv(folder / "log.csv", index=False)
        run_flow([folder / "log.csv"], folder / "out", "ranker.sources=")
    return folder


def test_an_unchanged_rerun_computes_nothing_and_loses_no_history(published):
    out, moves = published / "out", table(published / "out", "segment_moves")
    assert len(moves)
    for settings, most in [
        ([], {"publish"}),
        (["reconcile.names.1=Owls"], None),
        (["reconcile.names.1=Owls"], {"publish"}),
    ]:
        run_flow([published / "log.csv"], out, "ranker.sources=", *settings)
        assert most is None or computed(out) == most
        assert table(out, "segment_moves").filter(regex="id|segment").equals(moves.filter(regex="id|segment"))


def test_a_viewer_placed_alone_gets_their_published_segment_and_place(published):
    out, log = published / "out", pd.read_csv(published / "log.csv", dtype=str, keep_default_na=False)
    segments = table(out, "segments").drop(columns="lapsed")
    pd.testing.assert_frame_equal(place_log([str(published / "log.csv")], out), segments, check_exact=True)
    for _, viewer in segments[::40].iterrows():
        log[log.user_id == viewer.user_id].to_csv(published / "alone.csv", index=False)
        assert place_log([str(published / "alone.csv")], out).iloc[0].to_dict() == viewer.to_dict()


def test_a_stranger_with_a_title_and_a_genre_never_seen_is_placed(published):
    (published / "new.csv").write_text("user_id,datetime,title,genres,duration\nx,2025-01-03 23:00,New,Opera,6000\n")
    (placed,) = json.loads(command("place", published / "new.csv", "--out", published / "out", "--json").stdout)
    assert placed["user_id"] == "x" and placed["name"] in set(table(published / "out", "segments").name)
