"""The step that links titles by their shared viewers."""

import math
from functools import partial

import numpy as np
import pandas as pd

from matinee.titles.settings import CoWatchSettings
from schemas.titles import LINKS
from tasks.segments.sampling import sample_rows
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work


@step
def co_watch(
    work: Work,
    clicks: Table,
    viewers: Table,
    titles: Table,
    offerable: Table,
    count: int,
    settings: CoWatchSettings,
    seed: int,
) -> Table:
    from scipy import sparse

    from matinee.titles.co_watch import stretches, strongest_links

    keys = viewers.only("key")
    sampled = sample_rows(work, math.ceil(viewers.rows * settings.sample_clicks / clicks.rows), seed, keys)
    parts = work.gather(partial(_clicks_of, sampled["key"].to_numpy()), clicks.only("viewer", "item"), keys)
    watched = sparse.vstack([stretches(part, titles.rows, settings.stretch) for part in parts], format="csr")
    return work.save(strongest_links(watched, offerable.read()["item"].to_numpy(), count, settings), LINKS)


def _clicks_of(keys: np.ndarray, clicks: pd.DataFrame, viewers: pd.DataFrame) -> pd.DataFrame:
    return clicks[viewers["key"].isin(keys).to_numpy()[clicks["viewer"]]]
