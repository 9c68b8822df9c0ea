from datetime import UTC, datetime, timedelta

import pytest

from matinee.publishing.checks import LogFile, bad_new_files, last_growth, shrinkage, staleness

THEN = datetime(2024, 3, 1, 4, tzinfo=UTC)


def run(clicks=1000, viewers=100, **others):
    return {
        "rows": {"kept": clicks},
        "viewers": viewers,
        "forgotten": {"ids": 0, "rows": 0},
        "simulated": False,
        "last_click": "2024-02-29T23:00:00",
        "published_at": THEN.isoformat(),
        "inputs": [{"name": "a.csv", "sha256": "a"}],
        "settings": {"values": {"most_rejected_share": 0.1}},
    } | others


def test_a_loss_of_clicks_or_of_viewers_counts_only_beyond_the_limit():
    assert shrinkage(run(800, 80), run(), 0.2) == shrinkage(run(1), None, 0.2) == []
    assert "700 clicks against 1,000 (30% fewer)" in shrinkage(run(700), run(), 0.2)[0]
    assert "10 viewers against 100 (90% fewer)" in shrinkage(run(viewers=10), run(), 0.2)[0]


def test_a_file_is_new_by_its_content_and_not_by_its_name():
    bad = [LogFile(name="a.csv", read=10, rejected=6)]
    assert bad_new_files(run(), run(inputs=[{"name": "old.csv", "sha256": "a"}]), bad) == []
    changed = run(inputs=[{"name": "a.csv", "sha256": "b"}])
    assert bad_new_files(changed, run(), bad) == ["The new file a.csv is mostly rejected: 6 of 10 rows."]
    assert bad_new_files(changed, run(), [LogFile(name="a.csv", read=10, rejected=5)]) == []


@pytest.mark.parametrize(
    ("new", "hours", "warns"),
    [(run(), 0.1, False), (run(), 24, True), (run(1001), 24, False), (run(last_click="2024-03-01T23:00"), 24, False)],
)
def test_a_log_has_stopped_growing_when_a_day_brings_nothing(new, hours, warns):
    now = THEN + timedelta(hours=hours)
    rerun_just_now = run(grown_at=THEN.isoformat(), published_at=now.isoformat())
    assert bool(staleness(new, last_growth(new, rerun_just_now, now), now, 20)) == warns


def test_viewers_who_were_forgotten_are_no_shrinkage():
    live, later = run(clicks=900, viewers=3), run(clicks=600, viewers=2)
    assert shrinkage(later, live, 0.2)
    assert not shrinkage(later | {"forgotten": {"ids": 1, "rows": 300}}, live, 0.2)
