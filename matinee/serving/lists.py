"""The lists that the API gives: filtered, and then filled up from what is trending."""

import numpy as np

from matinee.results.reader import Row
from matinee.serving.blend import blended
from matinee.serving.loaded import LoadedRun
from matinee.serving.models import Filters, Watched


def for_viewer(run: LoadedRun, user_id: str, filters: Filters) -> Row:
    answer = run.viewer(user_id)
    if not (filters.genre or filters.exclude or filters.exclude_id or filters.limit):
        return answer
    if not answer["known"]:
        return answer | trending(run, filters)
    allowed = run.catalogue.allowed(filters)
    allowed[run.catalogue.items(run.seen.columns["title"][run.seen.places(user_id)])] = False
    offers = _filled_up(run, answer["recommendations"], allowed, filters.limit or run.list_length)
    return answer | {"recommendations": offers}


def trending(run: LoadedRun, filters: Filters) -> Row:
    offers = run.catalogue.most_trending(run.catalogue.allowed(filters), filters.limit or run.list_length)
    return {"recommendations": _ranked(offers), **run.stamp}


def for_newcomer(run: LoadedRun, watched: Watched) -> Row:
    items, unknown = run.catalogue.find(watched.titles, watched.movie_ids)
    if not items:
        return trending(run, watched) | {"unknown_titles": unknown}
    allowed = run.catalogue.allowed(watched)
    allowed[items] = False
    offers = blended(run, items, allowed, watched.limit or run.list_length)
    return {"recommendations": _ranked(offers), **run.stamp, "unknown_titles": unknown}


def similar_to(run: LoadedRun, item: int, filters: Filters) -> Row:
    title = run.catalogue.titles[item]
    offers = [
        {name.removeprefix("similar_"): value for name, value in row.items() if name != "movie_id"}
        for row in run.similar.rows_of(title)
    ]
    allowed = run.catalogue.allowed(filters)
    allowed[item] = False
    return {"title": title, "similar": _filled_up(run, offers, allowed, filters.limit or len(offers)), **run.stamp}


def _filled_up(run: LoadedRun, offers: list[Row], allowed: np.ndarray, length: int) -> list[Row]:
    items = run.catalogue.items(offer["title"] for offer in offers)
    kept = [offer for offer, passes in zip(offers, allowed[items], strict=True) if passes][:length]
    allowed[items] = False
    blank = dict.fromkeys(offers[0] if offers else [])
    filling = run.catalogue.most_trending(allowed, length - len(kept))
    return _ranked(kept + [blank | offer | {"score": None} for offer in filling])


def _ranked(offers: list[Row]) -> list[Row]:
    return [offer | {"rank": rank} for rank, offer in enumerate(offers, 1)]
