import numpy as np

from matinee.recommending.storage import read_ranker, write_ranker
from tests.support.cuts import EVERY_SOURCE


def test_a_stored_ranker_gives_the_same_candidates_and_scores(log, learned, tmp_path):
    *_, now = log.pasts()
    viewers = log.histories(now)

    def ranked(ranker):
        candidates = ranker.evidence.candidates(viewers, EVERY_SOURCE)
        return candidates, ranker.scores(ranker.evidence.features(viewers, candidates), candidates)

    write_ranker(learned.ranker, tmp_path / "ranker.npz")
    restored = read_ranker(tmp_path / "ranker.npz")
    assert list(restored.evidence.sources) == EVERY_SOURCE.sources
    np.testing.assert_array_equal(ranked(restored), ranked(learned.ranker))


def test_the_same_ranker_makes_the_same_file(learned, tmp_path):
    write_ranker(learned.ranker, tmp_path / "first")
    write_ranker(read_ranker(tmp_path / "first"), tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
