import asyncio
import sqlite3
from contextlib import closing


def layout(path):
    """Each table's and index's clauses, sorted, because the migrations emit constraints in no fixed order."""
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
        revision = database.execute("SELECT * FROM alembic_version").fetchall()
    return revision, {name: sorted(line.strip(" \t,") for line in sql.splitlines()) for name, sql in rows}


def test_the_stored_schema_equals_what_the_migrations_make(tmp_path):
    from prefect.server.database.configurations import AioSqliteConfiguration
    from prefect.server.database.dependencies import temporary_database_config

    from flows.server.database import prepare_database

    def prepare(path):
        with temporary_database_config(AioSqliteConfiguration(connection_url=f"sqlite+aiosqlite:///{path}")):
            asyncio.run(prepare_database(path))
        return layout(path)

    # A database with a table in it and no version is taken for an old one, and migrated.
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.execute("CREATE TABLE marker (x)")
    revision, migrated = prepare(tmp_path / "old.db")
    del migrated["marker"]

    assert "task_run" in migrated
    assert prepare(tmp_path / "new.db") == (revision, migrated)
