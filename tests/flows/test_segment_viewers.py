from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from flows.segments import segment_viewers
from matinee.segments.evaluate import assign
from matinee.segments.projection import Projection
from matinee.shards import shard_of, viewer_keys
from matinee.simulate import simulate
from schemas.log import CLICKS, TITLES, VIEWERS
from schemas.settings import Settings
from tasks.step import Inline, scheduled_by
from tasks.stored import Table
from tasks.work import Work

LOG, TRUTH = simulate()


def segment(log, folder, shards=1, **settings):
    """The branch's result, and its segments by user_id."""
    work = Work(folder)
    titles = log.groupby("title", as_index=False)[["genres", "release_date"]].first()
    titles = titles.astype({"genres": "str", "release_date": "datetime64[us]"})
    viewers, clicks, shard = [], [], shard_of(viewer_keys(log.user_id), shards)
    for number in range(shards):
        rows = log[shard == number].sort_values(["user_id", "datetime", "title"])
        codes, ids = pd.factorize(rows.user_id)
        viewers.append(pd.DataFrame({"user_id": ids, "key": viewer_keys(ids)}))
        items = pd.Index(titles.title).get_indexer(rows.title)
        rows = rows.assign(viewer=codes.astype("int32"), item=items.astype("int32"), time=rows.datetime)
        clicks.append(rows.filter(["viewer", "item", "time", "duration"]))
    clean = SimpleNamespace(
        titles=work.save(titles, TITLES),
        viewers=Table(parts=[work.save_part(part, VIEWERS) for part in viewers]),
        clicks=Table(parts=[work.save_part(part, CLICKS) for part in clicks]),
    )
    with scheduled_by(Inline(work)):
        result = segment_viewers(clean, Settings(**settings))
    parts = zip(result.segments.parts, viewers, strict=True)
    return result, pd.concat([part.read().join(ids.user_id, on="viewer") for part, ids in parts]).set_index("user_id")


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return segment(LOG, tmp_path_factory.mktemp("cache"))


def test_the_planted_segments_are_recovered(default):
    result, segments = default
    assert (result.findings.segmentation.choice.k, result.findings.segmentation.choice.chosen_by) == (4, "elbow")
    assert adjusted_rand_score(TRUTH.segment, segments.segment[TRUTH.user_id]) >= 0.8


def test_the_findings_count_the_published_viewers(default):
    result, segments = default
    found, features = result.findings.segmentation, result.features.read()
    sizes = [one.viewers for one in found.segments]
    assert sizes == sorted(sizes, reverse=True) == list(segments.segment.value_counts().sort_index())
    assert sizes == [sum(cell.viewers for cell in found.map.cells if cell.segment == n) for n in range(1, 5)]
    levels = pd.cut(features.ft_probability, [0, 0.3, 0.6, 2], right=False, labels=["Low", "Medium", "High"])
    for pivot in found.pivots:
        table = pd.crosstab(segments.segment.to_numpy(), features.assign(ft_probability=levels)[pivot.feature])
        assert pivot.counts == table.reindex(columns=pivot.columns, fill_value=0).to_numpy().tolist()


def test_a_viewer_placed_alone_from_json_is_where_they_were_published(default):
    result, segments = default
    projection, features = Projection.model_validate_json(result.projection.model_dump_json()), result.features.read()
    for row in range(0, len(features), 100):
        alone = assign(projection.place(features.iloc[[row]]), result.findings.segmentation.segments)
        assert alone.iloc[0].to_dict() == segments.iloc[row].drop("viewer").to_dict()


def test_shards_do_not_change_the_segments(default, tmp_path):
    _, sharded = segment(LOG, tmp_path, shards=3)
    pd.testing.assert_frame_equal(sharded.sort_index().drop(columns="viewer"), default[1].drop(columns="viewer"))


def test_one_heavy_account_gets_no_segment_of_its_own(default, tmp_path):
    crawler = LOG.sample(2000, random_state=0).assign(user_id="crawler", title=LOG.title[0], duration=14_400.0)
    _, segments = segment(pd.concat([LOG, crawler]), tmp_path)
    assert adjusted_rand_score(default[1].segment, segments.segment[default[1].index]) > 0.99


def test_features_that_a_log_cannot_give_are_named(tmp_path):
    bare = LOG.head(1500).drop(columns="duration").assign(genres=None, release_date=None)
    result, _ = segment(bare, tmp_path)
    assert len(result.findings.left_out) == 9
    assert len(set(result.features.read()) - set(result.findings.left_out) - {"viewer"}) == 6
    assert [pivot.feature for pivot in result.findings.segmentation.pivots] == ["most_active_time_day"]


@pytest.mark.parametrize("rows", [1, 10])
def test_a_tiny_log_gets_features_and_a_reason(rows, tmp_path):
    result, segments = segment(LOG.head(rows), tmp_path, shards=2)
    assert result.features.rows == LOG.head(rows).user_id.nunique()
    assert segments.empty and {"segment", "name", "famd_1", "famd_2"} < set(segments)
    assert "at least 30 viewers" in result.findings.why_none


def copies(kinds):
    return LOG.iloc[np.arange(60) % kinds * 999].assign(user_id=[f"u{n}" for n in range(60)])


def test_identical_viewers_get_a_reason(tmp_path):
    assert "all alike" in segment(copies(1), tmp_path)[0].findings.why_none


def test_k_is_lowered_to_the_distinct_viewers(tmp_path):
    found = segment(copies(3), tmp_path, segments={"k": 5})[0].findings.segmentation
    assert (found.choice.k, found.choice.chosen_by) == (3, "distinct viewers")
    assert [one.viewers for one in found.segments] == [20, 20, 20]
    assert found.best.calinski_harabasz is None


def test_one_segment_has_undefined_scores(tmp_path):
    best = segment(copies(20), tmp_path, segments={"k": 1}, famd={"components": 1})[0].findings.segmentation.best
    assert (best.silhouette, best.calinski_harabasz) == (None, None)
