import gzip
import io
import sqlite3
import tempfile
from contextlib import closing
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import fsspec
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from matinee.errors import InputError
from matinee.reading import json_rows
from matinee.reading.file_settings import FileSettings
from matinee.reading.files import sheet_in, used_columns
from matinee.reading.opening import Opening
from matinee.reading.typed import as_text, values_as_text
from tests.support.forms import FORMS, csv, workbook, zipped
from tests.support.logs import LENIENT, clean_files, clean_text

HEADER = b"user_id,title,datetime\n"
LOG = pd.DataFrame({"user_id": ["a", "b"], "title": ["Up, Down", "Heat"], "datetime": ["2020-01-01 10:00"] * 2})


def rows_of(content, name="log", **files):
    opening = Opening(name, FileSettings(**files))
    sheet = sheet_in(io.BytesIO(content), opening)
    return pd.concat([pd.DataFrame({"line": []}), *sheet.read(used_columns(sheet, opening))])


@settings(max_examples=3, phases=[Phase.generate])
@given(
    st.lists(
        st.tuples(
            st.integers(0, 10**15 - 1),
            st.text('é,;\t"\n |=', max_size=6).map("x{}x".format),
            st.integers(0, 10**8).map(lambda seconds: datetime(2020, 1, 1, 10) + timedelta(seconds=seconds)),
            st.integers(200, 14_000).map(lambda halves: halves / 2),
        ),
        min_size=2,
        max_size=8,
    )
)
def test_every_form_of_a_log_gives_the_same_cleaned_table(rows):
    log = pd.DataFrame(rows, columns=["user_id", "title", "datetime", "duration"])
    expected = clean_text(csv(log))
    with tempfile.TemporaryDirectory() as folder:
        for name, write in FORMS.items():
            Path(folder, name).write_bytes(write(log))
        Path(folder, "log.txt").write_bytes(csv(log))
        with closing(sqlite3.connect(f"{folder}/log.db")) as database:
            log.to_sql("clicks", database)
        fsspec.filesystem("memory").pipe({"/forms/1.csv": csv(log[:1]), "/forms/2.parquet": log[1:].to_parquet()})
        urls = [f"sqlite:///{folder}/log.db", f"file://{folder}/*.txt", "memory://forms"]
        # Read together, the forms must repeat each other exactly: a misread row would be one more click or rejection.
        found = clean_files([*(Path(folder, name) for name in FORMS), *urls], "files.query=SELECT * FROM clicks")
    pd.testing.assert_frame_equal(found.clicks, expected.clicks)
    assert found.rows["read"] == len(log) * (len(FORMS) + len(urls))
    assert set(found.rejected["reason"]) == {"exact repeat"}


PIECES = [b"a,X,2020-01-01 10:00\n", b"\n", b"\r", b'"', b",", b" ", b"x", b"\0", b"\xc3\xa9", b', "', HEADER]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map(b"".join) | st.binary(max_size=30))
def test_rows_read_are_rows_kept_plus_rows_rejected(tail):
    try:
        log = clean_text(HEADER + PIECES[0] * 9 + tail, LENIENT)
    except InputError as error:
        assert "files.encoding" in str(error)
        return
    assert log.rows["read"] == len(log.clicks) + len(log.rejected)
    lines = [line for line in tail.splitlines() if line.strip(b", \t") and line + b"\n" != HEADER]
    assert log.rows["read"] <= 9 + len(lines)
    assert log.rows["read"] == 9 + len(lines) or b'"' in tail


@settings(max_examples=60)
@given(st.sampled_from([write(LOG) for write in FORMS.values()][:-1]), st.integers(0, 6000), st.binary(max_size=8))
def test_a_damaged_file_gives_rows_or_a_plain_refusal(content, place, noise):
    place %= len(content)
    for damaged in (content[:place], content[:place] + noise + content[place + len(noise) :], noise):
        try:
            assert rows_of(damaged)["line"].is_unique
        except InputError as error:
            assert str(error).startswith("log")


@pytest.mark.parametrize("name", ["log.parquet", "log.xlsx", "log.json", "log.csv.gz", "log.csv.zst", "log.zip"])
def test_a_file_that_is_cut_short_is_refused(name, tmp_path):
    (tmp_path / name).write_bytes(FORMS[name](LOG)[:-12])
    with pytest.raises(InputError, match="cut short"):
        clean_files([tmp_path / name])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('Report, May\n\nuser_id;title;datetime;;\na;Up, Down;t;;\n;;;;\nb;Heat;t;;\n', [4, 6]),
        ('user_id,title,datetime\ra,"Up, Down",t\rb,Heat,t', [2, 3]),
        ('user_id,title,datetime\na,"Up, Down",t,\nb,Heat,t,\n', [2, 3]),
        ('user_id,title,datetime,\na,"Up, Down",t\nb,Heat,t\n', [2, 3]),
        ('user_id, "title", datetime\na, "Up, Down" , t\nb,  "Heat", t\n', [2, 3]),
        ('\ufeffuser_id|title|datetime\na|Up, Down|t\n\ufeffuser_id|title|datetime\nb|Heat|t\n', [2, 4]),
        ("sep=^\nuser_id^title^datetime\na^Up, Down^t\nb^Heat^t\n", [3, 4]),
    ],
)  # fmt: skip
def test_a_csv_is_read_as_people_save_it(text, lines):
    rows = rows_of(text.encode())
    assert (rows["title"].tolist(), rows["line"].tolist()) == (["Up, Down", "Heat"], lines)


