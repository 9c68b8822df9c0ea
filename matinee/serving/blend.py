"""A list from a few watched titles: what is trending, raised by its likeness to those titles."""

import numpy as np

from matinee.reason_words import BECAUSE, LIKE, OUTWEIGHS_TRENDING, SAME_VIEWERS, SHARED_GENRES
from matinee.results.reader import Row
from matinee.serving.loaded import LoadedRun

LATEST_TITLES = 20
FADING = 0.7
"""Each watched title weighs this share of the one watched after it."""
LIKENESS_WEIGHT = 10.0
FLOOR = 0.02
"""Added to each title's trending score, as a share of the highest, so that a title with few viewers can be raised."""


def blended(run: LoadedRun, watched: list[int], allowed: np.ndarray, length: int) -> list[Row]:
    catalogue, sources = run.catalogue, watched[:LATEST_TITLES]
    links, source = _links(run, sources)
    linked = catalogue.items(run.similar.columns["similar_title"][links])
    weights = FADING ** np.arange(len(sources))
    likeness = run.similar.columns["score"].stored[links] * weights[source] / np.linalg.norm(weights)
    raised = 1 + LIKENESS_WEIGHT * np.bincount(linked, likeness, len(allowed))

    trend = catalogue.trending_scores / (catalogue.trending_scores.max(initial=0) or 1)
    scores = (trend + FLOOR) * raised[catalogue.trending]
    candidates = np.flatnonzero(allowed[catalogue.trending])
    best = candidates[np.argsort(-scores[candidates], kind="stable")[:length]]

    items, offers = catalogue.trending[best], []
    for item, offer, score in zip(items, catalogue.trending_rows(items), scores[best].tolist(), strict=True):
        offer |= {"score": score, "because_title": None} | ({"because_movie_id": None} if "movie_id" in offer else {})
        if raised[item] >= OUTWEIGHS_TRENDING:
            strongest = np.argmax(likeness * (linked == item))
            offer |= _because(catalogue.titles[sources[source[strongest]]], run.similar.rows(links[[strongest]])[0])
        offers.append(offer)
    return offers


def _links(run: LoadedRun, sources: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The rows of `similar_titles` for these titles, and which of them each row is for."""
    spans = [run.similar.places(run.catalogue.titles[item]) for item in sources]
    rows = [np.arange(span.start, span.stop) for span in spans]
    return np.concatenate(rows), np.repeat(np.arange(len(sources)), [len(each) for each in rows])


def _because(title: str, link: Row) -> Row:
    """Words the link as the published lists would."""
    if link["reason"] == SAME_VIEWERS:
        reason = BECAUSE + title
    elif link["reason"].startswith(SHARED_GENRES):
        reason = f"{LIKE}{title}: {link['reason'].removeprefix(SHARED_GENRES)}"
    else:
        reason = LIKE + title
    named = {"because_movie_id": link["movie_id"]} if "movie_id" in link else {}
    return {"reason": reason, "because_title": title} | named
