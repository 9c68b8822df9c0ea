"""Step: tables as they are published, with ids and titles in the place of codes."""

from functools import partial

import pandas as pd

from matinee.reading.text import as_plain_text
from schemas.published import PUBLISHED
from tasks.step import step
from tasks.stored import Outcome, Part, Table
from tasks.work import Work


class Spelled(Outcome):
    tables: dict[str, Table]


@step
def spell_out(work: Work, tables: dict[str, Table], viewers: Table, titles: Table) -> Spelled:
    """Puts the log's own ids and titles into the tables that will be published.

    A column `<x>_item` becomes `<x>_title` and `<x>_movie_id`, which are missing where it is -1.
    """
    catalogue = titles.read()

    def spelled(name: str, table: Table) -> Table:
        shards = [viewers.only("user_id")] if "user_id" in PUBLISHED[name].columns else []
        return Table(parts=tuple(work.gather(partial(_spell, work, name, catalogue), table, *shards)))

    return Spelled(tables={name: spelled(name, table) for name, table in tables.items()})


def _spell(
    work: Work, name: str, titles: pd.DataFrame, coded: pd.DataFrame, viewers: pd.DataFrame | None = None
) -> Part:
    schema = PUBLISHED[name]
    columns = {heading: _as_text(values) for heading, values in coded.items() if heading not in ("viewer", "item")}
    if viewers is not None:
        columns["user_id"] = viewers["user_id"].array.take(coded["viewer"].to_numpy())
    if "item" in coded:
        details = [heading for heading in titles if heading in schema.columns and heading not in columns]
        columns |= {heading: titles[heading].array.take(coded["item"].to_numpy()) for heading in details}
    for heading in [heading for heading in columns if heading.endswith("_item")]:
        role, items = heading.removesuffix("_item"), columns.pop(heading).to_numpy()
        for detail in titles.columns.intersection(["title", "movie_id"]):
            columns[f"{role}_{detail}"] = titles[detail].array.take(items, allow_fill=True)
    order = [heading for heading in schema.columns if heading in columns]
    frame = pd.DataFrame({heading: columns[heading] for heading in (*order, *columns)}, copy=False)
    return work.save_part(frame, schema, for_lookup=True)


def _as_text(values: pd.Series) -> pd.api.extensions.ExtensionArray:
    return as_plain_text(values.array) if values.dtype == "category" else values.array
