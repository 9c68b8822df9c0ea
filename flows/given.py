"""What a run starts from: the user's files, and what the results folder remembers."""

from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import Self

from flows.segments import recipe
from matinee.results.folder import ResultsFolder
from matinee.results.forgotten import Forgotten
from schemas.settings import Settings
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
