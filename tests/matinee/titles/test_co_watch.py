from collections import Counter
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from matinee.titles import co_watch
from matinee.titles.settings import CoWatchSettings


@pytest.mark.parametrize("pairs_per_block", [50, 10**6])
def test_links_are_the_strongest_of_brute_force(monkeypatch, pairs_per_block):
    monkeypatch.setattr(co_watch, "PAIRS_PER_BLOCK", pairs_per_block)
    rng = np.random.default_rng(0)
    clicks = pd.DataFrame(
        {"viewer": np.sort(rng.integers(0, 40, 400)), "item": rng.integers(0, 15, 400)}, dtype="int32"
    )
    histories = clicks.groupby("viewer")["item"].unique()
    shared = Counter(
        pair for one in histories for start in range(0, 15, 4) for pair in permutations(one[start : start + 4], 2)
    )
    viewers = clicks.groupby("item")["viewer"].nunique()
    rows = [(a, b, n, n / (viewers[a] + viewers[b] - n + 3)) for (a, b), n in sorted(shared.items()) if n >= 2]
    every = pd.DataFrame(rows, columns=["item", "linked_item", "viewers", "jaccard"])
    every = every.sort_values("jaccard", ascending=False, kind="stable")
    expected = every.groupby([every["item"], every["linked_item"] < 9]).head(2)

    watched = co_watch.stretches(clicks, 16, 4)
    links = co_watch.strongest_links(watched, np.arange(9), 2, CoWatchSettings(shrinkage_viewers=3))
    assert sorted(links.to_numpy().tolist()) == sorted(expected.to_numpy().tolist())
