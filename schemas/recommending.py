"""What the ranker learns from, and what viewers are offered."""

from matinee.recommending.tallies import SUMS
from schemas.columns import column, table
from schemas.log import ITEM, RANK, VIEWER

SCORE = column("float64", "Higher is better. It never rises down a list.")
REASON = column("category", "Why the title is offered, in words for the viewer.")

TALLIES = table(
    "tallies", "Each title's new viewers in each period, sorted by period and title.",
    period=column("int32", "Whole periods before now.", least=0),
    item=ITEM,
    earliest=column("float64", "The age of the first of those clicks, in periods.", least=0),
    latest=column("float64", "The age of the last.", least=0),
    **dict.fromkeys(SUMS, column("float64", "A sum over those clicks.")),
)  # fmt: skip
TITLE_VIEWERS = table(
    "title_viewers", "One row per title.",
    decayed=column("float64", "Its viewers, decayed at the half-life that did best.", least=0),
    ever=column("float64", "Its viewers.", least=0),
)  # fmt: skip
TRENDING = table(
    "trending",
    "Every title that may be offered, most trending first.",
    rank=RANK,
    item=ITEM,
    score=SCORE,
    reason=REASON,
)
RECOMMENDATIONS = table(
    "recommendations", "Per shard: each viewer's list.",
    viewer=VIEWER, rank=RANK, item=ITEM, score=SCORE, reason=REASON,
    because_item=column("int32", "The watched title that the reason names, or -1.", least=-1),
    predicted_rating=column(
        "float64", "The rating that the viewer would give, where the log has ratings.", nullable=True, required=False
    ),
)  # fmt: skip
