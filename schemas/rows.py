"""The log's rows before they are clicks."""

from schemas.columns import column, table

_AS_READ = {
    "title": "The title.",
    "movie_id": "The title's id.",
    "genres": "The title's genres.",
    "release_date": "The title's release date.",
    "series": "The series that the title belongs to.",
}
_DETAILS = {name: column("category", text, nullable=True, required=False) for name, text in _AS_READ.items()}
_ROW = column("int64", "The row's place, from 0, among the rows of all files.", least=0)

RAW_ROWS = table(
    "raw rows", "A block of one file: the columns that matinee uses, as text.",
    line=column("int64", "The line on which the row starts.", least=1),
    fault=column("str", "Why the row is rejected, if its reader knows already.", nullable=True),
    user_id=column("str", "The viewer's id.", nullable=True, required=False),
    datetime=column("str", "When the click was made.", nullable=True, required=False),
    time_of_day=column("category", "The time, where it has a column of its own.", nullable=True, required=False),
    duration=column("category", "How long it lasted.", nullable=True, required=False),
    rating=column("category", "The viewer's rating.", nullable=True, required=False),
    **_DETAILS,
)  # fmt: skip
TYPED_ROWS = table(
    "typed rows", "Per shard: every row that was read, valid or not.",
    file=column("int32", "The file's place among the files.", least=0),
    row=_ROW,
    reason=column("category", "Why the row is rejected, if it is.", nullable=True),
    user_id=column("str", "The viewer's id.", nullable=True),
    time=column("datetime64[us]", "When the click was made, on the audience's clock.", nullable=True),
    duration=column("float64", "Seconds; infinite where unreadable.", nullable=True),
    rating=column("float64", "The viewer's rating; infinite where unreadable.", nullable=True),
    **_DETAILS,
)  # fmt: skip
REJECTIONS = table("rejections", "Per shard: the rejected rows.", row=_ROW, reason=column("category", "Why."))
CATALOGUE = table(
    "catalogue", "The rows of the file given as --titles.",
    **{name: column("str", text, nullable=True) for name, text in _AS_READ.items()},
)  # fmt: skip
