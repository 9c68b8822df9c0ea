"""The log, from the rows as they were read to clean clicks."""

from schemas.columns import column, table

VIEWER = column("int32", "The viewer's row in their shard's `viewers` table.", least=0)
ITEM = column("int32", "The title's row in the `titles` table.", least=0)
USER_ID = column("str", "The viewer's id, as the log spells it.")
KEY = column("uint64", "A stable hash of `user_id`, for sharding and sampling.")
TITLE = column("str", "The title, as the log spells it.")
MOVIE_ID = column("str", "The title's commonest id, where the log has ids.", nullable=True, required=False)
GENRES = column("str", "The title's genres, joined by a comma and a space.", nullable=True)
RELEASE_DATE = column("datetime64[us]", "When the title was released.", nullable=True)
RANK = column("int32", "The place in the list, from 1.", least=1)
TIME = column("datetime64[us]", "When the click was made, on the audience's clock.")
DURATION = column("float64", "Seconds watched, where the log has durations.", least=0, nullable=True, required=False)
RATING = column("float64", "The viewer's rating, where the log has ratings.", nullable=True, required=False)

TITLES = table(
    "titles", "One row per title, sorted by title; catalogue titles with no click included.",
    title=TITLE, movie_id=MOVIE_ID, genres=GENRES, release_date=RELEASE_DATE,
)  # fmt: skip
MOVIE_IDS = table(
    "movie_ids", "Every id under which the log or the catalogue has a title, sorted.",
    movie_id=column("str", "An id, as it is spelled there."), item=ITEM,
)  # fmt: skip
OFFERABLE = table("offerable", "The titles that may be recommended, sorted.", item=ITEM)
VIEWERS = table("viewers", "Per shard: every viewer with a clean click, sorted by id.", user_id=USER_ID, key=KEY)
CLICKS = table(
    "clicks", "Per shard: the clean clicks, sorted by viewer, time and title.",
    viewer=VIEWER, item=ITEM, time=TIME, duration=DURATION, rating=RATING,
)  # fmt: skip
SEEN = table(
    "seen", "Per shard: every title that a viewer must not be offered, once, sorted by viewer and title.",
    viewer=VIEWER, item=ITEM,
)  # fmt: skip
