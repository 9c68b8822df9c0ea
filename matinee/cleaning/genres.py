"""One spelling for each list of genres."""

import pandas as pd

SEPARATOR = ", "


def normalise_genres(genres: pd.Series) -> pd.Series:
    """Genres joined by `SEPARATOR`, each once, in the order given."""
    codes, lists = pd.factorize(genres)
    names = pd.Series(lists, dtype="str").str.split(r"[,|;]", regex=True).explode().astype("str").str.strip()
    names = names[names != ""].rename("name").reset_index().drop_duplicates()
    joined = (names["name"] + SEPARATOR).astype(object).groupby(names["index"]).sum().astype("str")
    return joined.str.removesuffix(SEPARATOR).reindex(codes).set_axis(genres.index)
