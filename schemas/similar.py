"""Similar viewers, from top titles to the neighbours' lists."""

from schemas.columns import column, table
from schemas.log import ITEM, RANK, VIEWER

CLICK_COUNT = column("int32", "How often the viewer clicked the title.", least=1)
SET_KEY = column("uint64", "A hash of the set's shingles, the same on every shard.")

TOP_TITLES = table(
    "top_titles", "Per shard: each viewer's most clicked titles, sorted by viewer and rank.",
    viewer=VIEWER, rank=RANK, item=ITEM, clicks=CLICK_COUNT,
)  # fmt: skip
MEMBERS = table(
    "members", "Per shard: the set of each viewer whose set is not empty, sorted by viewer.",
    viewer=VIEWER, set_key=SET_KEY,
)  # fmt: skip
SETS = table(
    "sets", "The distinct sets, one row per shingle, sorted by key and shingle.",
    set_key=SET_KEY,
    shingle=column("int32", "A genre's place in sort order; in a log with no genres, the item.", least=0),
)  # fmt: skip
SIGNATURES = table(
    "signatures", "One row per distinct set, in key order, and one column per hash function.",
    **{r"^hash_\d+$": column("uint32", "The least hash among the set's shingles.", regex=True)},
)  # fmt: skip
BAND_KEYS = table(
    "band_keys", "One row per distinct set, in key order, and one column per band.",
    **{r"^band_\d+$": column("uint64", "A hash of the signature's values in this band.", regex=True)},
)  # fmt: skip
BUCKETS = table(
    "buckets", "One row per distinct set, in key order, and one column per band.",
    **{r"^band_\d+$": column("int32", "The set's bucket within this band.", least=0, regex=True)},
)  # fmt: skip
THEIR_TITLES = table(
    "their_titles", "The top titles of a few viewers per set, one viewer after another.",
    item=ITEM, clicks=CLICK_COUNT,
)  # fmt: skip
NEIGHBOUR_SPANS = table(
    "neighbour_spans", "Per shard: where each neighbour's rows lie in `their_titles`, sorted by viewer and rank.",
    viewer=VIEWER, rank=RANK,
    start=column("int64", "The first row.", least=0),
    titles=column("int64", "The number of rows.", least=1),
)  # fmt: skip
NEIGHBOURS = table(
    "neighbours", "Per shard: each viewer's nearest viewers, sorted by viewer and rank.",
    viewer=VIEWER, rank=RANK,
    neighbour_id=column("str", "The neighbour's `user_id`; they can be on any shard."),
    shared_bands=column("int32", "In how many bands the two share a bucket.", least=1),
    jaccard=column("float64", "The exact Jaccard of the two sets.", least=0, most=1),
)  # fmt: skip
CUT_SHORT = table("cut_short", "Per shard: the viewers whose search reached its limit.", viewer=VIEWER)
LSH_RECOMMENDATIONS = table(
    "lsh_recommendations", "Per shard: the titles from each viewer's neighbours, sorted by viewer and rank.",
    viewer=VIEWER, rank=RANK, item=ITEM,
)  # fmt: skip
