"""The exam puzzle, in one sort: `uv run python examples/exam_puzzle.py`.

A student has a score, and takes exams in any order. Taking the one with mark p adds (score - p) to every remaining
mark, and then sets the score to p. What is the highest final score?

With the original marks in the order taken, score[i] = mark[i] - mark[i - 1] + score[i - 2], and score[1] = mark[1].
So the final score is an alternating sum, in which the starting score survives only an even number of exams. The best
order adds the greater half of the marks and subtracts the lesser.
"""

from collections.abc import Sequence

import numpy as np

CASES = [
    (8, [5, 7, 1]),
    (25, [18, 24, 21, 32, 27]),
    (30, [13, 27, 41, 59, 28, 33, 39, 19, 52, 48, 55, 79]),
]


def highest_score(score: int, marks: Sequence[int]) -> int:
    ordered = np.sort(np.array(marks, dtype=np.int64)).tolist()
    half, odd = divmod(len(ordered), 2)
    return sum(ordered[half:]) - sum(ordered[:half]) + (0 if odd else score)


if __name__ == "__main__":
    for score, marks in CASES:
        print(f"From {score}, with marks {marks}: {highest_score(score, marks)}")
