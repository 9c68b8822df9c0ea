"""The step that links titles by their shared viewers."""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from matinee.shards import scramble
from matinee.titles.settings import CoWatchSettings
from schemas.titles import LINKS
from tasks.sampling import sample_rows
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work

if TYPE_CHECKING:
    from scipy.sparse import csr_array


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

    from matinee.titles.co_watch import strongest_links

    size = math.ceil(viewers.rows * settings.sample_clicks / clicks.rows)
    last = scramble(sample_rows(work, size, seed, viewers.only("key"))["key"].to_numpy(), seed).max()
    cut = partial(_stretches_of, last, seed, titles.rows, settings.stretch)
    watched = sparse.vstack(work.gather(cut, clicks.only("viewer", "item"), viewers.only("key")), format="csr")
    return work.save(strongest_links(watched, offerable.read()["item"].to_numpy(), count, settings), LINKS)


def _stretches_of(
    last: np.uint64, seed: int, titles: int, length: int, clicks: pd.DataFrame, viewers: pd.DataFrame
) -> "csr_array":
    from matinee.titles.co_watch import stretches

    sampled = scramble(viewers["key"].to_numpy(), seed) <= last
    return stretches(clicks[sampled[clicks["viewer"]]], titles, length)
