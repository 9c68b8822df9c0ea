"""How the number of segments and the clustering variant were chosen."""

from matinee.report.charts import Chart, Point, Scale, Series, colour, plot
from matinee.report.templating import Section, fill
from matinee.report.wording import number
from matinee.segments.fitting import Fitting, KChoice

_MOST_TICKS = 12


def section(found: Fitting) -> Section:
    return fill(
        "clustering", choice=found.choice, charts=_curves(found.choice), variants=found.variants, best=found.best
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
    ticks = list(scores)[:: 1 + len(scores) // _MOST_TICKS]
    return plot(title, series, Scale("Number of segments, k", ticks), Scale(measure))
