import json

import pandas as pd
import pytest

from flows.check import check_log
from matinee.errors import InputError
from matinee.reading import delimited
from matinee.reading.columns import match_columns
from matinee.reading.settings import ColumnSettings
from matinee.segments.features import FeatureSettings, features
from matinee.segments.log_facts import coverage, log_facts
from schemas.settings import Settings
from tests.support.logs import LENIENT, clean_files, clean_text

HEADER = "user_id,title,datetime\n"


def sittings(lengths, unit_seconds=1.0):
    """Ten viewers who each play these lengths back to back."""
    starts = pd.Timestamp("2020-01-01 10:00") + pd.to_timedelta(pd.Series([0, *lengths[:-1]]).cumsum(), unit="s")
    rows = [
        (user, "X", start, length / unit_seconds)
        for user in range(10)
        for start, length in zip(starts, lengths, strict=True)
    ]
    return pd.DataFrame(rows, columns=["user_id", "title", "datetime", "duration"]).to_csv(index=False)


@pytest.mark.parametrize(
    ("header", "chosen", "roles"),
    [
        ("userId,Name,Watched At,Year,watchTimeMs", {}, "user_id,title,datetime,release_date,duration"),
        ("PROFILE,Date,Time,content_id,title,name", {}, "user_id,datetime,time_of_day,movie_id,title"),
        ("viewer,date,time,title", {"duration": "time"}, "user_id,datetime,duration,title"),
    ],
)
def test_columns_are_found_under_their_usual_names(header, chosen, roles):
    found = match_columns(header.split(","), ColumnSettings(**chosen), "log", catalogue=False)
    assert found == {role: place for place, role in enumerate(roles.split(","))}


@pytest.mark.parametrize(
    ("log", "settings", "message"),
    [
        ("user,viewer,title,date\na,a,X,2020-01-01\n", [], "'user' and 'viewer'"),
        ("user,title,date,time\na,X,2020-01-01,95\n", [], "'date' and 'time'"),
        (HEADER + "a,X,2020-01-01\n", ["columns.duration=secs"], "columns.duration is 'secs'"),
        (HEADER + "a,X,01/01/2020\na,X,01/02/2020\n", [], "(?s)line 3: '01/02/2020'.*values.date_order"),
        (HEADER + "a,X,13/01/2020\na,X,01/13/2020\n", [], "two ways.*line 2.*line 3"),
        ('user,title,date,duration\na,X,2020-01-01,"1,234"\n', [], "values.decimal_mark"),
        ("user,title,date,duration\na,X,2020-01-01,1:30\n", [], "values.duration_unit"),
        ("user,title,date,released\na,X,2020-01-01,03/04/1999\n", [], "values.release_date_order"),
        (HEADER + "1.23E+11,X,2020-01-01\n", [], "mangled"),
        ("user,name,item_id,date\na,Ann,1,2020-01-01\na,Ann,2,2020-01-01\nb,Bo,1,2020-01-01\n", [], "columns.title"),
        (sittings([1320, 2700] * 5, 60), [], "duration_unit=minutes"),
        (sittings([1320, 2700] * 5, 0.001), [], "duration_unit=milliseconds"),
    ],
    ids=range(12),
)
def test_what_could_be_misread_stops_the_run(log, settings, message):
    with pytest.raises(InputError, match=message):
        clean_text(log, *settings)


def test_clips_long_gaps_and_a_stated_unit_are_believed():
    assert clean_text(sittings([22, 95] * 5)).clicks["duration"].max() == 95
    assert clean_text(sittings([90_000, 200_000] * 5)).rows["kept"] == 100
    assert clean_text(sittings([1320, 2700] * 5, 60), "values.duration_unit=minutes").clicks["duration"].max() == 2700


def test_a_late_block_decides_the_date_order_for_its_file_and_its_sibling(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 40)
    (tmp_path / "a.csv").write_text(HEADER + "a,X,02/01/2020\n" * 5 + "a,X,02/13/2020\n")
    (tmp_path / "b.csv").write_text(HEADER + "b,X,02/03/2020\n")
    assert set(clean_files([tmp_path]).clicks["time"].dt.month) == {2}


def test_dates_with_no_time_keep_repeats_within_a_file_and_give_no_hour_features(tmp_path):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text(HEADER + "a,X,2020-01-01\n" * 2)
    log = clean_files([tmp_path])
    assert (log.rows["kept"], log.rows["rejected"]) == (2, {"exact repeat": 2})
    clicks = log.clicks.assign(viewer=0, item=0)
    facts = log_facts([coverage(clicks)], log.titles)
    assert facts.left_out()["most_active_time_day"] == "The log has no times of day."
    assert "most_active_daytime" not in features(clicks, facts, FeatureSettings())


def test_absurd_values_are_rejected_rows_and_a_formula_stays_text():
    tomorrow = pd.Timestamp.now() + pd.Timedelta(days=3)
    odd = ["2026-01-05 10:00,1,1", "0,1,1", f"{tomorrow},1,1", "2019-01-01 09:00,1e30,1", "2019-01-01 09:00,1,1e30"]
    usual = "".join(f"a,X,2019-01-{day:02} 10:00,900,3\n" for day in range(1, 31))
    log = clean_text("user,title,time,duration,rating\n" + usual + "".join(f"a,=1+1,{row}\n" for row in odd), LENIENT)
    assert log.rejected["reason"].tolist() == [
        "datetime far from the rest", "impossible datetime", "impossible datetime",
        "impossible duration", "impossible rating",
    ]  # fmt: skip
    assert set(log.rejected["title"]) == {"'=1+1"}


def test_check_gives_one_digest_for_two_spellings_and_shows_no_unused_column(tmp_path):
    def check(text):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        return check_log([str(tmp_path / "log.csv")], None, Settings())

    plain = (
        "user_id,title,datetime,duration,genres,release_date\n"
        'a,Amélie 2,2020-01-13 22:00,90,"Drama, War",2001-01-01\nb,Up,2020-02-01 09:00,60,Drama,\n'
    )
    other = check(
        "Viewer,Name,Date,Time,Duration (minutes),Genre,Year,Email\nb,Up,01/02/2020,9:00 AM,1,DRAMA,,secret\n"
        'a,Ame\u0301lie\u00a02,13/01/2020,10:00 PM,"1,5",Drama|War,2001,secret\n'
    )
    assert other["digest"] == check(plain)["digest"] != check(plain.replace("War", "Noir"))["digest"]
    assert other["columns"]["duration"]["read_as"] == "minutes, decimal comma"
    assert {"read": "1,5", "understood": "90.0"} in other["columns"]["duration"]["examples"]
    assert "secret" not in json.dumps(other)
