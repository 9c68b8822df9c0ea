"""The rows of a SQL query."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from matinee.errors import InputError
from matinee.reading.addresses import revealed, scrubbed
from matinee.reading.opening import Opening
from matinee.reading.rows import Sheet
from matinee.reading.typed import typed_rows, values_as_text

BLOCK_ROWS = 100_000


@contextmanager
def query_sheet(opening: Opening) -> Iterator[Sheet]:
    """The transaction is never committed."""
    setting, query = opening.setting("query")
    engine = _engine(opening.name)
    if not query:
        raise InputError(f'{opening.name} needs a query.\nGive one: --set {setting}="SELECT * FROM my_table".')
    try:
        with engine.connect() as connection:
            streaming = connection.execution_options(stream_results=True, no_parameters=True)
            with streaming.exec_driver_sql(query) as result:
                yield Sheet(list(result.keys()), partial(_read, result, opening))
    except SQLAlchemyError as error:
        cause = scrubbed(str(getattr(error, "orig", error)), revealed(opening.name))
        raise InputError(f"Cannot query {opening.name}: {cause}\nCheck the URL and {setting}.") from None


def _engine(name: str) -> sql.Engine:
    try:
        url = sql.make_url(revealed(name))
        url = url.set(drivername="postgresql") if url.drivername == "postgres" else url
        if url.get_backend_name() == "sqlite" and "uri" not in url.query and not Path(url.database or "").is_file():
            raise InputError(
                f"There is no database at {name}.\nAn absolute path takes four slashes: sqlite:////data/x."
            )
        return sql.create_engine(url, poolclass=sql.NullPool)
    except ImportError as error:
        package = "'matinee[postgres]'" if error.name == "psycopg" else error.name
        raise InputError(f"{name} needs a driver that is not installed.\nRun: pip install {package}") from None
    except (SQLAlchemyError, ValueError):
        raise InputError(
            f"{name} is not a URL that fsspec or SQLAlchemy knows.\nCheck it, or install its SQLAlchemy dialect."
        ) from None


def _read(result: sql.CursorResult, opening: Opening, columns: dict[str, int]) -> Iterator[pd.DataFrame]:
    first, size = 1, 0
    for rows in result.partitions(BLOCK_ROWS):
        values = list(zip(*rows, strict=True))
        texts = {role: values_as_text(values[place]) for role, place in columns.items()}
        opening.keep_within("most_gigabytes", (size := size + sum(text.nbytes for text in texts.values())) / 1e9)
        yield typed_rows(texts, first + np.arange(len(rows)), {})
        first += len(rows)
