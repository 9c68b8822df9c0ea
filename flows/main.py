"""The Prefect flow."""

from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.metadata import version
from pathlib import Path
from typing import Any

from prefect import flow
from prefect.task_runners import ThreadPoolTaskRunner
from threadpoolctl import threadpool_limits

from flows.dag import Wired, wire
from flows.segments import recipe
from matinee.results.folder import ResultsFolder
from schemas.settings import Settings
from tasks.orchestration import PrefectScheduler
from tasks.publish import publish
from tasks.segments.history import Occasion, files_to_keep, recall
from tasks.sources import Source, find_sources, find_title_lists
from tasks.step import scheduled_by
from tasks.work import Work

DEFAULTS = Settings()
_progress: ContextVar[Callable[[str], None]] = ContextVar("progress", default=lambda line: None)


@contextmanager
def progress_to(show: Callable[[str], None]) -> Iterator[None]:
    token = _progress.set(show)
    try:
        yield
    finally:
        _progress.reset(token)


@flow(task_runner=ThreadPoolTaskRunner(), persist_result=False)
def matinee(logs: list[str], titles: str | None = None, out: str = "results", settings: Settings = DEFAULTS) -> str:
    """Recommendations, segments and a report from a viewing log.

    Args:
        logs: The viewing log's files. With none, the run is on a simulated sample.
        titles: A catalogue to join on movie_id.
        out: The folder for results and the step cache.
        settings: The same settings as in the settings file.
    """
    show = _progress.get()
    sources, catalogue = find_sources(logs, titles)
    title_lists = find_title_lists(dict(settings.catalogue))
    threadpool_limits(1)
    with _writing_to(ResultsFolder(Path(out).absolute()), simulated=not logs, show=show) as folder:
        work, occasion = Work(folder.cache), _occasion([*sources, catalogue], settings)
        history = recall(work, folder.live_run(), occasion, simulated=not logs)
        scheduler = PrefectScheduler(work, show)
        with scheduled_by(scheduler):
            promised = wire(sources, catalogue, title_lists, history, settings)
        steps = scheduler.finish()
        made = scheduler.fulfil(promised, Wired)
        summary = _summary(made, sources, catalogue, settings) | {"steps": steps}
        tables = {name: table for group in made.tables for name, table in group.items()}
        files = files_to_keep(work, history, occasion) | dict(ChainMap(*made.files))
        return str(publish(folder, tables, files, summary, wait_for=scheduler.last_futures()))


@contextmanager
def _writing_to(folder: ResultsFolder, *, simulated: bool, show: Callable[[str], None]) -> Iterator[ResultsFolder]:
    with folder.locked(on_wait=lambda: show(f"Waiting for another run on {folder.path} to end.")):
        if simulated and folder.holds_real_results():
            with _writing_to(ResultsFolder(folder.path / "sample"), simulated=True, show=show) as aside:
                yield aside
        else:
            yield folder


def _occasion(sources: list[Source | None], settings: Settings) -> Occasion:
    told = settings.model_dump(mode="json", include={"files", "columns", "reconcile"}, exclude_defaults=True)
    return Occasion(
        inputs=sorted(source.sha256 for source in sources if source),
        settings=recipe(settings) | told | {"version": version("matinee")},
    )


def _summary(made: Wired, logs: list[Source], titles: Source | None, settings: Settings) -> dict[str, Any]:
    found = made.findings.segments.segmentation
    return {
        "version": version("matinee"),
        "simulated": not logs,
        **made.findings.log.model_dump(mode="json", include={"viewers", "titles", "rows", "first_click", "last_click"}),
        "segments": found
        and {
            "k": len(found.segments),
            **found.model_dump(mode="json", include={"variant", "model", "fitted_until", "unsegmented"}),
            **found.scores.model_dump(),
            "agreement": made.findings.segments.agreement and made.findings.segments.agreement.model_dump(),
            "list": [segment.model_dump(exclude={"centre"}) for segment in found.segments],
        },
        "backtest": made.findings.backtest.summary(),
        "notes": [*made.offerable.notes, made.findings.backtest.headline()],
        "inputs": [
            source.model_dump(include={"name", "sha256"})
            for source in (*logs, titles, *made.offerable.sources)
            if source
        ],
        "settings": settings.model_dump(mode="json"),
    }
