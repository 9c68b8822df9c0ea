"""Methods' lists for the judged periods, to and from their table."""

import numpy as np
import pandas as pd

from matinee.backtest.trial import LIST_LENGTH
from schemas.backtest import TRIAL_LISTS
from tasks.stored import Table
from tasks.work import Work

ITEMS = [f"item_{rank + 1}" for rank in range(LIST_LENGTH)]


def save_lists(work: Work, lists: dict[str, np.ndarray]) -> Table:
    rows = pd.DataFrame(np.concatenate([np.empty((0, LIST_LENGTH), np.int32), *lists.values()]), columns=ITEMS)
    codes = np.repeat(np.arange(len(lists)), [len(listed) for listed in lists.values()] or 0)
    return work.save(rows.assign(method=pd.Categorical.from_codes(codes, list(lists))), TRIAL_LISTS)


def read_lists(table: Table) -> dict[str, np.ndarray]:
    return {str(method): rows[ITEMS].to_numpy() for method, rows in table.read().groupby("method", observed=True)}
