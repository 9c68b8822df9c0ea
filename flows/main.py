"""The Prefect flow."""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from prefect import Flow
from pydantic_core import to_jsonable_python
from threadpoolctl import threadpool_limits

from flows.computing import computing
from flows.dag import Wired, wire
from flows.given import Given
from flows.progress import tell
from flows.summary import summarise
from matinee.results.erasure import finish_erasure
from matinee.results.folder import ResultsFolder
from schemas.settings import Settings
from tasks.orchestration import Execution
from tasks.plan import Plan
from tasks.pruning import prune_cache
from tasks.publish import publish
from tasks.segments.history import files_to_keep
from tasks.step import scheduled_by
from tasks.work import Work

DEFAULTS = Settings()


class _Flow(Flow[..., str]):
    def serialize_parameters(self, parameters: dict[str, Any]) -> dict[str, Any]:
        """Prefect imports all of FastAPI for this, which takes longer than a dozen cached steps."""
        return to_jsonable_python(parameters, fallback=str)


@partial(_Flow, persist_result=False)
def matinee(
    logs: list[str],
    titles: str | None = None,
    out: str = "results",
    settings: Settings = DEFAULTS,
    from_step: str | None = None,
    force: bool = False,
) -> str:
    """Recommendations, segments and a report from a viewing log.

    Args:
        logs: The viewing log's files, folders or patterns. With none, the run is on a simulated sample.
        titles: A catalogue to join on movie_id.
        out: The folder for results and the step cache.
        settings: The same settings as in the settings file.
        from_step: A step to compute afresh, with all that follow it.
        force: Publish even if a publish check would hold the run back.
    """
    given = Given.found(logs, titles, settings)
    threadpool_limits(1)
    with _writing_to(ResultsFolder(Path(out).absolute()), simulated=not logs) as folder:
        given, work = given.with_past_of(folder), Work(folder.cache)
        given.store_fetched(work, settings)
        with scheduled_by(plan := Plan()):
            promised = wire(given, settings)
        try:
            with computing(settings.cluster, work) as (runner, spread):
                execution = Execution(plan, runner, spread, from_step, tell)
                steps = execution.finish()
                made = execution.fulfil(promised, Wired)
            summary = summarise(made, given, settings) | {"steps": steps}
            tables = dict(ChainMap(*made.tables))
            files = dict(ChainMap(*made.files, files_to_keep(work, given.history, given.occasion)))
            vetting = made.inspection, made.log_files, settings.publish, force
            return str(publish(folder, tables, files, summary, *vetting, wait_for=execution.last_futures()))
        finally:
            prune_cache(folder, settings.publish.keep_cached)


@contextmanager
def _writing_to(folder: ResultsFolder, *, simulated: bool) -> Iterator[ResultsFolder]:
    with folder.locked(on_wait=lambda: tell(f"Waiting for another run on {folder.path} to end.")):
        finish_erasure(folder)
        if simulated and folder.holds_real_results():
            with _writing_to(ResultsFolder(folder.path / "sample"), simulated=True) as aside:
                yield aside
        else:
            yield folder
