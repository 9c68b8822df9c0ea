"""Whether personal lists beat trending, and so which of them were published."""

from matinee.backtest.findings import BacktestFindings
from matinee.backtest.lift import GroupLift
from matinee.backtest.trial import LSH_RECIPE, POPULAR, RANKER, SOURCE, TRENDING
from matinee.report.charts import Chart, Point, Scale, Series, colour, plot, spaced
from matinee.report.templating import Section, fill
from matinee.report.wording import day, plain

LABELS = {
    RANKER: "Personal lists",
    TRENDING: "Trending",
    POPULAR: "Most watched ever",
    LSH_RECIPE: "LSH recipe",
    f"{SOURCE}cowatch": "Co-watch graph alone",
    f"{SOURCE}sequence": "What came next alone",
    f"{SOURCE}rules": "Association rules alone",
    f"{SOURCE}content": "Genres and title words alone",
    f"{SOURCE}factors": "Matrix factorisation alone",
    f"{SOURCE}neighbours": "Similar viewers alone",
}


def section(findings: BacktestFindings, smallest: int) -> Section:
    measured = findings.measured
    if measured is None:
        return fill("backtest", backtest=findings, measured=None)
    by_history = {one.group: one for one in measured.by_history}
    by_period = {str(int(one.group) + 1): one for one in measured.by_period}
    return fill(
        "backtest",
        backtest=findings,
        measured=measured,
        smallest=smallest,
        labels={one.method: _label(one.method) for one in measured.methods},
        published=RANKER if findings.uses_ranker else TRENDING,
        by_history=by_history,
        by_period={f"{name}: {day(measured.starts[int(one.group)])}": one for name, one in by_period.items()},
        history_chart=_lifts("Lift by length of history", "Titles watched before", by_history, smallest),
        period_chart=_lifts("Lift by period", "Period", by_period, smallest),
    )


def _label(method: str) -> str:
    name = plain(method.removeprefix(SOURCE)).capitalize()
    return LABELS.get(method, f"{name} alone" if method.startswith(SOURCE) else name)


def _lifts(title: str, axis: str, groups: dict[str, GroupLift], smallest: int) -> Chart | None:
    """A dot and a whisker for each group that may be shown and has a bounded interval."""
    names, dots, whiskers = list(groups), [], []
    for place, one in enumerate(groups.values(), start=1):
        if one.viewers >= smallest and one.lift and one.lift.high is not None:
            dots.append(Point(place, one.lift.lift, 4, note=f"{one.lift.times()} ({one.lift.interval()})"))
            whiskers.append(Series([Point(place, one.lift.low), Point(place, one.lift.high)], colour(0), dots=False))
    if not dots:
        return None
    level = Series([Point(0.5, 1), Point(len(names) + 0.5, 1)], "thin dashed ink", "Level with trending", dots=False)
    series = [level, *whiskers, Series(dots, colour(0), "Lift, with its 95% interval", line=False)]
    ticks = spaced(range(1, len(names) + 1))
    x = Scale(axis, ticks, lambda place: names[int(place) - 1])
    return plot(title, series, x, Scale("Lift over trending"), height=210)
