import numpy as np
import pandas as pd
import pytest

from flows.reading import read_log
from flows.titles import describe_titles
from matinee import shards
from matinee.report.sections import bridges, rising, rules
from schemas.columns import table
from schemas.log import ITEM
from schemas.settings_file import load_settings
from tasks.sources import find_sources
from tasks.spelling import spell_out
from tasks.step import Inline, scheduled_by
from tasks.work import Work

BRIDGE = "<b>Bridge</b>"
CATALOGUE = pd.DataFrame(
    [
        *[(f"Scream{n}", "Horror") for n in range(3)],
        *[(f"Giggle{n}", "Comedy") for n in range(3)],
        *[(f"Filler{n}", "Drama") for n in range(6)],
        *[(BRIDGE, "Drama"), ("Hit Parade", "Music"), ("Unwatched Parade", "Horror"), ("Secret", None), ("Kink", None)],
    ],
    columns=["title", "genres"],
).assign(movie_id=lambda titles: "id " + titles["title"])
AUDIENCES = [
    (20, 1, ["Scream0", "Scream1", "Scream2"]),
    (20, 1, ["Giggle0", "Giggle1", "Giggle2"]),
    (12, 1, ["Scream0", BRIDGE]),
    (12, 1, ["Giggle0", BRIDGE]),
    (3, 20, ["Hit Parade"]),
    (30, 28, ["Hit Parade", "Hit Parade"]),
    (9, 28, ["Secret", "Kink"]),
]


def describe(folder, *overrides, audiences=AUDIENCES, withheld=()):
    rows = [
        (f"viewer {group} {number}", f"id {title}", f"2020-01-{day:02} 12:00:{second:02}")
        for group, (viewers, day, titles) in enumerate(audiences)
        for number in range(viewers)
        for second, title in enumerate(titles)
    ]
    folder.mkdir(exist_ok=True)
    pd.DataFrame(rows, columns=["user_id", "movie_id", "datetime"]).to_csv(folder / "log.csv", index=False)
    CATALOGUE.to_csv(folder / "titles.csv", index=False)
    settings = load_settings(None, overrides)
    with scheduled_by(Inline(work := Work(folder))):
        log = read_log(*find_sources([str(folder / "log.csv")], str(folder / "titles.csv")), settings).clean
        items = np.flatnonzero(~log.titles.read()["title"].isin(withheld)).astype(np.int32)
        found = describe_titles(log, work.save(pd.DataFrame({"item": items}), table("offer", "", item=ITEM)), settings)
        coded = {"similar_titles": found.similar, "rules": found.rules, "titles": found.titles}
        spelled = spell_out(coded, log.viewers, log.titles).tables
    return {name: one.read() for name, one in spelled.items()} | {"findings": found.findings, "log": log}


def report(found, smallest):
    sections = [part.section(found["findings"], smallest) for part in (rising, rules, bridges)]
    return " ".join(" ".join(one.findings + one.body for one in sections).split())


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return describe(tmp_path_factory.mktemp("titles"), withheld=["Scream2"])


def test_every_title_has_ten_others_that_may_be_offered(found):
    lists = found["similar_titles"]
    assert list(lists) == ["title", "movie_id", "rank", "similar_title", "similar_movie_id", "score", "reason"]
    assert list(lists["title"]) == list(np.repeat(sorted(CATALOGUE["title"]), 10))
    assert list(lists["rank"]) == list(range(1, 11)) * len(CATALOGUE)
    assert not lists.duplicated(["title", "similar_title"]).any()
    assert not (lists["similar_title"].eq(lists["title"]) | lists["similar_title"].eq("Scream2")).any()
    assert (lists["similar_movie_id"] == "id " + lists["similar_title"]).all()
    assert lists.groupby("title")["score"].is_monotonic_decreasing.all()


def test_reasons_name_the_evidence(found):
    lists = found["similar_titles"].set_index("title")[["similar_title", "reason"]]
    assert lists.loc["Secret"].to_numpy()[0].tolist() == ["Kink", "Watched by the same viewers"]
    assert lists.loc["Unwatched Parade"].to_numpy()[:4].tolist() == [
        ["Scream0", "Also Horror"],
        ["Scream1", "Also Horror"],
        ["Hit Parade", "Has a similar name"],
        ["Giggle0", "Watched by other viewers"],
    ]


def test_rules_are_spelled_with_no_second_title_where_there_is_none(found):
    rule = found["rules"].query("antecedent_title == 'Secret'").squeeze()
    assert rule[["second_antecedent_title", "second_antecedent_movie_id"]].isna().all()
    figures = rule[["movie_id", "support", "confidence", "lift", "viewers"]]
    assert list(figures) == ["id Kink", 9 / 106, 1, pytest.approx(106 / 9), 9]


def test_titles_have_their_counts_trend_and_centrality(found):
    titles = found["titles"].set_index("title")
    counts = titles.loc["Hit Parade", ["viewers", "clicks", "recent_viewers", "earlier_viewers", "trend"]]
    assert list(counts) == [33, 63, 30, 3, 40 / 13]
    assert titles["betweenness"].idxmax() == BRIDGE
    assert titles.loc[BRIDGE, "betweenness"] == pytest.approx(3 * 3 / 28)


def test_the_report_shows_findings_but_nothing_of_fewer_than_ten_viewers(found):
    text = report(found, 10)
    assert "Hit Parade</strong> is rising fastest: 30 viewers in the log's last 7 days, up from under 10" in text
    assert "&lt;b&gt;Bridge&lt;/b&gt;</strong> is the leading bridge" in text
    assert "<strong>100%</strong> of those who watched" in text
    assert "Secret" not in text + found["findings"].model_dump_json()


def test_a_short_log_compares_its_halves(tmp_path):
    findings = describe(tmp_path, audiences=[(1, 1, ["Kink"]), (30, 2, ["Secret"]), (30, 5, ["Secret"])])["findings"]
    assert (findings.trend_days, findings.rising) == (2, [])


def test_shards_do_not_change_a_sampled_result(tmp_path, monkeypatch):
    whole = describe(tmp_path / "whole", "titles.co_watch.sample_clicks=150")
    monkeypatch.setattr(shards, "ROWS_WORTH_SPLITTING", 0)
    split = describe(tmp_path / "split", "titles.co_watch.sample_clicks=150")
    assert (len(whole["log"].clicks.parts), len(split["log"].clicks.parts)) == (1, 2)
    for name in ("similar_titles", "rules", "titles"):
        pd.testing.assert_frame_equal(whole[name], split[name], check_exact=True)
    assert not whole["similar_titles"].equals(describe(tmp_path / "unsampled")["similar_titles"])


@pytest.mark.parametrize("offered", [0, 1])
def test_one_click_and_next_to_nothing_on_offer(tmp_path, offered):
    found = describe(tmp_path, audiences=[(1, 1, ["Kink"])], withheld=CATALOGUE["title"][offered:])
    assert (len(found["similar_titles"]), len(found["rules"])) == (offered * (len(CATALOGUE) - 1), 0)
    assert report(found, 1).count("<p>No title") == 3
