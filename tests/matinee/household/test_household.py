"""From a log to the household's figures and sections."""

import tempfile
from pathlib import Path

import pytest

from flows.reading import read_log
from matinee.report.sections.household import sections
from schemas.settings import Settings
from tasks.household import household_viewing
from tasks.sources import find_sources
from tasks.step import Inline, scheduled_by
from tasks.work import Work
from tests.support.households import activity, simulated_activity


def described(text):
    with tempfile.TemporaryDirectory() as folder, scheduled_by(Inline(Work(Path(folder)))):
        (log := Path(folder, "log.csv")).write_text(text)
        reading = read_log(*find_sources([str(log)], None), Settings())
        return household_viewing(reading.clean, reading.typed, 600).findings


def page(found):
    return " ".join("".join(section.findings + section.body for section in sections(found)).split())


@pytest.fixture(scope="module")
def worked():
    return described(
        activity(
            ("Zed", "2024-01-05 20:10:00", "02:00:00", "<b>Ferry</b>", ""),
            ("Zed", "2024-01-05 20:20:00", "00:00:00", "Moons", ""),
            ("Zed", "2024-01-05 22:20:00", "00:30:00", "Moons", ""),
            ("Ann", "2024-01-05 20:00:00", "00:30:00", "Moss: Season 1: A", ""),
            ("Ann", "2024-01-05 21:00:00", "00:30:00", "Moss: Season 1: B", ""),
            ("Ann", "2024-01-05 21:30:00", "00:30:00", "Moss: Season 1: C", ""),
            ("Ann", "2024-01-05 22:00:00", "00:06:00", "Moss: Season 1: D", ""),
            ("Ann", "2024-01-05 22:37:00", "00:24:00", "Moss: Season 1: D", ""),
        )
    )


def test_a_worked_evening(worked):
    (ann, zed), together = worked.profiles, worked.together
    assert (ann.amount, zed.amount, together.series_amount) == pytest.approx((2, 2.5, 2))
    assert [(film.title, film.amount) for film in together.films] == [("<b>Ferry</b>", 2), ("Moons", 0.5)]
    assert together.by_weekday_and_hour[4][20:23] == pytest.approx([2.5, 1, 1])
    assert together.by_month == {2024: pytest.approx([4.5] + [0] * 11)}
    assert (ann.sittings.by_length, zed.sittings.by_length) == ([1, 0, 1, 0, 0], [0, 0, 0, 1, 0])
    assert (ann.binges.longest_plays, zed.binges, ann.follow_through) == (3, None, 0.8)


def test_the_page_names_no_profile_and_titles_stay_text(worked):
    text = page(worked)
    assert "Profile 1, <strong>44%" in text
    assert "Friday from 20:00 to 21:00" in text
    assert "&lt;b&gt;Ferry" in text
    assert not any(word in text for word in ("Ann", "Zed", "<b>"))


def test_each_simulated_profile_shows_its_own_habit():
    kids, parent, _ = described(simulated_activity(60)).profiles
    assert {one.title for one in kids.series} == {"Pip and Moss", "Rocket Otters"}
    assert sum(sum(day[12:]) for day in kids.by_weekday_and_hour) == 0
    assert parent.sittings.median_minutes > kids.sittings.median_minutes


def test_dates_alone_give_plays_by_weekday_and_binges_by_day():
    text = page(described("Title,Date\n" + "".join(f"Moss: Season 1: {name},1/25/24\n" for name in "ABC")))
    assert "Plays by weekday" in text
    assert '3 plays of <strong class="typed">Moss</strong> in one day' in text
    assert not any(word in text for word in ("sitting", "Hours", "Profile"))


@pytest.mark.parametrize(("viewers", "is_described"), [(10, True), (11, False)])
def test_only_a_household_is_described(viewers, is_described):
    found = described("user_id,datetime,title\n" + "".join(f"{n},2024-01-05 20:00:00,Moss\n" for n in range(viewers)))
    assert (found is not None and "Top titles" in page(found)) == is_described
