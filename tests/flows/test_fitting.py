import json
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score

from flows.fitting import Fitted, fit_segments
from flows.reading import read_log
from matinee.errors import InputError
from matinee.segments.clustering import Clustering
from matinee.segments.projection import coordinates
from matinee.segments.variants import ALWAYS, VARIANTS
from matinee.shards import shard_of, viewer_keys
from matinee.simulate import simulate
from schemas.log import VIEWERS
from schemas.segments import FEATURES
from schemas.settings import Settings
from schemas.settings_file import load_settings
from tasks.calls import Call
from tasks.segments.features import features
from tasks.sources import find_sources
from tasks.step import Inline, scheduled_by
from tasks.stored import Table
from tasks.work import Work

LOG, TRUTH = simulate(viewers=1000)
TRUTH = TRUTH.set_index("user_id").segment
every_variant = pytest.mark.parametrize("method", VARIANTS)


class ThroughJson(Inline):
    """As under Prefect, each step gets its arguments from JSON. Keeps every step's cache key."""

    def __init__(self, work):
        super().__init__(work)
        self.keys = {}

    def submit(self, step, arguments):
        call = Call.of(step, arguments)
        self.keys[step.name] = call.key({})
        return step.signature.return_annotation.model_validate(json.loads(call.run(self.work, {})["outcome"]))


@dataclass
class Result:
    fitted: Fitted
    keys: dict

    def points(self, habits):
        return coordinates(self.fitted.projection.place(habits))

    def labels(self, habits):
        return self.fitted.clustering.assign(habits, self.points(habits))


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return Work(tmp_path_factory.mktemp("cache"))


def habits_of(log, work):
    log.to_csv(path := work.cache / "log.csv", index=False)
    with scheduled_by(Inline(work)):
        clean = read_log(*find_sources([str(path)], None), Settings()).clean
        table = features(clean.clicks, clean.titles, Settings().features).table
    return table.read().drop(columns="viewer").set_axis(clean.viewers.read().user_id)


@pytest.fixture(scope="module")
def habits(work):
    return habits_of(LOG, work)


@pytest.fixture(scope="module")
def with_a_crawler(work):
    crawler = LOG.sample(2000, random_state=0).assign(user_id="crawler", duration=14_400.0)
    return habits_of(pd.concat([LOG, crawler]), work)


@pytest.fixture(scope="module")
def fit(work):
    def fit(habits, *overrides, shards=1):
        shard = shard_of(viewer_keys(habits.index), shards)
        parts = [habits[shard == number] for number in range(shards)]
        rows = [part.reset_index(drop=True).assign(viewer=np.arange(len(part), dtype="int32")) for part in parts]
        ids = [pd.DataFrame({"user_id": part.index, "key": viewer_keys(part.index)}) for part in parts]
        table = Table(parts=[work.save_part(part, FEATURES) for part in rows])
        viewers = Table(parts=[work.save_part(part, VIEWERS) for part in ids])
        with scheduled_by(scheduler := ThroughJson(work)):
            return Result(fit_segments(table, viewers, load_settings(None, overrides)), scheduler.keys)

    return fit


@pytest.fixture(scope="module")
def results(fit, habits):
    return {method: fit(habits, f"segments.method={method}") for method in VARIANTS}


@every_variant
def test_the_planted_segments_are_recovered(results, habits, method):
    labels = results[method].labels(habits)
    placed = labels >= 0
    assert placed.mean() > 0.85 and set(labels[placed]) == set(range(results[method].fitted.clustering.count))
    assert adjusted_rand_score(TRUTH[habits.index][placed], labels[placed]) >= 0.8


@every_variant
def test_the_table_describes_the_labels(results, habits, method):
    labels, fitting = results[method].labels(habits), results[method].fitted.fitting
    points, placed = results[method].points(habits), labels >= 0
    assert {row.variant for row in fitting.variants} == {*ALWAYS, method} and fitting.best.variant == method
    assert (fitting.best.segments, fitting.best.unsegmented) == (labels.max() + 1, (~placed).sum())
    assert fitting.best.calinski_harabasz == pytest.approx(calinski_harabasz_score(points[placed], labels[placed]))


