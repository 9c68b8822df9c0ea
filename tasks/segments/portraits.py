"""The `portraits` step."""

from functools import partial, reduce
from operator import add

from matinee.report.privacy import smallest_group
from matinee.segments.findings import Segmentation
from matinee.segments.portraits import rules
from matinee.segments.portraits.findings import Portrait, Portraits
from matinee.segments.portraits.pivots import add_pivots
from matinee.segments.portraits.segment_lift import segment_lifts
from matinee.segments.portraits.segment_map import add_cells, cell_size
from matinee.segments.portraits.traits import add_traits
from matinee.segments.portraits.watch_share import watch_shares
from matinee.segments.projection import coordinates
from schemas.segments import FEATURES
from tasks.sampling import sample_rows
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Portrayed(Outcome):
    found: Portraits | None
    names: tuple[str, ...] = ()

    def artifacts(self) -> Artifacts:
        if self.found is None:
            return {}
        segments = [
            {
                "segment": one.segment,
                "name": name,
                "watch share": one.watch_share,
                "rule": one.rule and "; ".join(one.rule.conditions),
                "precision": one.rule and one.rule.precision,
                "recall": one.rule and one.rule.recall,
                "ndcg": one.backtest and one.backtest.ndcg,
                "lift": one.backtest and one.backtest.lift and one.backtest.lift.lift,
            }
            for name, one in zip(self.names, self.found.portraits, strict=True)
        ]
        return {"segment-portraits": segments} | {
            f"pivot-{pivot.title.lower().replace(' ', '-')}": [
                {"segment": name} | dict(zip(pivot.columns, counts, strict=True))
                for name, counts in zip(self.names, pivot.counts, strict=True)
            ]
            for pivot in self.found.pivots
        }


@step
def portraits(
    work: Work,
    segmentation: Segmentation | None,
    assigned: Table,
    habits: Table,
    viewers: Table,
    clicks: Table,
    titles: Table,
    backtest_scores: Table,
    follow_through: tuple[float, float],
    seed: int,
) -> Portrayed:
    """Describes each segment against the whole audience."""
    from matinee.segments.portraits.favourites import favourites, genre_matrix
    from matinee.segments.portraits.totals import shard_totals

    if segmentation is None:
        return Portrayed(found=None)
    names = {one.segment: one.name for one in segmentation.segments}
    ids, smallest, keys = list(names), smallest_group(viewers.rows), viewers.only("key")
    catalogue, scores = titles.read(["title", "genres"]), backtest_scores.read()
    genres, genre_names = genre_matrix(catalogue["genres"])
    sample = sample_rows(work, rules.SAMPLE, seed, assigned, habits, keys)
    size, judged = cell_size(coordinates(sample)), scores["key"].unique()
    total = partial(
        shard_totals, segments=ids, genres=genres, judged_keys=judged, cell_size=size, follow_through=follow_through
    )
    shards = work.gather(total, assigned, habits, keys, clicks)

    features = sample[[name for name in FEATURES.columns if name != "viewer" and name in sample]]
    rule = rules.find_rules(features, sample["segment"].to_numpy(), ids, smallest, seed)
    shares, traits = watch_shares([one.watching for one in shards]), add_traits([one.traits for one in shards], ids)
    by_title, by_genre = reduce(add, (one.titles for one in shards)), reduce(add, (one.genres for one in shards))
    lifts = segment_lifts(scores, [one.judged for one in shards], names, seed)
    each = [
        Portrait(
            segment=segment,
            watch_share=shares[row],
            traits=traits[segment],
            titles=favourites(by_title, row, catalogue["title"].array, smallest),
            genres=favourites(by_genre, row, genre_names, smallest),
            rule=rule[segment],
            backtest=lifts.get(segment),
        )
        for row, segment in enumerate(ids)
    ]
    cells, pivots = add_cells([one.cells for one in shards], size), add_pivots([one.pivots for one in shards])
    return Portrayed(found=Portraits(portraits=each, map=cells, pivots=pivots), names=tuple(names.values()))
