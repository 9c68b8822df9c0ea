"""The Netflix Prize: a line `1:` names the film of the ratings that follow it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from matinee.reading.exports.folders import Folder
from matinee.reading.exports.headerless import Fields, Lines, Shape, split


def _ratings(blocks: Iterator[Lines]) -> Iterator[Fields]:
    films = pa.array([""])
    for lines in blocks:
        names_film = pc.match_substring_regex(lines.text, r"^\d+:$").to_numpy(zero_copy_only=False)
        headings = lines.where(names_film)
        # A block can begin in the middle of the last block's last film.
        films = pa.concat_arrays([films[-1:], pc.utf8_rtrim(headings.text, ":")])
        fields = split(lines.where(~names_film), ",", 3)
        yield fields._replace(columns=[*fields.columns, films.take(np.searchsorted(headings.numbers, fields.numbers))])


SHAPES = (
    Shape(("user_id", "rating", "datetime", "movie_id"), r"\d+:", _ratings),
    Shape(
        ("movie_id", "release_date", "title"),
        r"\d+,(\d{4}|NULL),.+",
        partial(map, partial(split, separator=",", width=3, open_ended=True)),
        named="movie_titles",
    ),
)
FOLDERS = (
    Folder(("combined_data_*.txt",), ("movie_titles.*",)),
    Folder(("mv_*.txt", "training_set/mv_*.txt"), ("movie_titles.*",)),
)
