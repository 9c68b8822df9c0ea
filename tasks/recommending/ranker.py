"""Step: the learned ranker, and its lists and its rivals' for the judged periods."""

from functools import partial

import numpy as np
import pandas as pd

from matinee.backtest.cuts import lsh_lists_at
from matinee.recommending.settings import RankerSettings
from matinee.recommending.tallies import HALF_LIVES
from matinee.recommending.trending import half_life_words
from matinee.similar.settings import SimilarSettings
from schemas.recommending import TITLE_VIEWERS
from tasks.recommending.periods import CutLog
from tasks.recommending.trial_lists import save_lists
from tasks.step import step
from tasks.stored import File, Outcome, Table
from tasks.work import Work


class Trained(Outcome):
    ranker: File | None
    """None if the log has too little to learn from."""
    lists: Table
    title_viewers: Table
    trending_label: str


@step
def ranker(
    work: Work, log: CutLog, titles: Table, settings: RankerSettings, similar: SimilarSettings | None, seed: int
) -> Trained:
    """Learns to rank candidates, from what viewers went on to click after earlier cuts."""
    from matinee.recommending.learning import learn
    from matinee.recommending.storage import write_ranker

    catalogue = titles.read()
    lsh = None
    if similar:
        viewers, clicks = log.viewers.read(), log.clicks.read()

        def lsh(cut: int, chosen: np.ndarray) -> pd.DataFrame:
            return lsh_lists_at(log.periods.time_of(cut), chosen, catalogue, viewers, clicks, similar, seed)

    learned = learn(log.first_clicks(), log.tallies.read(), catalogue, log.periods, settings, seed, lsh)
    counts = learned.popularity.viewers
    return Trained(
        ranker=work.save_file(partial(write_ranker, learned.ranker), ".npz") if learned.ranker else None,
        lists=save_lists(work, learned.lists),
        title_viewers=work.save(
            pd.DataFrame({"decayed": counts[learned.half_life], "ever": counts[-1]}), TITLE_VIEWERS
        ),
        trending_label=half_life_words(HALF_LIVES[learned.half_life] * log.periods.horizon_days),
    )
