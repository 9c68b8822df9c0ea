"""What the ranker relies on, for every source."""

from types import SimpleNamespace
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from matinee.recommending.settings import SourceName
from matinee.recommending.sources.table import SOURCES
from tests.support.cuts import NOW, CodedLog


def fit(kind, log):
    source = None
    for past in log.pasts():
        source = kind.fit(past, source)
    viewers = log.histories(past)
    return source, viewers, np.tile(np.arange(len(log.titles), dtype=np.int32), (len(viewers), 1))


@pytest.fixture(scope="module", params=SOURCES)
def fitted(request, log):
    source, viewers, every = fit(SOURCES[request.param], log)
    return SimpleNamespace(
        source=source, viewers=viewers, every=every, signals=np.array(source.signals(viewers, every))
    )


def test_the_settings_name_every_source():
    assert set(get_args(SourceName)) == set(SOURCES)


def test_signals_are_finite_and_differ_between_viewers_and_titles(fitted):
    assert fitted.signals.shape[1:] == fitted.every.shape
    assert np.isfinite(fitted.signals).all()
    assert np.ptp(fitted.signals[0], axis=0).any() and np.ptp(fitted.signals[0], axis=1).any()


def test_a_signal_depends_on_no_other_viewer_or_candidate(fitted):
    rows, titles = np.array([90, 3, 17]), [40, 2, 77, 5]
    padded = np.tile(np.array([*titles, -1], np.int32), (len(rows), 1))
    alone = np.array(fitted.source.signals(fitted.viewers[rows], padded))
    assert np.isfinite(alone).all()
    np.testing.assert_allclose(alone[:, :, :-1], fitted.signals[:, rows][:, :, titles], atol=1e-4)


def test_the_same_log_gives_the_same_signals(fitted, log):
    source, viewers, every = fit(type(fitted.source), log)
    np.testing.assert_array_equal(source.signals(viewers, every), fitted.signals)


def test_paths_lead_from_viewers_to_titles_and_are_never_negative(fitted):
    paths = fitted.source.paths(fitted.viewers)
    assert paths is None or (paths[0] @ paths[1]).shape == fitted.every.shape
    assert all(table.min() >= 0 < table.max() for table in paths or ())


def test_a_source_that_names_a_watched_title_has_one_for_its_best_offers(fitted):
    history = fitted.viewers.ages
    best = np.where(fitted.viewers.seen.astype(bool).toarray(), -np.inf, fitted.signals[0]).argmax(axis=1)
    bonds = fitted.source.bonds(history.indices, best[fitted.viewers.row])
    assert bonds.shape == history.indices.shape and np.isfinite(bonds).all()
    named = fitted.viewers.total(bonds > 0) > 0
    assert (named.mean() > 0.5) == (fitted.source.wording != "neighbours")


@pytest.mark.parametrize("name", SOURCES)
def test_one_click_on_one_bare_title_is_enough_to_fit(name, log):
    bare = log.titles[:1].assign(title="7", genres=pd.array([None], "str"), release_date=pd.NaT)
    source, viewers, every = fit(SOURCES[name], CodedLog(bare, pd.DataFrame({"viewer": [0], "item": 0, "time": NOW})))
    assert np.isfinite(source.signals(viewers, every)).all()
