"""Fitting segments: the axes, the choice of k, the variants side by side, and their evaluation."""

from dataclasses import dataclass
from operator import attrgetter

from matinee.segments.clustering import Clustering
from matinee.segments.fitting import Fitting
from matinee.segments.projection import Projection
from matinee.segments.variants import VARIANTS
from schemas.settings import Settings
from tasks.segments.evaluate import evaluate
from tasks.segments.famd import famd
from tasks.segments.select_k import select_k
from tasks.segments.variants import Fit, cluster
from tasks.stored import Table


@dataclass(frozen=True)
class Fitted:
    """`clustering` and `fitting` are None when there is a `why_none`."""

    projection: Projection
    left_out: dict[str, str]
    clustering: Clustering | None
    fitting: Fitting | None
    why_none: str | None


def fit_segments(habits: Table, viewers: Table, settings: Settings) -> Fitted:
    chosen, seed = settings.segments, settings.seed
    space = famd(habits, viewers, settings.famd, seed)
    selection = select_k(
        space.points,
        k=chosen.k,
        k_range=(chosen.k_min, chosen.k_max),
        min_viewers=chosen.min_viewers,
        silhouette_sample=chosen.silhouette_sample,
        kmeans=chosen.kmeans.model_copy(update={"starts": chosen.curve_starts}),
        seed=seed,
    )

    def fit(name: str) -> Fit:
        sections = {section: attrgetter(section)(settings) for section in VARIANTS[name].sections}
        return cluster.named(name)(name, habits, space.points, selection.k, sections, seed)

    fits = {name: fit(name) for name in chosen.variants()}
    found = evaluate(habits, space.points, selection, fits, chosen.method, chosen.silhouette_sample, seed)
    return Fitted(space.projection, space.left_out, found.clustering, found.fitting, found.why_none)
