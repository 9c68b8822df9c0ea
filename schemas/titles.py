"""What is known of titles."""

from schemas.columns import column, table
from schemas.log import GENRES, ITEM, RANK, RELEASE_DATE

LINKS = table(
    "links", "Each title's strongest links in the co-watch graph, sorted by title.",
    item=ITEM, linked_item=ITEM,
    viewers=column("int32", "Sampled viewers who watched both within one stretch of their history.", least=1),
    jaccard=column("float64", "Those, over the viewers of either title plus the shrinkage.", least=0, most=1),
)  # fmt: skip
SIMILAR_TITLES = table(
    "similar_titles", "For every title, those most like it that may be offered.",
    item=ITEM, rank=RANK, similar_item=ITEM,
    score=column("float64", "Co-watch Jaccard plus weighted content cosine. It never rises down a list.", least=0),
    reason=column("category", "What the two have in common, in words for the viewer."),
)  # fmt: skip
RULES = table(
    "rules", "Viewers who watched the antecedent titles also watched the title.",
    antecedent_item=ITEM,
    second_antecedent_item=column("int32", "The second title on the left of the rule, or -1.", least=-1),
    item=ITEM,
    support=column("float64", "The share of viewers who watched all the rule's titles.", least=0, most=1),
    confidence=column("float64", "Of the antecedent's viewers, the share who watched the title.", least=0, most=1),
    lift=column("float64", "Confidence, over the share of all viewers who watched the title.", least=0),
    viewers=column("int32", "Viewers who watched all the rule's titles.", least=1),
)  # fmt: skip
AUDIENCES = table(
    "audiences", "One row per title: who watched it, and lately.",
    item=ITEM,
    viewers=column("int64", "Viewers who clicked the title.", least=0),
    clicks=column("int64", "Its clean clicks.", least=0),
    recent_viewers=column("int64", "Its viewers in the period that ends with the log's last click.", least=0),
    earlier_viewers=column("int64", "Its viewers in the period before that.", least=0),
    trend=column("float64", "Recent over earlier viewers, smoothed. Above 1 is rising.", least=0),
)  # fmt: skip
TITLE_FIGURES = table(
    "titles", "One row per title: its audience, its trend and its place in the co-watch graph.",
    **{"item": ITEM, "genres": GENRES, "release_date": RELEASE_DATE} | AUDIENCES.columns,
    degree=column("float64", "The share of the graph's other titles that it is linked to.", least=0, most=1),
    closeness=column("float64", "One over its mean distance to the titles it reaches, times their share.", least=0),
    betweenness=column("float64", "The share of shortest paths between other titles that pass through it.", least=0),
    eigenvector=column("float64", "High where its neighbours are central themselves.", least=0),
    katz=column("float64", "The walks that end at it, with longer ones counting less.", least=0),
)  # fmt: skip
