import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from flows.ratings import rate_lists
from flows.reading import read_log
from matinee import shards
from matinee.ratings.models import MODELS
from matinee.report.sections.ratings import section
from schemas.ratings import LEARNED
from schemas.recommending import RECOMMENDATIONS
from schemas.settings_file import load_settings
from tasks import ratings as steps
from tasks.sources import find_sources
from tasks.step import Inline, scheduled_by
from tasks.work import Work
from tests.support.runs import PROJECT


def two_camps(viewers=300, titles=30):
    """Viewers give 5 to the titles of their own parity and 1 to the rest."""
    random = np.random.default_rng(0)
    user, title = np.nonzero(random.random((viewers, titles)) < 0.6)
    time = pd.Timestamp(2020, 1, 1) + pd.to_timedelta(random.integers(0, 300, len(user)), "D")
    rating = 3 + 2 * (-1) ** (user + title)
    return pd.DataFrame({"user_id": user, "title": title, "datetime": time, "rating": rating})


def first_title_for_all(viewers):
    lists = pd.DataFrame({"viewer": range(len(viewers)), "rank": 1, "item": 0, "because_item": -1}, dtype="int32")
    return lists.assign(score=1.0, reason="Trending").astype({"reason": "category"})


def rate(folder, rows, *overrides):
    """Everyone's predicted rating of title 0, by `user_id`; the branch's result; and the lists that it was given."""
    folder.mkdir(exist_ok=True)
    rows.to_csv(folder / "log.csv", index=False)
    settings = load_settings(None, overrides)
    with scheduled_by(Inline(work := Work(folder))):
        log = read_log(*find_sources([str(folder / "log.csv")], None), settings).clean
        lists = work.map(first_title_for_all, log.viewers, into=RECOMMENDATIONS)
        rated = rate_lists(log, lists, settings)
    return rated.lists.read().set_index(log.viewers.read()["user_id"].astype(int)).sort_index(), rated, lists


def test_each_camp_is_predicted_its_own_rating(tmp_path):
    lists, rated, _ = rate(tmp_path, two_camps())
    assert lists["predicted_rating"][::2].between(4, 5).all()
    assert lists["predicted_rating"][1::2].between(1, 2).all()
    assert not rated.findings.sampled
    rows = steps.RatingModel(findings=rated.findings).artifacts()["rating-models"]
    assert [row["model"] for row in rows] == list(MODELS)
    assert [row["rmse"] for row in rows if row["chosen"]] == [min(rated.findings.comparison.rmse.values())]


@pytest.mark.parametrize("model", MODELS)
def test_shards_and_row_order_change_nothing_even_in_a_sample(tmp_path, monkeypatch, model):
    monkeypatch.setattr(steps, "best_model", lambda _: model)
    rows = two_camps(600, 8)
    one, rated, _ = rate(tmp_path / "one", rows, "ratings.sample_ratings=1600")
    monkeypatch.setattr(shards, "ROWS_WORTH_SPLITTING", 1)
    monkeypatch.setattr(shards, "ROWS_PER_SHARD", 800)
    many, again, _ = rate(tmp_path / "many", rows.sample(frac=1, random_state=0), "ratings.sample_ratings=1600")
    assert (len(rated.lists.parts), len(again.lists.parts)) == (1, 4)
    found = rated.findings.comparison
    assert rated.findings.sampled and 1400 < found.earlier_ratings + found.later_ratings < 1800
    assert again.findings == rated.findings
    np.testing.assert_allclose(many["predicted_rating"], one["predicted_rating"], atol=1e-6)


def test_every_model_has_a_schema():
    assert list(LEARNED) == list(MODELS)


def test_one_rating_gives_the_baseline_and_no_comparison(tmp_path):
    lists, rated, _ = rate(tmp_path, two_camps()[:1].assign(rating=4))
    assert lists["predicted_rating"].tolist() == [4]
    assert (rated.findings.model, rated.findings.comparison) == ("baseline", None)
    assert "too few ratings" in section(rated.findings, smallest=1).body


def test_a_log_without_ratings_keeps_its_lists_and_loads_no_numba(tmp_path):
    script = f"""
import pathlib, sys
from tests.flows.test_ratings import rate, two_camps
_, rated, lists = rate(pathlib.Path({str(tmp_path)!r}), two_camps().drop(columns="rating"))
print(rated.lists == lists, rated.findings, "numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True)
    assert done.stdout == "True None False\n", done.stderr


def test_the_report_shows_no_error_that_rests_on_a_few_viewers(tmp_path):
    findings = rate(tmp_path, two_camps(8, 150))[1].findings
    rmse = f"{findings.comparison.rmse[findings.model]:.4f}"
    assert rmse in section(findings, smallest=1).body
    hidden = section(findings, smallest=10)
    assert rmse not in hidden.body and not hidden.findings.strip()
