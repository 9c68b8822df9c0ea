"""One row for each title, whatever the log's rows say of it."""

import numpy as np
import pandas as pd

from matinee.cleaning.editions import DETAILS
from matinee.cleaning.genres import normalise_genres
from matinee.errors import InputError
from matinee.reading.dates import UNIT, year_in_title

REPAIRS = {
    "remake": "remake told apart by its year",
    "genres_mended": "genres set to the title's commonest",
    "date_mended": "release date set to the title's commonest",
}


def settle_titles(
    editions: pd.DataFrame, catalogue: pd.DataFrame | None, *, split_remakes: bool
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The titles, every id of each, and the editions with their `item` (-1 for none) and a flag for each repair."""
    known = _with_catalogue(editions, catalogue)
    known = known.assign(
        genres=normalise_genres(known["genres"], known["rows"]), release_date=known["release_date"].astype(UNIT)
    )
    plain_name = known["title"].fillna(known["movie_id"].map(_commonest(known, "movie_id", "title")).astype("str"))
    known["title"] = plain_name = known["series"].fillna(plain_name).fillna(known["movie_id"])
    if split_remakes:
        known["title"] = _told_apart(known)

    names = pd.Index(known.loc[known["counts"], "title"].dropna().unique()).sort_values()
    details = {column: _commonest(known, "title", column).reindex(names) for column in DETAILS[1:4]}
    titles = pd.DataFrame(details).rename_axis("title").reset_index()

    item = names.get_indexer(known["title"]).astype(np.int32)
    settled = titles.reindex(item).set_axis(known.index)
    flags = {
        "remake": known["title"] != plain_name,
        "genres_mended": settled["genres"].notna() & (settled["genres"] != known["genres"]),
        "date_mended": settled["release_date"].notna() & (settled["release_date"] != known["release_date"]),
    }
    titles["release_date"] = titles["release_date"].fillna(year_in_title(titles["title"]))
    if titles["movie_id"].isna().all():
        del titles["movie_id"]
    ids = known[["movie_id"]].assign(item=item)[item >= 0].dropna().drop_duplicates()
    editions = pd.concat([editions[DETAILS], pd.DataFrame({"item": item, **flags})[: len(editions)]], axis=1)
    return titles, ids.sort_values(["movie_id", "item"], ignore_index=True), editions


def _with_catalogue(editions: pd.DataFrame, catalogue: pd.DataFrame | None) -> pd.DataFrame:
    """The editions with their gaps filled, then the catalogue's own. Those of rejected rows alone do not count."""
    editions = editions.assign(counts=editions["rows"] > 0)
    if catalogue is None:
        return editions
    listed = catalogue.dropna(subset="movie_id").sort_values(DETAILS).groupby("movie_id").first()
    if not editions["movie_id"].isin(listed.index).any():
        raise InputError(
            "No movie_id of the log is in the catalogue given by --titles.\n"
            "Both files need a movie_id column, spelled alike: ids are text, so 007 is not 7."
        )
    filled = editions.fillna(listed.reindex(editions["movie_id"]).set_axis(editions.index))
    unwatched = listed[~listed.index.isin(editions.loc[editions["counts"], "movie_id"])]
    return pd.concat([filled, unwatched.reset_index().assign(rows=0, counts=True)], ignore_index=True)


def _told_apart(known: pd.DataFrame) -> pd.Series:
    """The titles, with the year added where films of several years share one. A series spans years, and stays whole."""
    year = _commonest(known, "movie_id", "release_date").dt.year.reindex(known["movie_id"]).set_axis(known.index)
    dated = known.assign(year=year.where(known["series"].isna()))
    usual = _commonest(dated, "title", "year").reindex(known["title"]).set_axis(known.index)
    year = dated["year"].fillna(usual)
    remade = year.where(known["counts"]).groupby(known["title"]).transform("nunique") > 1
    # A title that ends in a year has been told apart already.
    remade &= year_in_title(known["title"].where(remade)).isna()
    return known["title"].mask(remade, known["title"] + " (" + year.astype("Int64").astype("str") + ")")


def _commonest(known: pd.DataFrame, by: str, column: str) -> pd.Series:
    """For each `by`, the value with most rows; ties go to the first in sort order."""
    totals = known.loc[known["counts"], [by, column, "rows"]].groupby([by, column], as_index=False)["rows"].sum()
    return totals.sort_values("rows", ascending=False, kind="stable").drop_duplicates(by).set_index(by)[column]
