from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error

from matinee.ratings import baseline, factorisation, rules, sampling
from matinee.ratings.comparison import best_model, compare, errors
from matinee.ratings.history import split_in_time, standing
from matinee.ratings.models import MODELS, fit_predictor
from matinee.ratings.settings import RatingSettings
from matinee.shards import in_memory

TITLES = 40
SETTINGS = RatingSettings()
every_model = pytest.mark.parametrize("model", MODELS)


def frame(rows):
    ratings = pd.DataFrame(rows, columns=["viewer", "item", "time", "rating"])
    ratings = ratings.astype({"viewer": "int32", "item": "int32", "time": "datetime64[us]", "rating": "float64"})
    return ratings.sort_values(["viewer", "time", "item"], ignore_index=True)


def two_camps(viewers=150):
    """Even viewers like even titles and odd viewers odd ones, which no offset can express."""
    random = np.random.default_rng(0)
    viewer, item = np.nonzero(random.random((viewers, TITLES)) < 0.5)
    rating = 3 + (-1) ** (viewer + item) + item / TITLES + random.normal(0, 0.3, len(item))
    return frame({"viewer": viewer, "item": item, "time": random.integers(0, 500, len(item)), "rating": rating})


def offsets(ratings):
    return baseline.fit_baseline(in_memory([ratings]), TITLES, SETTINGS.offset_damping)


def fitted(model, ratings):
    return fit_predictor(model, offsets(ratings), ratings, SETTINGS, seed=0)


def all_pairs(viewers):
    return pd.MultiIndex.from_product([range(viewers), range(TITLES)], names=["viewer", "item"]).to_frame(index=False)


@every_model
def test_predictions_follow_the_scale_and_stay_on_it(model):
    stars, pairs = two_camps(), all_pairs(151)
    stars["rating"] = stars["rating"].round().clip(2, 4)
    percent = stars.assign(rating=25 * stars["rating"] - 25)
    predicted = fitted(model, stars).predict(stars, pairs)
    assert predicted.min() >= 2 and predicted.max() <= 4
    np.testing.assert_allclose(fitted(model, percent).predict(percent, pairs), 25 * predicted - 25, atol=1e-3)


@every_model
def test_a_viewer_alone_gets_what_they_get_in_the_crowd(model):
    ratings = two_camps()
    predictor = fitted(model, ratings)
    alone = predictor.predict(ratings.query("viewer == 7").assign(viewer=0), all_pairs(1))
    np.testing.assert_allclose(alone, predictor.predict(ratings, all_pairs(8))[-TITLES:])


@every_model
@pytest.mark.parametrize("rows", [[(0, 0, 0, 4)], [(viewer, item, 0, 4) for viewer in range(3) for item in range(3)]])
def test_one_rating_value_is_predicted_for_everything(model, rows):
    ratings = frame(rows)
    predictor = fitted(model, ratings)
    assert set(predictor.predict(ratings, all_pairs(5))) == {4}


@every_model
def test_a_shard_may_have_no_ratings_or_no_lists(model):
    ratings = two_camps()
    predictor = fitted(model, ratings)
    by_title = predictor.baseline.scale.rating(predictor.baseline.title_offsets)
    np.testing.assert_allclose(predictor.predict(ratings[:0], all_pairs(1)), by_title)
    assert len(predictor.predict(ratings, all_pairs(0))) == len(predictor.predict(ratings[:0], all_pairs(0))) == 0


@every_model
def test_a_stray_rating_breaks_nothing(model):
    ratings = two_camps(600)
    ratings.loc[5, "rating"] = 99_999
    assert np.isfinite(fitted(model, ratings).predict(ratings, all_pairs(600))).all()


@pytest.mark.parametrize("thumbs", [False, True])
def test_taste_models_find_what_offsets_cannot(thumbs):
    ratings = two_camps()
    if thumbs:
        ratings["rating"] = (ratings["rating"] > 3.5).astype(float)
    found = compare(ratings, TITLES, SETTINGS, seed=0)
    assert max(found.rmse["factorisation"], found.rmse["rules"]) < 0.6 * found.rmse["baseline"]
    assert found.rmse[best_model(found)] == min(found.rmse.values())


def test_shuffled_ratings_cannot_be_predicted():
    ratings = two_camps()
    ratings["rating"] = np.random.default_rng(1).permutation(ratings["rating"])
    found = compare(ratings, TITLES, SETTINGS, seed=0)
    assert min(found.rmse.values()) > 0.99 * found.mean_rmse


def test_rmse_equals_scikit_learns():
    known, held = split_in_time(two_camps(), 0.2)
    expected = root_mean_squared_error(held["rating"], fitted("rules", known).predict(known, held))
    assert errors(known, held, TITLES, SETTINGS, seed=0)["rules"] == pytest.approx(expected)


