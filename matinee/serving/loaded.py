"""A published run held wholly in memory, so that it can answer after its files are gone."""

from pathlib import Path

from matinee.results.reader import PublishedRun, Row
from matinee.serving.catalogue import Catalogue
from matinee.serving.columns import KeyedColumns


class LoadedRun(PublishedRun):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.report = (path / "report.html").read_bytes()
        self.catalogue = Catalogue(self)
        self.similar = KeyedColumns(self.parts("similar_titles"), "title")
        self.seen = KeyedColumns(self.parts("seen"), "user_id", ["title"])
        self._tables = {
            "recommendations": KeyedColumns(self.parts("recommendations"), "user_id"),
            "segments": KeyedColumns(self.parts("segments"), "user_id", ["segment", "name", "lapsed"]),
        }

    def rows_of(self, table: str, user_id: str) -> list[Row]:
        return self._tables[table].rows_of(user_id)

    def knows(self, user_id: str) -> bool:
        places = self.seen.places(user_id)
        return bool(places.stop > places.start)

    def trending(self) -> list[Row]:
        return self.catalogue.trending_rows(self.catalogue.trending[: self.list_length])
