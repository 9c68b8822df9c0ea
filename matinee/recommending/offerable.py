"""Which titles may be offered."""

from pathlib import Path

import pandas as pd

from matinee.reading.dates import year_in_title
from matinee.settings import Section


class CatalogueSettings(Section):
    available: Path | None = None
    """A file of titles or movie ids, one a line. Only these are recommended."""
    excluded: Path | None = None
    """A file of titles or movie ids, one a line. These are never recommended, even if available."""


def known_names(titles: pd.DataFrame, movie_ids: pd.DataFrame) -> pd.DataFrame:
    """`kind`, `name` and `item`: each title as it is shown, with and without its year, and by each of its ids."""
    shown = titles["title"]
    has_year = year_in_title(shown).notna()
    year = titles["release_date"].dt.year.astype("Int64").astype("str")
    spellings = [shown, shown[has_year].str[: -len("(1996)")].str.rstrip(), (shown + " (" + year + ")")[~has_year]]
    by_title = pd.concat(spellings).dropna().rename_axis("item").reset_index(name="name")
    by_id = movie_ids.rename(columns={"movie_id": "name"})
    return pd.concat([by_title.assign(kind="title"), by_id.assign(kind="movie_id")], ignore_index=True)


def match_titles(listed: pd.DataFrame, known: pd.DataFrame, *, widely: bool) -> pd.DataFrame:
    """`line` and `item`, for the lines of `read_title_list` that name a title. Failing an exact match, case is ignored.

    A line can name one title by its name and another by its id, as `300` does. `widely`, it names both. Otherwise it is
    read as most of the file's lines are.
    """
    exact = listed.merge(known, on=["kind", "name"])
    rest = listed[~_line_kinds(listed).isin(_line_kinds(exact))]
    found = pd.concat([exact, _loose(rest).merge(_loose(known), on=["kind", "name"])]) if len(rest) else exact
    found = found[["line", "kind", "item"]].drop_duplicates(ignore_index=True)

    is_id = found["kind"] == "movie_id"
    id_lines, title_lines = found.loc[is_id, "line"], found.loc[~is_id, "line"]
    # Where a row's id is one of the films that bear its title, the id tells which remake is meant.
    agreed = found["line"].isin(found.loc[found.duplicated(["line", "item"]), "line"])
    torn = found["line"].isin(id_lines) & found["line"].isin(title_lines) & ~agreed
    usual = is_id == (id_lines.nunique() > title_lines.nunique())
    return found.loc[(is_id | ~agreed) & (~torn | usual | widely), ["line", "item"]]


def _line_kinds(names: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(names[["line", "kind"]])


def _loose(names: pd.DataFrame) -> pd.DataFrame:
    """Without what a reader would not call a difference: case, spacing, curly apostrophes, how accents are encoded."""
    plain = names["name"].str.normalize("NFKC").str.casefold().str.replace("’", "'")
    return names.assign(name=plain.str.replace(r"\s+", " ", regex=True))
