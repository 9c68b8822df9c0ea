import random

from hypothesis import given
from hypothesis import strategies as st

from examples.exam_puzzle import CASES, highest_score


def by_trying_every_order(score, marks):
    outcomes = [
        by_trying_every_order(mark, [other + score - mark for other in marks[:at] + marks[at + 1 :]])
        for at, mark in enumerate(marks)
    ]
    return max(outcomes, default=score)


def test_the_three_cases():
    assert [highest_score(*case) for case in CASES] == [11, 44, 205]


@given(st.integers(-100, 100), st.lists(st.integers(-100, 100), max_size=7))
def test_equals_brute_force(score, marks):
    assert highest_score(score, marks) == by_trying_every_order(score, marks)


def test_a_million_marks():
    marks = random.Random(0).sample(range(10**6), 10**6)
    # The upper half is the lower half with 500,000 added to each of its 500,000 marks.
    assert highest_score(7, marks) == 7 + 500_000**2
