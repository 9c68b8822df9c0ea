"""The backtest's verdict, which decides whether the ranker or trending is published."""

from datetime import datetime
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.backtest.lift import GroupLift, history_bands, lift_by, lift_of
from matinee.backtest.metrics import case_scores, coverage, novelty_bits
from matinee.backtest.trial import RANKER, TRENDING, Trial
from matinee.report.privacy import SMALLEST_GROUP
from matinee.report.wording import counted

Verdict = Literal["too_small", "loses", "ahead", "proved"]
SCORE_TYPES = {"key": "uint64", "period": "int32", "history": "int32", "ndcg": "float64", "trending_ndcg": "float64"}


class MethodScores(BaseModel):
    method: str
    ndcg: float
    recall: float
    hit_rate: float
    coverage: float
    novelty_bits: float | None


class Measured(BaseModel):
    overall: GroupLift
    methods: list[MethodScores]
    """Best NDCG first."""
    by_history: list[GroupLift]
    by_period: list[GroupLift]
    """Each `group` is a position in `starts`."""
    starts: list[datetime]
    horizon_days: float
    trending_label: str
    training_periods: int


class BacktestFindings(BaseModel):
    verdict: Verdict
    """`ahead` is a higher score that chance could explain; `proved` has its whole interval above 1."""
    lists: int
    min_lists: int
    measured: Measured | None = None
    """None when the log is too small."""

    @property
    def uses_ranker(self) -> bool:
        return self.verdict in ("ahead", "proved")

    def summary(self) -> dict[str, Any] | None:
        """`backtest` in summary.json."""
        if not self.measured:
            return None
        overall = self.measured.overall
        return {
            **overall.model_dump(include={"ndcg", "trending_ndcg"}),
            **(overall.lift.model_dump() if overall.lift else dict.fromkeys(("lift", "low", "high"))),
            "verdict": self.verdict,
            "lists": self.lists,
            "periods": len(self.measured.by_period),
            "horizon_days": self.measured.horizon_days,
        }

    def headline(self) -> str:
        """What is published, and why."""
        if not self.measured:
            return "Trending is published: the log is too small to tell whether personal lists would do better."
        if lift := self.measured.overall.lift:
            score = f"{lift.times()} trending (95% interval {lift.interval()})"
        else:
            score = "above 0 where trending scored 0" if self.uses_ranker else "0, as trending did"
        result = f"scored {score} in a backtest of {counted(self.lists, 'list')}"
        return {
            "proved": f"Personal lists are published: they {result}.",
            "ahead": f"Personal lists are published, but no lift is claimed: they {result}, which may be chance.",
            "loses": f"Trending is published, because personal lists did not beat it: they {result}.",
        }[self.verdict]

    def artifacts(self) -> dict[str, list[dict[str, Any]]]:
        """Tables for the Prefect UI, by key."""
        tables = {"backtest": [{"verdict": self.verdict, "lists": self.lists} | (self.summary() or {})]}
        if self.measured:
            tables["backtest-methods"] = [method.model_dump() for method in self.measured.methods]
        return tables


def judge(trial: Trial | None, min_lists: int, seed: int) -> tuple[BacktestFindings, pd.DataFrame]:
    """The findings; and each case's NDCG for the ranker and for trending, with no rows when the log is too small."""
    lists = len(trial.cases) if trial else 0
    if trial is None or lists < min_lists or trial.cases["key"].nunique() < SMALLEST_GROUP:
        nothing = pd.DataFrame(columns=list(SCORE_TYPES)).astype(SCORE_TYPES)
        return BacktestFindings(verdict="too_small", lists=lists, min_lists=min_lists), nothing

    by_method = {method: case_scores(titles, trial.wanted) for method, titles in trial.lists.items()}
    scores = trial.cases.reset_index(drop=True).assign(
        ndcg=by_method[RANKER]["ndcg"], trending_ndcg=by_method[TRENDING]["ndcg"]
    )
    scores = scores[list(SCORE_TYPES)].astype(SCORE_TYPES).sort_values(["period", "key"], ignore_index=True)
    methods = [_method_scores(trial, method, cases) for method, cases in by_method.items()]
    measured = Measured(
        overall=lift_of("all", scores, seed),
        methods=sorted(methods, key=lambda one: (-one.ndcg, one.method)),
        by_history=lift_by(scores, history_bands(scores["history"]), seed),
        by_period=lift_by(scores, scores["period"], seed),
        starts=trial.starts,
        horizon_days=trial.horizon_days,
        trending_label=trial.trending_label,
        training_periods=trial.training_periods,
    )
    verdict = _verdict(measured.overall)
    return BacktestFindings(verdict=verdict, lists=lists, min_lists=min_lists, measured=measured), scores


def _method_scores(trial: Trial, method: str, cases: pd.DataFrame) -> MethodScores:
    # Summed in sorted order, so that not even the last digit depends on the order of the cases.
    ndcg, recall, hit_rate = (np.sort(cases[name]).mean() for name in ("ndcg", "recall", "hit"))
    return MethodScores(
        method=method,
        ndcg=ndcg,
        recall=recall,
        hit_rate=hit_rate,
        coverage=coverage(trial.lists[method], trial.reach.shape[1]),
        novelty_bits=novelty_bits(trial.lists[method], trial.cases["period"].to_numpy(), trial.reach),
    )


def _verdict(overall: GroupLift) -> Verdict:
    if overall.lift is None:
        return "ahead" if overall.ndcg > 0 else "loses"
    if overall.lift.lift <= 1:
        return "loses"
    return "proved" if overall.lift.low > 1 else "ahead"