@every_variant
def test_a_viewer_alone_is_placed_from_json_as_in_the_crowd(results, habits, method):
    result, crowd = results[method], habits.copy()
    crowd.loc[crowd.index[::200], "favourite_genre"] = "Never seen"
    clustering = Clustering.model_validate_json(result.fitted.clustering.model_dump_json())
    alone = [crowd.iloc[[row]] for row in range(0, len(crowd), 50)]
    assert [clustering.assign(one, result.points(one))[0] for one in alone] == list(result.labels(crowd)[::50])


@every_variant
def test_shards_and_row_order_change_no_label(results, fit, habits, method):
    other = fit(habits.sample(frac=1, random_state=0), f"segments.method={method}", shards=3)
    assert (other.labels(habits) == results[method].labels(habits)).all()


@every_variant
def test_one_heavy_account_gets_no_segment_of_its_own(results, fit, habits, with_a_crawler, method):
    result = fit(with_a_crawler, f"segments.method={method}")
    labels = result.labels(with_a_crawler)
    assert np.bincount(labels[labels >= 0]).min() >= 10
    assert adjusted_rand_score(result.labels(habits), results[method].labels(habits)) > 0.85


@every_variant
@pytest.mark.parametrize(("k", "expected"), [(5, 3), (1, 1)])
def test_three_kinds_of_viewer_leave_scores_undefined(fit, habits, method, k, expected):
    copies = habits.iloc[np.arange(60) % 3].set_axis([f"u{number}" for number in range(60)])
    fitting = fit(copies, f"segments.method={method}", f"segments.k={k}", shards=2).fitted.fitting
    assert fitting.choice.k == expected
    assert fitting.best.segments == (3 if method == "dbscan" else expected)
    assert (fitting.best.calinski_harabasz, fitting.best.dunn) == (None, None)


def test_compared_variants_are_never_published(fit, habits):
    fitting = fit(habits, "segments.compare=dbscan,agglomerative,weighted_kmeans").fitted.fitting
    assert [row.variant for row in fitting.variants] == list(VARIANTS)
    assert fitting.best.variant in ALWAYS
    assert fitting.best.calinski_harabasz < fitting.variants[-1].calinski_harabasz
    assert set(fitting.feature_weights) == set(habits) and sum(fitting.feature_weights.values()) == pytest.approx(1)
    assert sum(fitting.dendrogram.leaves) == len(habits)


def test_a_setting_reruns_only_the_steps_that_it_concerns(results, fit, habits):
    def rerun(override):
        keys = fit(habits, "segments.method=dbscan", override).keys
        return {name for name, key in keys.items() if key != results["dbscan"].keys[name]}

    assert rerun("segments.k=5") == {"select_k", *ALWAYS, "dbscan", "evaluate"}
    assert rerun("segments.dbscan.eps=0.5") == {"dbscan", "evaluate"}


def test_pca_with_axes_chosen_from_the_data_recovers_the_segments(fit, habits):
    result = fit(habits, "famd.method=pca", "famd.components=auto")
    assert len(result.fitted.projection.axes) > 2
    assert adjusted_rand_score(TRUTH[habits.index], result.labels(habits)) >= 0.8


def test_no_crowd_at_all_gets_a_reason(fit, habits):
    fitted = fit(habits, "segments.method=dbscan", "segments.dbscan.eps=0.00001").fitted
    assert fitted.clustering is None and "left every viewer unsegmented" in fitted.why_none


@pytest.mark.parametrize(
    ("override", "message"),
    [("segments.method=hdbscan", "'agglomerative' or 'dbscan'"), ("famd.components=0", "auto, or a whole number")],
)
def test_a_wrong_choice_is_refused_with_the_right_ones(override, message):
    with pytest.raises(InputError, match=message):
        load_settings(None, [override])
