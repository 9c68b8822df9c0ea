"""What a run starts from: the user's files, and what the results folder remembers."""

from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import Self

from flows.segments import recipe
from matinee.reading.opening import Opening
from matinee.results.folder import ResultsFolder
from matinee.results.forgotten import Forgotten
from schemas.settings import Settings
from tasks.ingest import read_source
from tasks.segments.history import History, Occasion, recall
from tasks.sources import Source, find_sources, find_title_lists
from tasks.work import Work


@dataclass(frozen=True)
class Given:
    logs: list[Source]
    titles: Source | None
    title_lists: dict[str, Source]
    occasion: Occasion
    history: History = field(default_factory=History)
    forgotten: Forgotten | None = None

    @classmethod
    def found(cls, logs: list[str], titles: str | None, settings: Settings) -> Self:
        sources, catalogue = find_sources(logs, titles, settings.files, settings.columns)
        told = settings.model_dump(mode="json", include={"files", "columns", "reconcile"}, exclude_defaults=True)
        occasion = Occasion(
            inputs=sorted(source.sha256 for source in (*sources, catalogue) if source),
            settings=recipe(settings) | told | {"version": version("matinee")},
        )
        return cls(sources, catalogue, find_title_lists(dict(settings.catalogue)), occasion)

    def with_past_of(self, folder: ResultsFolder) -> Self:
        history = recall(Work(folder.cache), folder.live_run(), self.occasion, simulated=not self.logs)
        return replace(self, history=history, forgotten=Forgotten.of(folder))

    def store_fetched(self, work: Work, settings: Settings) -> None:
        """Queries and downloads are held by this process alone, until they are in the cache."""
        for source in (*self.logs, self.titles):
            if source and source.is_fetched:
                opening = Opening(source.name, settings.files, settings.columns, catalogue=source is self.titles)
                read_source(work, source, opening, self.forgotten)
