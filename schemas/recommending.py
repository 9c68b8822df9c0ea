"""What viewers are offered."""

from schemas.columns import column, table
from schemas.log import ITEM, RANK, VIEWER

SCORE = column("float64", "Higher is better. It never rises down a list.")
REASON = column("category", "Why the title is offered, in words for the viewer.")

TRENDING = table("trending", "Every title, most trending first.", rank=RANK, item=ITEM, score=SCORE, reason=REASON)
RECOMMENDATIONS = table(
    "recommendations", "Per shard: each viewer's list.", viewer=VIEWER, rank=RANK, item=ITEM, score=SCORE, reason=REASON
)
