"""A run's titles by number: their names, their genres, and which may be offered in what order."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from matinee.errors import InputError
from matinee.results.reader import PublishedRun, Row
from matinee.serving.columns import Columns, read_coded
from matinee.serving.models import Filters


def _plain(name: str) -> str:
    return name.strip().casefold()


class Catalogue:
    def __init__(self, run: PublishedRun) -> None:
        titles = Columns(read_coded(run.parts("titles"), ["title", "movie_id", "genres"])).columns
        self.titles: list[str] = titles["title"][:]
        self._by_title = {title: item for item, title in enumerate(self.titles)}
        self._by_plain_title = {_plain(title): item for title, item in self._by_title.items()}
        ids = titles["movie_id"][:] if "movie_id" in titles else []
        self._by_id = {movie_id: item for item, movie_id in enumerate(ids)}
        self._by_genre = _items_by_genre(titles["genres"][:])

        self._trending = Columns(read_coded(run.parts("trending")))
        self.trending = self.items(self._trending.columns["title"][:])
        """The titles that may be offered, most trending first."""
        self._place = np.full(len(self.titles), -1)
        self._place[self.trending] = np.arange(len(self.trending))
        self.trending_scores = self._trending.columns["score"].stored

    def items(self, titles: Iterable[str]) -> np.ndarray:
        """For titles as the run spells them."""
        return np.array([self._by_title[title] for title in titles], dtype=np.intp)

    def find(self, titles: Iterable[str], movie_ids: Iterable[str]) -> tuple[list[int], list[str]]:
        """For names as a caller spells them: the distinct titles in the order given, and the names that match none."""
        found = [(title, self._by_title.get(title, self._by_plain_title.get(_plain(title)))) for title in titles]
        found += [(movie_id, self._by_id.get(movie_id)) for movie_id in movie_ids]
        items = dict.fromkeys(item for _, item in found if item is not None)
        return list(items), [name for name, item in found if item is None]

    def allowed(self, filters: Filters) -> np.ndarray:
        """Whether each title passes the filters."""
        allowed = np.full(len(self.titles), not filters.genre)
        for genre in filters.genre:
            if _plain(genre) not in self._by_genre:
                known = ", ".join(sorted(self._by_genre)) or "none"
                raise InputError(f"There is no genre {genre!r}. This run has: {known}.")
            allowed[self._by_genre[_plain(genre)]] = True
        allowed[self.find(filters.exclude, filters.exclude_id)[0]] = False
        return allowed

    def most_trending(self, allowed: np.ndarray, count: int) -> list[Row]:
        return self._trending.rows(np.flatnonzero(allowed[self.trending])[:count])

    def trending_rows(self, items: np.ndarray) -> list[Row]:
        return self._trending.rows(self._place[items])


def _items_by_genre(genres_of_items: list[str | None]) -> dict[str, np.ndarray]:
    items = defaultdict(list)
    for item, genres in enumerate(genres_of_items):
        for genre in genres.split(",") if genres else []:
            items[_plain(genre)].append(item)
    return {genre: np.array(members) for genre, members in items.items()}
