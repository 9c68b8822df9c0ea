import pandas as pd
import pytest

from matinee import shards
from matinee.errors import InputError
from matinee.simulate import simulate
from tests.support.logs import LENIENT, clean_files, clean_text

LOG = """user_id,datetime,duration,title,genres,release_date,movie_id
a,2020-01-01 10:00,100,Hamlet,Drama,1996-12-25,h1
b,2020-01-01 10:00,100,Hamlet,Drama,1996-12-25,h1
c,2020-01-01 10:00,100,Hamlet,"Drama, War",1948-05-04,h2
d,2020-01-01 10:00,100,Hamlet,NOT AVAILABLE,NOT AVAILABLE,h3
a,2020-01-02 10:00,99999,Up,Family,2009-05-29,u1
a,2020-01-02 10:00,99999,Up,Comedy,2009-05-29,u1
a,2020-01-02 10:00,88888,Up,NOT AVAILABLE,2009-05-29,u1
b,2020-01-03 10:00,-1,Up,Horror,2009-05-29,u1
e,2020-01-03 10:00,-1,Up,Horror,2009-05-29,u1
"""


def test_the_cleaning_rules_on_a_worked_example():
    log = clean_text(LOG, LENIENT)
    assert log.clicks[["user_id", "title", "duration"]].to_numpy().tolist() == [
        ["a", "Hamlet (1996)", 100],
        ["a", "Up", 14400],
        ["a", "Up", 14400],
        ["b", "Hamlet (1996)", 100],
        ["c", "Hamlet (1948)", 100],
        ["d", "Hamlet (1996)", 100],
    ]
    assert log.titles["genres"].to_dict() == {"Hamlet (1948)": "Drama, War", "Hamlet (1996)": "Drama", "Up": "Comedy"}
    assert log.titles["movie_id"].tolist() == ["h2", "h1", "u1"]
    assert ("b", "Up") in log.seen
    assert log.rejected[["line", "reason", "genres"]].to_numpy().tolist() == [
        [7, "exact repeat", "Comedy"],
        [9, "negative duration", "Horror"],
        [10, "negative duration", "Horror"],
    ]
    assert log.rows["repaired"] == {
        "duration cut to the limit": 2,
        "genres set to the title's commonest": 3,
        "release date set to the title's commonest": 1,
        "remake told apart by its year": 4,
    }


def test_each_safeguard_can_be_switched_off():
    off = [
        "negative_duration_is_seen=false",
        "split_remakes=false",
        "reject_repeats=false",
        "longest_duration_seconds=0",
    ]
    log = clean_text(LOG, LENIENT, *(f"cleaning.{setting}" for setting in off))
    assert log.titles.index.tolist() == ["Hamlet", "Up"]
    assert log.clicks["duration"].nlargest(3).tolist() == [99999, 99999, 88888]
    assert ("b", "Up") not in log.seen


def test_repeats_do_not_count_towards_the_limit_on_rejected_rows():
    log = clean_text("user_id,title,datetime\n" + "a,X,2020-01-01 10:00\n" * 9)
    assert (log.rows["kept"], log.rows["rejected"]) == (1, {"exact repeat": 8})


def test_a_series_is_one_title_whatever_the_years_of_its_episodes():
    log = clean_text(
        "user_id,datetime,title,series,movie_id,release_date\n"
        "a,2020-01-01 10:00,Pilot,Lost,1,2004-09-22\na,2020-01-01 11:00,The End,Lost,2,2010-05-23\n"
        "a,2020-01-01 12:00,Up,,3,2009-05-29\n"
    )
    assert log.clicks["title"].tolist() == ["Lost", "Lost", "Up"]


def test_a_catalogue_that_matches_nothing_is_refused():
    with pytest.raises(InputError, match="007 is not 7"):
        clean_text("user_id,movie_id,datetime\na,007,2020-01-01 10:00\n", titles="movie_id,title\n7,Bond\n")


def test_neither_row_order_nor_shards_change_the_clean_clicks(tmp_path, monkeypatch):
    log, _ = simulate(200, dirt=0.05)
    log.to_csv(tmp_path / "log.csv", index=False)
    log.sample(frac=1, random_state=0).to_csv(tmp_path / "shuffled.csv", index=False)
    one = clean_files([tmp_path / "log.csv"])
    monkeypatch.setattr(shards, "ROWS_WORTH_SPLITTING", 1)
    monkeypatch.setattr(shards, "ROWS_PER_SHARD", 800)
    other = clean_files([tmp_path / "shuffled.csv"])
    pd.testing.assert_frame_equal(one.clicks, other.clicks)
    pd.testing.assert_frame_equal(one.titles, other.titles)
    assert one.rows == other.rows
    assert one.rows["read"] == len(log) == one.rows["kept"] + len(one.rejected)


def test_a_year_that_ends_a_title_is_its_release_date_and_no_repair():
    films = ["Toy Story (1995),1,", "Toy Story (1995),2,", "Heat (1995),3,1995-12-15", "1917,4,", "Fly (1958) II,5,"]
    rows = "".join(f"a,2020-01-01 10:0{minute},{film}\n" for minute, film in enumerate(films))
    log = clean_text("user_id,datetime,title,movie_id,release_date\n" + rows)
    assert log.titles.index.tolist() == ["1917", "Fly (1958) II", "Heat (1995)", "Toy Story (1995)"]
    dates = log.titles["release_date"].dropna().astype(str).to_dict()
    assert dates == {"Heat (1995)": "1995-12-15", "Toy Story (1995)": "1995-01-01"}
    assert log.rows["repaired"] == {}


def test_a_title_that_ends_in_a_year_is_not_given_a_second():
    log = clean_text(
        "user_id,datetime,title,movie_id,release_date\n"
        "a,2020-01-01 10:00,Heat (1995),1,1995-12-15\nb,2020-01-01 10:00,Heat (1995),2,1996-02-02\n"
    )
    assert log.titles.index.tolist() == ["Heat (1995)"]
