"""MovieLens, and MovieTweetings, which took its format. The CSV editions have headers, and need no adapter."""

from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.reading.exports.folders import Folder
from matinee.reading.exports.headerless import Fields, Lines, Shape, split

_RATINGS = ("user_id", "movie_id", "rating", "datetime")
_FLAGGED_GENRES = (
    "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama", "Fantasy",
    "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western",
)  # fmt: skip
_BEFORE_FLAGS = 6
"""Id, title, release date, video release date, IMDb address, and the flag for an unknown genre."""


def _items(lines: Lines) -> Fields:
    fields = split(lines, "|", _BEFORE_FLAGS + len(_FLAGGED_GENRES))
    movie_id, title, released = fields.columns[:3]
    flags = zip(fields.columns[_BEFORE_FLAGS:], _FLAGGED_GENRES, strict=True)
    named = [pc.if_else(pc.equal(flag, "1"), f"{genre}|", "") for flag, genre in flags]
    genres = pc.utf8_rtrim(pc.binary_join_element_wise(*named, ""), "|")
    days = pd.to_datetime(released.to_pandas(), format="%d-%b-%Y", errors="coerce").dt.strftime("%Y-%m-%d")
    return fields._replace(columns=[movie_id, title, pa.array(days.fillna("").tolist(), pa.string()), genres])


SHAPES = (
    Shape(_RATINGS, r"\d+::\d+::[\d.]+::\d+", partial(map, partial(split, separator="::", width=4))),
    Shape(
        ("movie_id", "title", "genres"),
        r"\d+::.*\(\d{4}\) ?::[^:]*",
        partial(map, partial(split, separator="::", width=3)),
    ),
    Shape(_RATINGS, r"\d+\t\d+\t\d\t\d+", partial(map, partial(split, separator="\t", width=4)), named="u.data"),
    Shape(("movie_id", "title", "release_date", "genres"), r"\d+\|.*(\|[01]){19}", partial(map, _items)),
)
FOLDERS = (
    Folder(("ratings.csv",), ("movies.csv",), extras=("tags.csv", "links.csv", "genome-*.csv")),
    Folder(("ratings.dat",), ("movies.dat",), extras=("tags.dat", "users.dat")),
    Folder(("u.data",), ("u.item",)),
)
