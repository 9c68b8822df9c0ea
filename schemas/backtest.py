"""What the backtest measured."""

from schemas.columns import column, table
from schemas.log import KEY

BACKTEST_SCORES = table(
    "backtest_scores",
    "One row per list that the backtest judged, sorted by period and key.",
    key=KEY,
    period=column("int32", "The period that judged the list, from 0.", least=0),
    history=column("int32", "The distinct titles that the viewer had clicked before the cut.", least=0),
    ndcg=column("float64", "NDCG@10 of the ranker's list.", least=0, most=1),
    trending_ndcg=column("float64", "NDCG@10 of the trending list.", least=0, most=1),
)
TRIAL_LISTS = table(
    "trial_lists",
    "Each method's list for each case of the judged periods, in the cases' order.",
    method=column("category", "What made the list."),
    **{r"item_\d+": column("int32", "The title at that rank, or -1.", least=-1, regex=True)},
)
