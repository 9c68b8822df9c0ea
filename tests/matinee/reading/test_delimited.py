import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.errors import InputError
from matinee.reading import delimited
from tasks import rejected
from tests.support.logs import LENIENT, clean_text

HEADER = "user_id,title,datetime\n"


def test_ids_and_titles_stay_as_typed():
    log = clean_text(HEADER + "007,NA,2020-01-01 10:00\n7,None,2020-01-01 10:00\nNA,1917,2020-01-01 10:00\n")
    assert log.clicks[["user_id", "title"]].to_numpy().tolist() == [["007", "NA"], ["7", "None"], ["NA", "1917"]]


@pytest.mark.parametrize(
    ("middle", "titles", "faults"),
    [
        ('b,12" Single,2020-01-02 10:00\n', ['12" Single'], []),
        ('b,"12 Single,2020-01-02 10:00\n', [], [[3, "unclosed quote"]]),
        ('b,"Two\nlines",2020-01-02 10:00\nb,X,never\n', ["Two\nlines"], [[5, "unreadable datetime"]]),
        ("\n\nb,Up, Down,2020-01-02 10:00\n", [], [[5, "wrong number of fields"]]),
        ('b,"Open,2020-01-02 10:00\nb,Shut",2020-01-03 10:00\n', ['Shut"'], [[3, "unclosed quote"]]),
    ],
)
def test_no_row_vanishes_behind_a_quote(middle, titles, faults):
    log = clean_text(f'{HEADER}a,First,2020-01-01 10:00\n{middle}c,"Last, The",2020-01-04 10:00\n', LENIENT)
    assert log.clicks["title"].tolist() == ["First", *titles, "Last, The"]
    assert log.rejected[["line", "reason"]].to_numpy().tolist() == faults


@given(
    rows=st.lists(st.tuples(st.text('ab"\n ', max_size=6), st.booleans()), max_size=12),
    block=st.sampled_from([16, 64, 10_000]),
)
def test_lines_are_numbered_as_the_csv_module_numbers_them(rows, block):
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerows([["user_id", "title", "datetime"], ["0", "Kept", "2020-01-01 10:00"]])
    bad_lines = []
    for number, (title, is_bad) in enumerate(rows, 1):
        bad_lines += [file.getvalue().count("\n") + 1] * is_bad
        writer.writerow([f"{number:02}", f"x{title}x", "never" if is_bad else "2020-01-01 10:00"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "BLOCK_CHARACTERS", block)
        log = clean_text(file.getvalue(), LENIENT)
    assert log.rejected["line"].tolist() == bad_lines
    assert log.clicks["title"].tolist() == ["Kept", *(f"x{title}x" for title, is_bad in rows if not is_bad)]


def test_usual_names_epochs_and_bars_are_understood():
    log = clean_text(
        "\ufeffuserId,movieId,rating,timestamp,email\r\n1,10,4.5,964982703,a@example.com\r\n",
        titles="movieId,title,genres\n10,Heat (1995),Action|Crime\n11,Unseen,(no genres listed)\n",
    )
    assert log.clicks.astype(str).to_numpy().tolist() == [["1", "Heat (1995)", "2000-07-30 18:45:03", "4.5"]]
    assert log.titles.loc["Heat (1995)", "genres"] == "Action, Crime"
    assert log.titles.loc["Heat (1995)", "release_date"].year == 1995
    assert log.titles["genres"].isna()["Unseen"]


def test_the_time_zone_converts_only_times_that_say_where_they_are():
    text = HEADER + "a,X,2020-07-01T10:00:00Z\nb,X,1593597600000\nc,X,2020-07-01 10:00\nd,X,2020-07-01 12:00+02:00\n"
    assert clean_text(text, "values.time_zone=Europe/London").clicks["time"].dt.hour.tolist() == [11, 11, 10, 11]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (HEADER, "no rows"),
        ("user_id,title\na,X\n", "no datetime column"),
        ("user_id,viewer,title,datetime\n", "'user_id' and 'viewer'"),
        (HEADER + "a,X,2020-01-01 10:00\na,X,soon\n", "1 for unreadable datetime, first in .* on line 3"),
        (HEADER.encode() + b"a,Am\xe9lie,2020-01-01 10:00\n", "files.encoding"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        clean_text(text)


def test_lines_keep_their_numbers_across_small_pieces_blocks_and_stretches(monkeypatch):
    monkeypatch.setattr(delimited, "PIECE_BYTES", 8)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 3000)
    monkeypatch.setattr(rejected, "ROWS_PER_STRETCH", 100)
    title = "\n".join(["A long title"] * 8)
    rows = "".join(f'{n},"{title}",2020-01-01 10:00\n{n},X,2020-01-02 10:00\n{n},Ragged\n' for n in range(60))
    log = clean_text(HEADER + rows, LENIENT)
    assert log.rejected["line"].tolist() == list(range(11, 602, 10))
    assert set(log.clicks["title"]) == {title, "X"}
