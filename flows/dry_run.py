"""Which steps a run would compute, and why. It needs no Prefect, and publishes nothing."""

from pathlib import Path

from flows.dag import wire
from flows.given import Given
from matinee.results.folder import ResultsFolder
from schemas.settings import Settings
from tasks.plan import Plan
from tasks.step import scheduled_by


def dry_run(
    logs: list[str], titles: str | None, out: Path, settings: Settings, from_step: str | None
) -> dict[str, str]:
    folder = ResultsFolder(out.absolute())
    if not logs and folder.holds_real_results():
        folder = ResultsFolder(folder.path / "sample")
    given = Given.found(logs, titles, settings).with_past_of(folder)
    with scheduled_by(plan := Plan()):
        wire(given, settings)
    return plan.forecast(folder.cache, from_step)
