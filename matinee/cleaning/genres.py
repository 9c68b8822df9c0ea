"""One spelling for each genre, and for each list of genres."""

import numpy as np
import pandas as pd

SEPARATOR = ", "


def normalise_genres(genres: pd.Series, rows: pd.Series) -> pd.Series:
    """Genres joined by `SEPARATOR`, each once, in the order given. `rows` weighs each list."""
    codes, distinct = pd.factorize(genres)
    lists = pd.Series(distinct, dtype="str")
    lists = lists.mask(lists.str.fullmatch(r"\[.*\]|\{.*\}"), lists.str[1:-1])
    names = lists.str.split(r"[,|;]", regex=True).explode().astype("str").str.strip(" \t\r\n\"'")
    names = names[names != ""]
    weights = np.bincount(codes + 1, weights=rows, minlength=len(lists) + 1)[1:]
    names = _usual_spelling(names, weights[names.index]).rename("name").reset_index().drop_duplicates()
    joined = (names["name"] + SEPARATOR).astype(object).groupby(names["index"]).sum().astype("str")
    return joined.str.removesuffix(SEPARATOR).reindex(codes).set_axis(genres.index)


def _usual_spelling(names: pd.Series, weights: np.ndarray) -> pd.Series:
    """Mixed case before all capitals or none, then the commonest, then sort order."""
    spellings = pd.DataFrame({"name": names.array, "rows": weights}).groupby("name", as_index=False).sum()
    spellings["mixed"] = ~(spellings["name"].str.islower() | spellings["name"].str.isupper())
    spellings = spellings.sort_values(["mixed", "rows", "name"], ascending=[False, False, True])
    usual = spellings.groupby(spellings["name"].str.casefold())["name"].transform("first")
    return names.map(usual.set_axis(spellings["name"])).astype("str")
