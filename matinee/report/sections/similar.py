"""The search for similar viewers, and the LSH curve."""

from itertools import cycle

from matinee.report.charts import Chart, Point, Scale, Series, colour, plot
from matinee.report.templating import Section, fill
from matinee.report.wording import counted, percent
from matinee.similar.findings import Banding, MeasuredBin, SimilarFindings

_TICKS = (0, 0.2, 0.4, 0.6, 0.8, 1)


def section(similar: SimilarFindings, smallest: int) -> Section:
    # Each distinct set is at least one viewer's, so more pairs than a smaller group can form need `smallest` viewers.
    fewest_pairs = (smallest - 1) * (smallest - 2) // 2 + 1 if smallest > 1 else 1
    measured = [one for one in similar.banding.measured if one.pairs >= fewest_pairs]
    chart = _curves(similar.banding, measured)
    return fill("similar", similar=similar, measured=measured, chart=chart, smallest=smallest)


def _curves(banding: Banding, measured: list[MeasuredBin]) -> Chart:
    series = []
    for position, (curve, dashes) in enumerate(zip(banding.curves, cycle(("dashed", "dotted", "dash-dot")))):
        points = [Point(x, y) for x, y in zip(curve.jaccard, curve.probability, strict=True)]
        name = f"{counted(curve.bands, 'band')} of {curve.rows}"
        if (curve.bands, curve.rows) == (banding.bands, banding.rows):
            series.append(Series(points, "ink", f"{name} (in use)", dots=False))
        else:
            series.append(Series(points, f"thin {dashes} {colour(position)}", name, dots=False))
    dots = [Point(one.mean_jaccard, one.share, 3.5, note=counted(one.pairs, "pair")) for one in measured]
    series.append(Series(dots, "ink", "Measured on this log", line=False))
    x = Scale("Overlap in taste (Jaccard similarity)", _TICKS)
    y = Scale("Chance of sharing a bucket", _TICKS, percent)
    return plot("The more alike two viewers, the surer they meet", series, x, y)
