"""What the rating models learn about titles."""

from schemas.columns import column, table
from schemas.log import ITEM

TITLE_OFFSETS = table(
    "title_offsets", "One row per title.",
    offset=column("float64", "How far above the mean the title is rated, in standard deviations."),
)  # fmt: skip
LEARNED = {
    "baseline": table("nothing_more", "The baseline learns nothing but its offsets."),
    "factorisation": table(
        "rating_factors", "One row per title.", **{r"factor_\d+": column("float64", "A latent factor.", regex=True)}
    ),
    "rules": table(
        "rating_rules", "Whoever gave A an x gives `item` a y. Sorted by `item` and `trigger`.",
        item=ITEM,
        trigger=column("int32", "A's row in the `titles` table, times the number of levels, plus x's level.", least=0),
        support=column("int32", "The viewers that the rule rests on.", least=1),
        departure=column("float64", "Their mean departure from the baseline, in standard deviations."),
    ),
}  # fmt: skip
