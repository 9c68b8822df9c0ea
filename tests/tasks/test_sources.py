import sqlite3
import threading
from argparse import Namespace
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import psycopg
import pytest

from flows.cli.schedule import _parameters
from flows.given import Given
from matinee.errors import InputError
from matinee.reading.addresses import hidden, revealed
from matinee.reading.file_settings import FileSettings
from schemas.settings import Settings
from tasks.ingest import ingest
from tasks.sources import Source, absolute, find_sources
from tasks.work import Work
from tests.support.forms import zipped
from tests.support.logs import clean_files
from tests.support.postgres import postgres

PASSWORD = "hunter2/s@cret"
CLICKS = """
CREATE TABLE clicks (user_id bigint, movie_id numeric(6, 1), watched_at timestamptz, duration interval, email text);
INSERT INTO clicks VALUES (9007199254740993, 10, '2020-07-01 12:00+02', '90 minutes', 'a@example.com'),
                          (NULL, 10, '2020-07-01 13:00+02', NULL, NULL);
CREATE TABLE films AS SELECT 10 movie_id, 'Heat: 100%' title, ARRAY['Crime', 'Drama'] genres, date '1995-12-15' released
"""
QUERIES = (
    "files.query=SELECT * FROM clicks",
    "files.titles_query=SELECT * FROM films WHERE title LIKE '%:%' AND ':x' > ''",
    "values.most_rejected_share=1",
)


@pytest.fixture(scope="module")
def database():
    with postgres("reader", PASSWORD) as address:
        url = f"postgresql://reader:{quote(PASSWORD, safe='')}@{address}/postgres"
        with psycopg.connect(url) as connection:
            connection.execute(CLICKS)
        yield url


def test_a_log_and_a_catalogue_come_from_postgresql(database):
    log = clean_files([database], *QUERIES, titles=database)
    assert log.clicks.to_numpy().tolist() == [
        ["9007199254740993", "Heat: 100%", pd.Timestamp("2020-07-01 10:00"), 5400]
    ]
    assert log.titles.loc["Heat: 100%", ["genres", "release_date"]].tolist() == [
        "Crime, Drama",
        pd.Timestamp("1995-12-15"),
    ]
    assert log.rejected[["line", "reason"]].to_numpy().tolist() == [[2, "no user_id"]]
    assert "hunter2" not in log.rejected.to_csv()


@pytest.mark.parametrize(
    ("old", "new", "query", "cause"),
    [
        ("cret", "cret", "SELECT * FROM nowhere", "does not exist"),
        ("cret", "cre", "SELECT 1", "authentication failed"),
        ("postgresql", "nosuch", "SELECT 1", "not a URL"),
        ("postgresql", "postgresql+pg8000", "SELECT 1", "pip install pg8000"),
        ("cret", "cret", "", "files.query"),
    ],
)
def test_a_failed_query_says_why_without_the_password(database, old, new, query, cause):
    with pytest.raises(InputError, match=cause) as caught:
        find_sources([database.replace(old, new)], None, FileSettings(query=query))
    assert "hunter2" not in str(caught.value)


def test_a_schedule_stores_no_password_and_can_still_connect(database):
    stored = _parameters(Namespace(logs=[database], titles=database, out=Path("out"), config=None, set=QUERIES))
    assert "hunter2" not in str(stored)
    assert len(clean_files(stored["logs"], *QUERIES, titles=stored["titles"]).clicks) == 1


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("postgresql://me:a/b?c#d@host:5432/db?password=x", "postgresql://host:5432/db"),
        ("postgresql://me:a@b@host/db", "postgresql://host/db"),
        ("https://token@host/log.csv", "https://host/log.csv"),
        ("https://host:8443/log.csv?to=a@b&signature=x", "https://host:8443/log.csv"),
    ],
)
def test_credentials_are_hidden_and_two_urls_stay_two(url, public):
    name = hidden(url)
    assert name.rpartition("#")[0] == public
    assert (hidden(name), revealed(name), revealed(hidden(url + "&page=2"))) == (name, url, url + "&page=2")


def test_a_query_is_known_by_the_columns_that_are_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = absolute("sqlite:///log.db")

    def digest_after(statement):
        with closing(sqlite3.connect(tmp_path / "log.db")) as connection:
            connection.executescript(statement)
        return find_sources([url], None, FileSettings(query="SELECT * FROM log"))[0][0].sha256

    monkeypatch.chdir(tmp_path.parent)
    first = digest_after("CREATE TABLE log AS SELECT 'a' user_id, 'X' title, 1600000000 datetime, 'x' email")
    assert digest_after("UPDATE log SET email = 'y'") == first
    assert digest_after("UPDATE log SET title = 'Y'") != first


def test_a_download_needs_its_token_and_never_shows_it():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/log?token=hunter2" else 403)
            self.end_headers()
            self.wfile.write(b"user_id,title,datetime\na,X,2020-01-01 10:00\n")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/log?token=hunter2"
        try:
            assert len(clean_files([url]).clicks) == 1
            with pytest.raises(InputError, match="HTTP 403") as caught:
                clean_files([url + "0"])
        finally:
            server.shutdown()
    assert "hunter2" not in str(caught.value)


def test_a_worker_finds_fetched_rows_in_the_cache_and_no_unused_column(tmp_path):
    (tmp_path / "log.zip").write_bytes(
        zipped({"log.csv": "user_id,title,datetime,email\na,X,1600000000,a@example.com"})
    )
    settings, work = Settings(), Work(tmp_path / "cache", afresh=True)
    given = Given.found([str(tmp_path / "log.zip")], None, settings)
    given.store_fetched(work, settings)
    sent = [Source.model_validate_json(source.model_dump_json()) for source in given.logs]
    (file,) = ingest.function(work, sent, None, settings.files, settings.columns, None).files
    assert file.blocks.read().drop(columns="fault").to_dict("records") == [
        {"user_id": "a", "title": "X", "datetime": "1600000000", "line": 2}
    ]
