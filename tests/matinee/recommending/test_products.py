import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from matinee.recommending.products import Shortlists, along, dots, first_unseen

RNGS, SIZES = st.integers(0, 2**32).map(np.random.default_rng), st.integers(1, 12)


def table(rng, *shape):
    """Small whole numbers, half of them 0: sums are exact, and ties are common."""
    return rng.integers(1, 5, shape) * (rng.random(shape) < 0.5)


def as_paths(*tables):
    return tuple(map(sparse.csr_array, tables))


@given(RNGS, SIZES, SIZES, SIZES, SIZES)
def test_products_equal_the_whole_product_at_the_candidates(rng, viewers, between, titles, width):
    left, right = table(rng, viewers, between), table(rng, between, titles)
    candidates = rng.integers(-1, titles, (viewers, width))
    expected, real = np.take_along_axis(left @ right, candidates, axis=1), candidates >= 0
    np.testing.assert_array_equal(along(as_paths(left, right), candidates), expected * real)
    np.testing.assert_array_equal(dots(left, right.T, candidates)[real], expected[real])


@given(RNGS, SIZES, SIZES, SIZES)
def test_first_unseen_skips_what_was_seen_and_pads(rng, viewers, titles, length):
    seen, order = table(rng, viewers, titles), rng.permutation(titles)[: rng.integers(titles + 1)]
    expected = [([title for title in order if not own[title]] + [-1] * length)[:length] for own in seen]
    assert first_unseen(sparse.csr_array(seen), order, length).tolist() == expected


@given(RNGS, SIZES, st.integers(1, 40), st.lists(st.integers(0, 6), min_size=1, max_size=4), SIZES)
def test_each_turn_adds_the_best_new_titles_and_then_the_first_of_the_order(rng, viewers, titles, counts, width):
    seen, order = table(rng, viewers, titles), rng.permutation(titles)[titles // 4 :]
    lists, start = Shortlists(sparse.csr_array(seen), order, width), 0
    for count in counts:
        left, right = table(rng, viewers, 3), table(rng, 3, titles)
        before = lists.titles.copy()
        lists.add(count, as_paths(left, right))
        for old, new, own, score in zip(before, lists.titles, seen, left @ right, strict=True):
            free = [title for title in order if not own[title] and title not in old]
            best = sorted(free, key=lambda title: -score[title])[: min(count, max(0, width - start))]
            added = [title for title in new[start:] if title >= 0]
            assert new[:start].tolist() == old[:start].tolist()
            assert len(set(added) & set(free)) == len(added)
            assert score[added].tolist() == score[best].tolist()
            assert [title for title in added if not score[title]] == [title for title in best if not score[title]]
        start += count
