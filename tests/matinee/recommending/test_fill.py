import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from matinee.recommending.fill import fill_lists


def pairs(lists):
    rows = [(viewer, item) for viewer, items in enumerate(lists) for item in items]
    return pd.DataFrame(rows, columns=["viewer", "item"], dtype="int32")


@given(
    st.lists(st.tuples(st.permutations(range(9)), st.integers(0, 9), st.integers(0, 4)), min_size=1),
    st.permutations(range(9)),
)
def test_lists_are_filled_as_a_plain_loop_would(viewers, order):
    seen = [sorted(items[:cut]) for items, cut, _ in viewers]
    own = [items[cut : cut + count] for items, cut, count in viewers]
    filled = fill_lists(pairs(own), pairs(seen), len(viewers), np.array(order), 4)
    wanted = [
        [*mine, *(item for item in order if item not in [*mine, *old])][:4] for mine, old in zip(own, seen, strict=True)
    ]
    assert filled[["viewer", "item"]].to_numpy().tolist() == pairs(wanted).to_numpy().tolist()
    assert filled["rank"].tolist() == [rank for items in wanted for rank in range(1, len(items) + 1)]
