import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score

from matinee import shards
from matinee.segments.agreement import kappa
from matinee.simulate import simulate
from tests.support.segments import dealt, segment

LOG, TRUTH = simulate()


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return segment(LOG, tmp_path_factory.mktemp("cache"))


def test_the_planted_segments_are_recovered_and_rightly_named(default):
    choice, found = default.findings.fitting.choice, default.segments.loc[TRUTH.user_id]
    assert (choice.k, choice.chosen_by) == (4, "elbow")
    assert adjusted_rand_score(TRUTH.segment, found.segment) >= 0.8
    for planted, name in pd.crosstab(TRUTH.segment, found.name.to_numpy()).idxmax(axis=1).items():
        assert all(word in name.lower() for word in planted.split())


def test_the_findings_count_the_published_viewers(default):
    sizes = {one.segment: one.viewers for one in default.findings.segmentation.segments}
    assert sizes == default.segments.segment.value_counts().to_dict()
    assert list(sizes) == [1, 2, 3, 4] and list(sizes.values()) == sorted(sizes.values(), reverse=True)
    assert default.findings.segmentation.scores.inertia == pytest.approx(default.findings.fitting.best.inertia, 1e-3)


def test_shards_and_row_order_do_not_change_the_segments(default, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "ROWS_WORTH_SPLITTING", 10)
    again = segment(LOG.sample(frac=1, random_state=0), tmp_path)
    assert len(again.history.earlier) == 2
    pd.testing.assert_frame_equal(again.segments, default.segments)


def test_one_heavy_account_gets_no_segment_and_moves_no_other(default, tmp_path):
    crawler = LOG.sample(2000, random_state=0).assign(user_id="crawler", title=LOG.title[0], duration=14_400.0)
    crawler = crawler.assign(**LOG.loc[0, ["movie_id", "genres", "release_date"]])
    found = segment(pd.concat([LOG, crawler]), tmp_path).segments.segment
    assert found.value_counts().min() > 100
    assert adjusted_rand_score(default.segments.segment, found[default.segments.index]) > 0.99


def test_habits_are_found_real_but_not_once_the_clicks_are_dealt_at_random(default, tmp_path):
    assert default.findings.agreement.verdict == "structure"
    assert segment(dealt(LOG), tmp_path).findings.agreement.verdict == "no_structure"


def test_with_no_returning_viewers_it_cannot_tell(tmp_path):
    assert segment(LOG.drop_duplicates("user_id"), tmp_path).findings.agreement.verdict == "too_few"


def test_kappa_equals_scikit_learns():
    rng = np.random.default_rng(0)
    first = rng.integers(4, size=300)
    second = np.where(rng.random(300) < 0.4, first, rng.integers(1, 6, size=300))
    assert kappa(first, second)[0] == pytest.approx(cohen_kappa_score(first, second))


def test_lapsed_viewers_are_flagged(tmp_path):
    found = segment(LOG, tmp_path, "reconcile.lapsed_days=20")
    idle = LOG.datetime.max() - LOG.groupby("user_id").datetime.max() >= pd.Timedelta(days=20)
    assert idle.any() and found.segments.lapsed.tolist() == idle.tolist()
    assert sum(one.lapsed for one in found.findings.segmentation.segments) == idle.sum()


def test_with_no_window_the_axes_are_those_of_the_published_features(tmp_path):
    found = segment(LOG.head(3000), tmp_path, "habits.window_days=0")
    points = found.history.model.projection.place(found.features)
    assert len(found.features.columns) == 15
    pd.testing.assert_frame_equal(points, found.segments[points.columns], check_exact=True)


def test_features_that_a_log_cannot_give_are_named(tmp_path):
    found = segment(LOG.head(1500)[["user_id", "datetime", "title"]], tmp_path)
    assert len(found.findings.left_out) == 9
    assert len(set(found.features) - set(found.findings.left_out)) == 6
    assert [pivot.feature for pivot in found.findings.portraits.pivots] == ["most_active_time_day"]


@pytest.mark.parametrize("rows", [1, 10])
def test_a_tiny_log_gets_features_and_a_reason(rows, tmp_path):
    found = segment(LOG.head(rows), tmp_path)
    assert len(found.features) == LOG.head(rows).user_id.nunique()
    assert found.segments.empty and {"segment", "name", "famd_1", "famd_2"} < set(found.segments)
    assert "at least 30 viewers" in found.findings.why_none


def copies(kinds):
    return LOG.iloc[np.arange(60) % kinds * 999].assign(user_id=[f"u{n}" for n in range(60)])


def test_identical_viewers_get_a_reason(tmp_path):
    assert "all alike" in segment(copies(1), tmp_path).findings.why_none


def test_k_is_lowered_to_the_distinct_viewers(tmp_path):
    found = segment(copies(3), tmp_path, "segments.k=5", "values.duration_unit=seconds").findings
    assert (found.fitting.choice.k, found.fitting.choice.chosen_by) == (3, "distinct viewers")
    assert [one.viewers for one in found.segmentation.segments] == [20, 20, 20]
    assert found.segmentation.scores.calinski_harabasz is None


def test_one_segment_has_undefined_scores(tmp_path):
    scores = segment(copies(20), tmp_path, "segments.k=1", "famd.components=1").findings.segmentation.scores
    assert (scores.silhouette, scores.calinski_harabasz) == (None, None)
