import pytest

from matinee.reading.overlap import overlapped


def test_results_keep_their_order_and_few_blocks_are_drawn_ahead():
    drawn = []
    blocks = (drawn.append(number) or number for number in range(20))
    found = [(result, len(drawn)) for result in overlapped(lambda number: -number, blocks, threads=2)]
    assert found == [(-number, min(number + 3, 20)) for number in range(20)]


def test_an_error_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(overlapped(lambda number: 1 / number, [2, 1, 0, 1], threads=2))
