import numpy as np
import pandas as pd
import pytest

from matinee.reading.dates import parse_release_dates
from matinee.reading.numbers import parse_durations
from matinee.reading.strays import usual_days
from matinee.reading.times import parse_times

TIMES = pd.Series(pd.date_range("2019-01-01", periods=300, freq="104729s", unit="us"))


def text(values):
    return pd.Series(values, dtype="str")


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%S.000Z", "%Y-%m-%d %H:%M:%S UTC", "%Y/%m/%d %H:%M:%S", "%d.%m.%Y %H:%M:%S", "%Y%m%d%H%M%S",
        "%m/%d/%y, %I:%M:%S %p", "%A, %B %d, %Y at %I:%M:%S%p", "%d-%b-%Y %H:%M:%S", "%a, %d %b %Y %H:%M:%S GMT",
    ],
)  # fmt: skip
def test_times_written_by_strftime_are_read_back(form):
    order = "month-first" if form.startswith("%m") else "day-first"
    read = parse_times(
        text([*TIMES.dt.strftime(form), None, "never", "31/02/2019 10:00", "2019-01-01 25:00"]), "UTC", order
    )
    assert read[:-4].tolist() == TIMES.tolist()
    assert read[-4:].isna().all()


def test_offsets_and_epochs_move_to_the_audiences_clock_and_other_times_stay():
    written = ["2020-07-01 07:30-03:30", "1593601200", "1593601200000", "2020-07-01 11:00 UTC", "2020-07-01 12:00"]
    assert set(parse_times(text(written), "Europe/London", "day-first")) == {pd.Timestamp("2020-07-01 12:00")}


def test_serial_dates():
    read = parse_times(text(["45322.5", "45322,25", None]), "UTC", "day-first", serials=True)
    assert read[:2].tolist() == [pd.Timestamp("2024-01-31 12:00"), pd.Timestamp("2024-01-31 06:00")]


def test_release_dates():
    written = ["1955", "1955.0", "Jan 1955", "1/1/55", "1st January 1955", "19550101", "20090", "1955-01-01T00:00:00Z"]
    assert set(parse_release_dates(text(written), "day-first")) == {pd.Timestamp("1955-01-01")}


def test_durations():
    same = ["5400", "5,400.0", "5 400", "01:30:00", "90:00", "90 min", "1.5h", "1h 30m", "PT1H30M", "0 days 01:30:00"]
    read = parse_durations(text([*same, "25:00:00", "-0:00:01", "long", "1e999", "n/a"]), "point", "seconds")
    np.testing.assert_array_equal(read, [5400] * len(same) + [90_000, -1, np.inf, np.inf, np.nan])
    assert parse_durations(text(["1,5", "1.000,5", "1:30"]), "comma", "hours").tolist() == [5400, 3_601_800, 5400]


@pytest.mark.parametrize(
    ("more", "usual"),
    [({2500: 1}, (0, 99)), ({-900: 1, 500: 2, 2500: 1}, (0, 99)), ({500: 30}, (0, 500)), ({120: 1}, (0, 120))],
)
def test_only_a_few_far_clicks_are_strays(more, usual):
    assert usual_days(pd.Series(dict.fromkeys(range(100), 50) | more).sort_index()) == usual


def test_a_sparse_log_has_no_strays():
    assert usual_days(pd.Series(1, index=[*range(0, 4000, 40), 4300])) == (0, 4300)
