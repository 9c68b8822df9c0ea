"""The branch that learns a ranker, tests it against trending, and makes each viewer's list."""

from dataclasses import dataclass

from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.recommending.backtest import Backtest, backtest, backtest_lsh
from tasks.recommending.lists import recommendations, trending
from tasks.recommending.periods import periods
from tasks.recommending.ranker import ranker
from tasks.stored import Table


@dataclass(frozen=True)
class Recommended:
    lists: Table
    trending: Table
    backtest: Backtest


def recommend(log: CleanLog, offerable: Table, lsh_lists: Table, settings: Settings) -> Recommended:
    seed, with_neighbours = settings.seed, "neighbours" in settings.ranker.sources
    cut = periods(log.clicks, log.viewers, log.findings.last_click, settings.backtest, seed)
    trained = ranker(cut, log.titles, settings.ranker, settings.similar if with_neighbours else None, seed)
    recipe = backtest_lsh(cut, log.titles, settings.similar, seed)
    judged = backtest(cut, trained.lists, recipe, log.titles, trained.trending_label, settings.backtest.min_lists, seed)
    popular = trending(trained.title_viewers, log.clicks, offerable, cut.periods)
    listed = recommendations(
        trained.ranker,
        judged.findings,
        popular,
        cut.periods,
        log.titles,
        log.viewers,
        log.clicks,
        log.seen,
        lsh=lsh_lists if with_neighbours else None,
        settings=settings.ranker,
        length=settings.lists.length,
    )
    return Recommended(listed.lists, popular, judged)
