"""One walk through the cuts: learn from the early periods, make lists for the judged ones, then learn from all."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from matinee.backtest.metrics import case_scores
from matinee.backtest.trial import LIST_LENGTH, POPULAR, RANKER, SOURCE, TRENDING
from matinee.recommending.cases import Cases
from matinee.recommending.evidence import Evidence, Features
from matinee.recommending.examples import examples_of
from matinee.recommending.first_clicks import FirstClicks
from matinee.recommending.histories import Histories
from matinee.recommending.network import Examples, Network, train
from matinee.recommending.past import pasts
from matinee.recommending.periods import Periods
from matinee.recommending.popularity import USUAL_HALF_LIFE, Popularity
from matinee.recommending.products import first_unseen
from matinee.recommending.ranker import Ranker, best_places
from matinee.recommending.settings import RankerSettings
from matinee.recommending.sources.neighbours import with_lsh_lists
from matinee.recommending.tallies import HALF_LIVES

MOST_TRAINING_CASES = 30_000
FEWEST_EXAMPLES = 20

LshLists = Callable[[int, np.ndarray], pd.DataFrame]
"""The LSH lists of some viewers at a cut."""


@dataclass(frozen=True)
class Learned:
    popularity: Popularity
    half_life: int
    """The position of the half-life at which trending did best before the judged periods."""
    ranker: Ranker | None
    lists: dict[str, np.ndarray]
    """Each method's lists for the cases of the judged periods, oldest period first."""


def learn(
    firsts: FirstClicks,
    tallies: pd.DataFrame,
    titles: pd.DataFrame,
    periods: Periods,
    settings: RankerSettings,
    seed: int,
    lsh_lists: LshLists | None = None,
) -> Learned:
    examples: list[Examples] = []
    lists: dict[str, list[np.ndarray]] = defaultdict(list)
    trending_gains = 1e-9 * (np.arange(len(HALF_LIVES)) == USUAL_HALF_LIFE)
    with_evidence = {RANKER, TRENDING, POPULAR}
    evidence = network = None
    for past in pasts(firsts, tallies, titles, periods, seed):
        evidence = Evidence.fit(past, settings.sources, evidence)
        if past.cut == periods.judged:
            network = _trained(examples, seed)
        share = MOST_TRAINING_CASES // max(1, periods.oldest_cut)
        cases = Cases.after(firsts, past.cut, share) if past.cut > periods.judged else Cases.after(firsts, past.cut)
        if not len(cases.viewers):
            continue
        viewers = past.histories(cases.viewers)
        if lsh_lists and "neighbours" in settings.sources:
            viewers = with_lsh_lists(viewers, cases.viewers, lsh_lists(past.cut, cases.viewers))
        candidates = evidence.candidates(viewers, settings)
        if past.cut > periods.judged:
            trending = [_trending(past.popularity, viewers, half_life) for half_life in range(len(HALF_LIVES))]
            trending_gains += [case_scores(listed, cases.wanted)["ndcg"].sum() for listed in trending]
        elif network:
            features = evidence.features(viewers, candidates)
            with_evidence |= {
                SOURCE + name for name, rows in features.of_source.items() if features.pairs[rows.start].any()
            }
            rivals = _rivals(Ranker(evidence, network), viewers, candidates, features, int(trending_gains.argmax()))
            for method, listed in rivals.items():
                lists[method].append(listed)
        examples.append(
            examples_of(evidence, cases, viewers, candidates, share, np.random.default_rng([seed, past.cut]))
        )

    ranker = Ranker(evidence, final) if evidence and network and (final := _trained(examples, seed)) else None
    # A source with nothing to go on, such as content in a log of bare ids, only repeats the order of the candidates.
    joined = {method: np.concatenate(parts) for method, parts in lists.items() if method in with_evidence}
    return Learned(past.popularity, int(trending_gains.argmax()), ranker, joined)


def _trained(examples: list[Examples], seed: int) -> Network | None:
    enough = sum(len(part.gains) for part in examples) >= FEWEST_EXAMPLES
    return train(Examples.join(examples), seed) if enough else None


def _trending(popularity: Popularity, viewers: Histories, half_life: int) -> np.ndarray:
    return first_unseen(viewers.seen, popularity.trending(half_life)[: popularity.known.sum()], LIST_LENGTH)


def _rivals(
    ranker: Ranker, viewers: Histories, candidates: np.ndarray, features: Features, half_life: int
) -> dict[str, np.ndarray]:
    """A source alone puts the same candidates in the order of its own score."""
    scores = {SOURCE + name: features.pairs[rows.start] for name, rows in features.of_source.items()}
    scores[RANKER] = ranker.scores(features, candidates)
    return {
        method: np.take_along_axis(candidates, best_places(np.where(candidates < 0, -np.inf, own), LIST_LENGTH), axis=1)
        for method, own in scores.items()
    } | {
        TRENDING: _trending(ranker.evidence.popularity, viewers, half_life),
        POPULAR: _trending(ranker.evidence.popularity, viewers, -1),
    }
