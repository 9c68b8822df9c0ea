import json

import pandas as pd
import pytest

from matinee.simulate import simulate
from tests.support.runs import command, into_closed_pipe, run_flow, summary, table

TINY = """user_id,datetime,title,duration,email
007,2020-01-01 10:00,Up,100,bond@example.com
007,2020-01-02 10:00,Heat,-1,bond@example.com
7,2020-01-01 11:00,Heat,500,seven@example.com
7,2020-01-01 12:00,Heat,0,seven@example.com
8,2020-01-03 12:00,Jaws,1,eight@example.com
"""


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.csv").write_text(TINY)
    return tmp_path / "tiny.csv"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A first run: no log, no server, and a folder that holds modules with the names of matinee's own."""
    folder = tmp_path_factory.mktemp("newcomer")
    for name in ("tasks", "flows", "schemas"):
        (folder / f"{name}.py").write_text("raise SystemExit('shadowed')")
    return command("run", cwd=folder), folder / "results"


def test_a_run_with_no_log_says_that_it_is_simulated(sample):
    done, out = sample
    assert "simulated" in done.stdout.splitlines()[0]
    assert done.stdout.splitlines()[-1] == f"Report: {out}/latest/report.html"
    assert done.stderr == ""
    assert "simulated" in (out / "latest" / "report.html").read_text()
    rows = summary(out)["rows"]
    assert rows["read"] == rows["kept"] + sum(rows["rejected"].values())
    assert len(pd.read_csv(out / "latest" / "rejected.csv")) == rows["read"] - rows["kept"]


def test_the_tables_have_the_promised_columns(sample):
    promised = {
        "recommendations": "user_id rank title movie_id score reason",
        "trending": "rank title movie_id score reason",
        "similar_titles": "title rank",
        "rules": "support confidence lift",
        "titles": "title trend betweenness",
        "lsh_recommendations": "user_id rank title movie_id",
        "neighbours": "user_id rank neighbour_id shared_bands jaccard",
        "top_titles": "user_id rank title movie_id clicks genres",
        "segments": "user_id segment name famd_1 famd_2",
    }
    for name, columns in promised.items():
        assert set(table(sample[1], name)) >= set(columns.split())
    assert table(sample[1], "features").shape == (summary(sample[1])["viewers"], 16)


def test_everyone_gets_ten_distinct_unseen_titles(sample):
    lists = table(sample[1], "recommendations")
    assert lists.groupby("user_id")["title"].nunique().tolist() == [10] * summary(sample[1])["viewers"]
    assert lists.merge(simulate(dirt=0.02)[0], on=["user_id", "movie_id"]).empty


def test_the_terminal_the_summary_and_the_report_agree_on_the_lift(sample):
    done, out = sample
    backtest = summary(out)["backtest"]
    assert 1 < backtest["low"] < backtest["lift"] < backtest["high"]
    for text in (done.stdout, (out / "latest" / "report.html").read_text()):
        assert f"{backtest['lift']:.2f}×" in text


def test_recommend_gives_the_published_list(sample):
    lists, segments = table(sample[1], "recommendations"), table(sample[1], "segments")
    viewer = segments.iloc[-1]
    answer = json.loads(command("recommend", viewer["user_id"], "--out", sample[1], "--json").stdout)
    theirs = lists[lists["user_id"] == viewer["user_id"]].drop(columns="user_id")
    assert answer["recommendations"] == theirs.astype(object).where(theirs.notna(), None).to_dict("records")
    assert (answer["segment"], answer["segment_name"]) == (viewer["segment"], viewer["name"])
    stranger = command("recommend", "nobody", "--out", sample[1]).stdout
    assert table(sample[1], "trending")["title"][0] in stranger


def test_check_answers_the_three_questions_before_cleaning(tiny):
    found = json.loads(command("check", tiny, "--json").stdout)
    assert (found["most_watched"], found["mean_gap_seconds"], found["top_viewer"]) == ("Heat", 120, "7")
    assert (found["rows"]["kept"], found["viewers"], found["titles"]) == (4, 3, 3)


@pytest.mark.usefixtures("prefect_server")
def test_a_tiny_log_gets_lists_and_neither_bad_input_nor_the_sample_replaces_them(tiny, tmp_path, monkeypatch):
    out = tmp_path / "out"
    first = run_flow([tiny], out)
    assert (first["segments"], first["backtest"], len(table(out, "segments"))) == (None, None, 0)
    lists = table(out, "recommendations").groupby("user_id")["title"].agg(set).to_dict()
    assert lists == {"007": {"Jaws"}, "7": {"Up", "Jaws"}, "8": {"Up", "Heat"}}
    stored = [
        pd.read_parquet(path).to_csv() if path.suffix == ".parquet" else path.read_text("latin-1")
        for path in out.rglob("*")
        if path.is_file()
    ]
    assert not [text for text in stored if "@example.com" in text]

    tiny.write_text(TINY.replace("2020", "year"))
    refused = command("run", tiny, "--out", out, status=2)
    assert "line 2" in refused.stderr
    assert "Traceback" not in refused.stderr
    monkeypatch.setattr("tasks.sample.simulate", lambda **_: simulate(5))
    run_flow([], out)
    assert summary(out) == first
    assert summary(out / "sample")["simulated"]


def test_a_closed_pipe_ends_a_command_quietly(sample):
    assert into_closed_pipe("runs", "--json", "--out", sample[1]) == (141, "")


def test_a_missing_file_or_run_is_the_users_to_mend(tmp_path):
    assert "nowhere.csv" in command("check", "nowhere.csv", status=2).stderr
    assert "matinee run" in command("recommend", "7", "--out", tmp_path, status=2).stderr
