"""Steps: the LSH recipe's lists for the judged periods, and the verdict on every method."""

import numpy as np

from matinee.backtest.cuts import as_rows, judged_cases, trial_of
from matinee.backtest.findings import BacktestFindings, judge
from matinee.backtest.trial import LSH_RECIPE
from matinee.recommending.first_clicks import FirstClicks
from matinee.similar.recipe import lsh_lists
from matinee.similar.settings import SimilarSettings
from schemas.backtest import BACKTEST_SCORES
from tasks.recommending.periods import CutLog
from tasks.recommending.trial_lists import read_lists, save_lists
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Backtest(Outcome):
    findings: BacktestFindings
    scores: Table

    def artifacts(self) -> Artifacts:
        return self.findings.artifacts()


@step
def backtest_lsh(work: Work, log: CutLog, titles: Table, settings: SimilarSettings, seed: int) -> Table:
    """Runs the LSH recipe at each judged cut."""
    catalogue, viewers, clicks = titles.read(), log.viewers.read(), log.clicks.read()
    judged = judged_cases(FirstClicks.of(clicks, log.periods), log.periods)
    chosen = {log.periods.time_of(cut): cases.viewers for cut, cases in judged.items() if len(cases.viewers)}
    lists = lsh_lists(catalogue, viewers, clicks, chosen, settings, seed)
    rows = [as_rows(lists[moment], codes) for moment, codes in chosen.items()]
    return save_lists(work, {LSH_RECIPE: np.concatenate(rows)} if rows else {})


@step
def backtest(
    work: Work, log: CutLog, lists: Table, lsh: Table, titles: Table, trending_label: str, min_lists: int, seed: int
) -> Backtest:
    """Scores each method's lists against what the viewers went on to click."""
    trial = None
    if lists.rows:
        methods, keys = read_lists(lists) | read_lists(lsh), log.viewers.read(["key"])["key"].to_numpy()
        trial = trial_of(methods, log.first_clicks(), keys, titles.rows, log.periods, trending_label)
    findings, scores = judge(trial, min_lists, seed)
    return Backtest(findings=findings, scores=work.save(scores, BACKTEST_SCORES))
