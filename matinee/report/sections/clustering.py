"""How the number of segments and the clustering variant were chosen."""

from matinee.report import dendrogram
from matinee.report.charts import Chart, Point, Scale, Series, colour, plot, spaced
from matinee.report.templating import Section, fill
from matinee.report.wording import number
from matinee.segments.findings import Segmentation
from matinee.segments.fitting import Fitting, KChoice


def section(fitting: Fitting, found: Segmentation, smallest: int) -> Section:
    return fill(
        "clustering",
        fitting=fitting,
        found=found,
        choice=fitting.choice,
        charts=_curves(fitting.choice),
        weights=sorted((fitting.feature_weights or {}).items(), key=lambda pair: -pair[1]),
        dendrogram=dendrogram.chart(fitting.dendrogram, smallest) if fitting.dendrogram else None,
        smallest=smallest,
    )


def _curves(choice: KChoice) -> list[Chart]:
    """The elbow and the silhouette, each only if it has two points to compare."""
    inertia = {scores.k: scores.inertia for scores in choice.curve}
    silhouette = {scores.k: scores.silhouette for scores in choice.curve if scores.silhouette is not None}
    curves = (
        ("Elbow: where more segments stop helping", "Inertia (lower is tighter)", inertia, choice.elbow),
        ("Silhouette: how well they stand apart", "Silhouette (higher is better)", silhouette, choice.best_silhouette),
    )
    return [_curve(title, measure, scores, pick) for title, measure, scores, pick in curves if len(scores) > 1]


def _curve(title: str, measure: str, scores: dict[int, float], pick: int | None) -> Chart:
    points = [Point(k, score, note=f"k = {k}: {number(score, 2)}") for k, score in scores.items()]
    ring = [point._replace(radius=7) for point in points if point.x == pick]
    series = [Series(points, colour(0)), Series(ring, f"ring {colour(1)}", f"Points to k = {pick}", line=False)]
    ticks = spaced(list(scores))
    return plot(title, series, Scale("Number of segments, k", ticks), Scale(measure))
