"""Known exports, simulated from their documented shapes."""

import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.reading.exports import headerless, known_folder, own_sheet
from matinee.reading.exports.episodes import series_of
from matinee.reading.values import TRAILER
from tests.support.households import activity
from tests.support.logs import LENIENT, clean_files, clean_text

FILMS = [("0000007", 'Léon, the 12" Cut (1994)', "Crime|Drama"), ("7", "Heat: Redux (1995)", "Action")]
RATINGS = [("1", "0000007", "4", "978300760"), ("1", "7", "5", "978302109"), ("2", "7", "3", "978301968")]


def write(folder, files, encoding="utf-8"):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding=encoding)
    return folder


def joined(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


def as_csv(rows, header):
    return pd.DataFrame(rows, columns=header.split(",")).to_csv(index=False)


def raw(data, name="file"):
    sheet = own_sheet(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig"), name)
    return pd.concat(sheet.read({role: place for place, role in enumerate(sheet.header)}))


@pytest.fixture(scope="module")
def plain():
    films = {movie_id: details for movie_id, *details in FILMS}
    return clean_text(
        as_csv([(*row, *films[row[1]]) for row in RATINGS], "user_id,movie_id,rating,datetime,title,genres")
    )


DAT = {"ratings.dat": joined(RATINGS, "::"), "movies.dat": joined(FILMS, "::"), "users.dat": "1::F::1::10::48067\n"}
CSV = {
    "ratings.csv": as_csv(RATINGS, "userId,movieId,rating,timestamp"),
    "movies.csv": as_csv(FILMS, "movieId,title,genres"),
    "tags.csv": "userId,movieId,tag,timestamp\n9,7,funny,978300000\n",
    "links.csv": "movieId,imdbId,tmdbId\n7,0114709,862\n",
}
FLAGS = ["0|0|0|0|0|0|1|0|1" + "|0" * 10, "0|1" + "|0" * 17]
U = {
    "u.data": joined(RATINGS, "\t"),
    "u.item": joined([(*FILMS[0][:2], "01-Jan-1994", "", "", FLAGS[0]), (*FILMS[1][:2], "", "", "", FLAGS[1])], "|"),
    "u1.base": joined(RATINGS, "\t"),
}


@pytest.mark.parametrize(("files", "encoding"), [(DAT, "utf-8"), (DAT, "latin-1"), (CSV, "utf-8"), (U, "latin-1")])
def test_a_ratings_folder_gives_the_table_of_a_clean_csv(tmp_path, plain, files, encoding):
    found = clean_files([write(tmp_path, files, encoding)])
    assert len(found.clicks) == 3
    pd.testing.assert_frame_equal(found.clicks, plain.clicks)
    pd.testing.assert_frame_equal(found.titles, plain.titles)


def test_a_folder_with_another_table_is_not_taken_for_a_dataset(tmp_path):
    assert known_folder(write(tmp_path, CSV)) == ([tmp_path / "ratings.csv"], tmp_path / "movies.csv")
    assert known_folder(write(tmp_path, {"ratings-2.csv.gz": ""})) is None


def test_the_prize_folder(tmp_path):
    files = {
        "combined_data_1.txt": "1:\n30,3,2005-09-06\n40,5,2005-05-13\n2:\n30,4,2004-01-02\n",
        "movie_titles.csv": '1,2003,Café, "Noir", Too\n2,NULL,"Weird" Al\n',
        "probe.txt": "1:\n30\n",
        "qualifying.txt": "1:\n50,2005-12-19\n",
    }
    found = clean_files([write(tmp_path, files, "latin-1")])
    assert found.clicks[["user_id", "title", "rating"]].to_numpy().tolist() == [
        ["30", '"Weird" Al', 4],
        ["30", 'Café, "Noir", Too', 3],
        ["40", 'Café, "Noir", Too', 5],
    ]
    assert found.titles["release_date"].dropna().to_dict() == {'Café, "Noir", Too': pd.Timestamp(2003, 1, 1)}


@given(
    st.lists(st.sampled_from([b"2:", b"31:", b"", b"5,3,2005-01-01", b"5,3", b'"\xff,\x00,']), max_size=12),
    st.integers(1, 60),
    st.sampled_from([b"\n", b"\r\n"]),
)
def test_every_prize_line_is_a_row_of_its_film_whatever_the_blocks(lines, block_bytes, ending):
    lines, expected = [b"1:", *lines], []
    for number, line in enumerate(lines, 1):
        if line.endswith(b":"):
            film = line[:-1].decode()
        elif line:
            expected.append((number, film if line.count(b",") == 2 else "wrong number of fields"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(headerless, "BLOCK_BYTES", block_bytes)
        rows = raw(ending.join(lines))
    assert list(zip(rows["line"], rows["fault"].fillna(rows["movie_id"].astype("str")), strict=True)) == expected


def test_a_broken_line_is_rejected_under_its_own_number():
    found = clean_text("1::7::4::978300760\n\n1::7\n2::7::x::978300760\n", LENIENT)
    assert found.rejected[["line", "reason"]].to_numpy().tolist() == [
        [3, "wrong number of fields"],
        [4, "unreadable rating"],
    ]


def test_the_uk_log_has_an_unnamed_first_column():
    found = clean_text(
        ",datetime,duration,title,genres,release_date,movie_id,user_id\n"
        '58773,2017-01-01 01:15:09,900.0,"Salt, Too","Comedy, Drama",NOT AVAILABLE,26bd,1dea\n'
    )
    assert found.clicks.to_numpy().tolist() == [["1dea", "Salt, Too", pd.Timestamp("2017-01-01 01:15:09"), 900]]


def test_the_account_export_in_its_folder(tmp_path):
    text = activity(
        ("Ann", "2023-07-01 23:30:00", "00:45:10", "Moss: Season 1: Roots (Episode 1)", ""),
        ("Ann", "2023-07-01 23:28:00", "00:00:30", "Moss: Season 1_hook_primary_16x9", "HOOK"),
        ("Kids", "2023-01-02 09:00:00", "01:30:00", "Mission: Improbable", ""),
    )
    files = {"CONTENT_INTERACTION/ViewingActivity.csv": text, "PROFILES/Profiles.csv": "Profile Name\nAnn\n"}
    found = clean_files([write(tmp_path, files)], "values.time_zone=Europe/London")
    assert found.clicks.to_numpy().tolist() == [
        ["Ann", "Moss", pd.Timestamp("2023-07-02 00:30"), 2710],
        ["Kids", "Mission: Improbable", pd.Timestamp("2023-01-02 09:00"), 5400],
    ]
    assert found.rejected[["line", "reason"]].to_numpy().tolist() == [[3, TRAILER]]
    assert "Telly" not in found.rejected.to_csv()


def test_a_profiles_history_keeps_each_episode_of_a_day():
    found = clean_text('Title,Date\n"Moss: Season 1: Roots","1/25/24"\n"Moss: Season 1: Spores","1/25/24"\n')
    assert found.clicks[["title", "time"]].to_numpy().tolist() == [["Moss", pd.Timestamp(2024, 1, 25)]] * 2


def test_episodes_roll_up_and_films_stay_whole():
    episodes = {
        "Star Trek: Discovery: Season 2: Brother (Episode 1)": "Star Trek: Discovery",
        "Money Heist: Part 1: Episode 5": "Money Heist",
        "The Queen's Gambit: Limited Series: Openings": "The Queen's Gambit",
        "Dark: Staffel 2: Anfänge und Enden (Folge 1)": "Dark",
        "Élite: Temporada 3: Carla": "Élite",
        "Lupin\u00a0: Saison\u00a01\u00a0: Chapitre 1": "Lupin",
        "Stranger Things: Stranger Things 4: Chapter One: The Hellfire Club": "Stranger Things",
        "American Horror Story: Asylum: Tricks and Treats (Episode 2)": "American Horror Story",
        "Some Show: Episode 4": "Some Show",
    }
    films = [
        "Mission: Impossible", "Star Wars: Episode IV", "Star Wars: Episode IV: A New Hope", "Kill Bill: Vol. 1",
        "The Twilight Saga: Breaking Dawn: Part 2", "John Wick: Chapter 3: Parabellum", "Wedding Season", "",
    ]  # fmt: skip
    titles = pd.Series([*episodes, *films], index=[*episodes, *films], dtype="str")
    assert series_of(titles).dropna().to_dict() == episodes