def test_the_baseline_is_ridge_regression_however_it_is_sharded():
    ratings = two_camps()
    design = pd.get_dummies(ratings[["viewer", "item"]].astype("category"), dtype=float)
    ridge = Ridge(SETTINGS.offset_damping, fit_intercept=False).fit(
        design, ratings["rating"] - ratings["rating"].mean()
    )
    shards = in_memory([ratings.query("viewer < 50"), ratings[:0], ratings.query("viewer >= 50")])
    found = baseline.fit_baseline(shards, TITLES, SETTINGS.offset_damping)
    np.testing.assert_allclose(found.scale.spread * found.expected(ratings, ratings), ridge.predict(design), atol=2e-3)


def test_a_viewers_factors_are_close_to_ridge_regression():
    ratings = two_camps()
    predictor = fitted("factorisation", ratings)
    own, traits = predictor.baseline.departures(ratings).query("viewer == 0"), predictor.learned.to_numpy()
    penalty = factorisation.VIEWER_DAMPING + SETTINGS.regularisation * len(own)
    ridge = Ridge(penalty, fit_intercept=False).fit(traits[own["item"]], own["departure"])
    found = factorisation.predict(predictor.learned, own, all_pairs(1), SETTINGS)
    np.testing.assert_allclose(found, ridge.predict(traits), atol=0.01)


@pytest.mark.parametrize("pairs_at_once", [50, 1_000_000])
def test_rules_equal_brute_force(monkeypatch, pairs_at_once):
    monkeypatch.setattr(rules, "PAIRS_AT_ONCE", pairs_at_once)
    settings, ratings = RatingSettings(rule_triggers=6, rule_damping=1), two_camps(40)
    ratings = offsets(ratings).departures(ratings)
    triggers, departures = {}, defaultdict(list)
    for viewer, own in ratings.groupby("viewer"):
        triggers[viewer] = [(a.item, np.clip(round(a.standard), -2, 2)) for a in own.tail(6).itertuples()]
        for b in own.itertuples():
            for title, level in triggers[viewer]:
                departures[title, level, b.item] += [b.departure] * (title != b.item)
    expected = []
    for viewer, item in all_pairs(40).to_numpy():
        fired = [departures[*trigger, item] for trigger in triggers[viewer]]
        pooled = [departure for rule in fired if len(rule) >= 2 for departure in rule]
        expected.append(sum(pooled) / (len(pooled) + 1))
    mined = rules.fit(ratings, TITLES, settings, seed=0)
    assert len(mined) == sum(len(rule) >= 2 for rule in departures.values()) > 100
    np.testing.assert_allclose(rules.predict(mined, ratings, all_pairs(40), settings), expected, atol=1e-12)


def test_rules_grow_with_a_long_history_and_not_with_its_square():
    ratings = frame([(viewer, item, item, item % 97) for viewer in range(2) for item in range(3000)])
    ratings = baseline.fit_baseline(in_memory([ratings]), 3000, 3).departures(ratings)
    assert len(rules.fit(ratings, 3000, SETTINGS, seed=0)) == SETTINGS.rule_triggers * 2999


def test_the_latest_rating_stands():
    clicks = frame([(0, 0, 1, 5), (0, 0, 2, 1), (0, 0, 3, None), (0, 1, 3, None), (1, 0, 0, 3)])
    assert standing(clicks)[["viewer", "item", "rating"]].to_numpy().tolist() == [[0, 0, 1], [1, 0, 3]]


def test_the_cut_keeps_equal_times_together_and_hides_later_changes_of_mind():
    rows = [(0, 0, 1, 5), (0, 1, 2, 4), (0, 2, 2, 3), (0, 3, 2, 2), (0, 0, 3, 1), (0, 4, 3, 1.5)]
    earlier, later = split_in_time(frame(rows), 0.6)
    assert (earlier["rating"].tolist(), later["rating"].tolist()) == ([5, 4, 3, 2], [1.5])


def test_too_few_ratings_or_a_single_moment_give_no_comparison():
    assert compare(two_camps(10), TITLES, SETTINGS, seed=0) is None
    assert compare(two_camps().assign(time=pd.Timestamp(2020, 1, 1)), TITLES, SETTINGS, seed=0) is None


def test_a_crawler_cannot_fill_the_sample():
    clicks = frame([(0, item, item, 1) for item in range(5000)] + [(1, 0, 0, 2)])
    assert sampling.eligible(clicks, size=1000)["item"].tolist() == [4995, 4996, 4997, 4998, 4999, 0]