def test_a_bad_json_line_is_rejected_and_a_late_key_is_found():
    good = '{"user_id": 7, "title": 1917, "datetime": "2020-01-01 10:00"}\n'
    late = '{"user_id": "007", "title": "Heat", "datetime": 1577872800, "genres": ["Crime", "Drama"]}'
    log = clean_text(good + '\n{"user_id": \n[1]\n' + late, LENIENT)
    assert log.rejected[["line", "reason"]].to_numpy().tolist() == [[3, "not a JSON object"], [4, "not a JSON object"]]
    assert log.clicks[["user_id", "title"]].to_numpy().tolist() == [["007", "Heat"], ["7", "1917"]]
    assert log.titles.loc["Heat", "genres"] == "Crime, Drama"


def test_a_workbook_has_its_own_row_numbers_and_a_setting_for_the_sheet():
    rows = [["My log"], list(LOG), [7, 1917, datetime(2020, 1, 1)], [], ["007", "Up", datetime(2020, 1, 1, 10)]]
    found = rows_of(workbook((2, 1), notes=[["Read me"]], empty=[], may=rows))
    assert found[["line", "user_id", "title", "datetime"]].to_numpy().tolist() == [
        [5, "7", "1917", "2020-01-01 00:00:00"],
        [7, "007", "Up", "2020-01-01 10:00:00"],
    ]
    with pytest.raises(InputError, match=r"'may', 'june'.*\n.*files.sheet"):
        rows_of(both := workbook(may=rows, june=rows[:3]))
    assert len(rows_of(both, sheet="june")) == 1


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([7.0, 2.5, 1e15, float("nan"), None], ["7", "2.5", "1000000000000000", None, None]),
        ([2**70, 1.0, "007"], [str(2**70), "1", "007"]),
        ([Decimal("70.00"), Decimal("0.25")], ["70", "0.25"]),
        ([datetime(2020, 7, 1, 12, tzinfo=timezone(timedelta(hours=2)))], ["2020-07-01 12:00:00+02:00"]),
        ([date(2020, 7, 1)], ["2020-07-01"]),
        ([time(1, 2, 3), timedelta(hours=26), timedelta(seconds=-1.5)], ["01:02:03", "26:00:00", "-00:00:01.500000"]),
        ([UUID(int=1), b"ab", b"\xff"], [str(UUID(int=1)), "ab", "ff"]),
        ([["Crime", "Drama"], [], {"email": "x"}], ["Crime|Drama", None, None]),
    ],
)
def test_typed_values_become_plain_text(values, texts):
    assert values_as_text(values).to_pylist() == texts


def test_arrow_columns_keep_short_spellings_and_instants():
    assert as_text(pa.array([3600], pa.timestamp("s", "Asia/Tokyo"))).to_pylist() == ["1970-01-01 01:00:00Z"]
    assert as_text(pa.array([4.1, 3.0], pa.float32())).to_pylist() == ["4.1", "3"]


@pytest.mark.parametrize(
    ("content", "limit", "most"),
    [
        (HEADER + b"a," + b"x" * 101 + b",t\n", "most_field_characters", 100),
        (HEADER + b"\n" * 200 + b"a,X," + b" " * 200 + b"\n", "most_line_bytes", 100),
        (b"extra," * 5 + HEADER, "most_columns", 7),
        (LOG.to_parquet(), "most_columns", 2),
        (gzip.compress(HEADER + b"\n" * 3_000_000), "most_gigabytes", 0.001),
        (zipped({"log.csv": HEADER + b"\n" * 3_000_000}), "most_gigabytes", 0.001),
        (workbook(log=[list(LOG), *[[]] * 500, [None] * 500 + ["x"]]), "most_in_memory_gigabytes", 0.001),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_limit(content, limit, most):
    with pytest.raises(InputError, match=f"--set files.{limit}="):
        clean_text(content, f"files.{limit}={most}")


@pytest.mark.parametrize("late", [b'"rating": 4', b'"r\\u0061ting" : 4', b'"x": ["\\"", {"y": 1}], "rating":4'])
def test_a_key_that_first_appears_in_a_later_block_is_found(monkeypatch, late):
    monkeypatch.setattr(json_rows, "BLOCK_CHARACTERS", 10)
    row = b'{"user_id": "a", "title": "X\\": \\\\", "datetime": "2020-01-01 10:00"'
    rows = rows_of((row + b"}\n") * 3 + row + b", " + late + b"}\n")
    assert rows["rating"].tolist() == ["", "", "", "4"]
