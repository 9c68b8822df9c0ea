"""Bring the history's database to this version of Prefect, running migrations only when they are needed."""

import sqlite3
from contextlib import closing
from pathlib import Path

import prefect
from filelock import FileLock
from prefect.server.database import provide_database_interface

SCHEMA = Path(__file__).with_name("schema.sql")


async def prepare_database(path: Path) -> None:
    """A new database starts from a dump of Prefect's migrated schema, which is far quicker than the migrations."""
    with FileLock(path.with_suffix(".lock")), closing(sqlite3.connect(path, timeout=60)) as database:
        if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            database.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {SCHEMA.read_text()} COMMIT;")
        if database.execute("PRAGMA user_version").fetchone()[0] != _version_number():
            await provide_database_interface().create_db()
            database.execute(f"PRAGMA user_version = {_version_number()}")


def _version_number() -> int:
    """3.10.2 is 3010002."""
    return int("".join(part.zfill(3) for part in prefect.__version__.split(".")[:3]))
