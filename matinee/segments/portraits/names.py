"""A short, distinct name for each segment, from words that are true of most of it and set it apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, count

import numpy as np
import pandas as pd

from matinee.segments.portraits.name_words import Slot, Word, words_for

MOST, CLEARLY_MOST = 0.5, 0.6
LEAST_GAP = 0.05
NAMELESS = "Other viewers"


def name_segments(habits: pd.DataFrame, labels: np.ndarray, wanted: list[int], taken: set[str]) -> dict[int, str]:
    """`labels` is the segment of each row of `habits`. No name is in `taken`, whatever its case."""
    words = list(words_for(habits))
    members = {segment: labels == segment for segment in {*np.unique(labels[labels > 0]).tolist(), *wanted}}
    telling = {segment: _telling(words, inside, ~inside) for segment, inside in members.items()}
    true = {segment: _telling(words, inside, ~inside, MOST, -1) for segment, inside in members.items()}
    plainest = {segment: _plainest(telling[segment] or true[segment]) for segment in members}
    used, names = {name.casefold() for name in taken}, {}
    for segment in sorted(wanted, key=lambda segment: (-members[segment].sum(), segment)):
        alike = [other for other in members if other != segment and plainest[other] == plainest[segment]]
        from_alike = _telling(words, members[segment], np.isin(labels, alike))
        choices = _choices(plainest[segment], from_alike, telling[segment] + true[segment])
        names[segment] = next(name for name in choices if name.casefold() not in used)
        used.add(names[segment].casefold())
    return {segment: names[segment] for segment in wanted}


def _telling(
    words: list[Word],
    inside: np.ndarray,
    others: np.ndarray,
    least_share: float = CLEARLY_MOST,
    least_gap: float = LEAST_GAP,
) -> list[Word]:
    """The words true of a share of the viewers inside that is a gap above the others'; the most telling first."""
    if not inside.any() or not others.any():
        return []
    shares = {word: word.fits[inside].mean() for word in words}
    gaps = {word: share - word.fits[others].mean() for word, share in shares.items() if share > least_share}
    return sorted((word for word in gaps if gaps[word] >= least_gap), key=lambda word: -gaps[word] * word.weight)


def _plainest(telling: list[Word]) -> list[Word]:
    """The best noun, and the best word to go before it."""
    noun = [word for word in telling if word.slot == Slot.NOUN][:1]
    return noun + [word for word in telling if _go_together([*noun, word])][:1]


def _choices(plainest: list[Word], from_alike: list[Word], telling: list[Word]) -> Iterator[str]:
    """Names, the best first. Segments with the same plainest name each say how they differ from the others."""
    further = list(dict.fromkeys(from_alike + telling))
    yield from _written([*plainest, word] for word in from_alike)
    yield from _written([plainest])
    yield from _written([*plainest, word] for word in further)
    for size in (2, 3, 4):
        yield from _written(combinations(further, size))
    yield from (f"{_name(plainest)} {number}" for number in count(2))


def _written(choices: Iterable[Sequence[Word]]) -> Iterator[str]:
    return (_name(words) for words in choices if _go_together(words))


def _go_together(words: Sequence[Word]) -> bool:
    return len({word.slot for word in words}) == len({word.feature for word in words}) == len(words)


def _name(words: Sequence[Word]) -> str:
    if not words:
        return NAMELESS
    by_slot = {Slot.NOUN: "viewers"} | {word.slot: word.text for word in words}
    name = " ".join(by_slot[slot] for slot in sorted(by_slot))
    return name[0].upper() + name[1:]
