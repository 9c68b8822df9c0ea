"""What summary.json says of a run."""

from importlib.metadata import version
from typing import Any

from flows.dag import Wired
from flows.given import Given
from matinee.segments.findings import SegmentFindings
from schemas.settings import Settings


def summarise(made: Wired, given: Given, settings: Settings) -> dict[str, Any]:
    sources = (*given.logs, given.titles, *made.offerable.sources)
    return {
        "version": version("matinee"),
        "simulated": not given.logs,
        **made.findings.log.model_dump(mode="json", include={"viewers", "titles", "rows", "first_click", "last_click"}),
        "forgotten": {
            "ids": len(given.forgotten.hashes) if given.forgotten else 0,
            "rows": sum(file.forgotten for file in made.log_files),
        },
        "segments": _segments(made.findings.segments),
        "backtest": made.findings.backtest.summary(),
        "notes": [*made.offerable.notes, made.findings.backtest.headline()],
        "inputs": [source.model_dump(include={"name", "sha256"}) for source in sources if source],
        "settings": settings.model_dump(mode="json"),
    }


def _segments(findings: SegmentFindings) -> dict[str, Any] | None:
    found, agreement = findings.segmentation, findings.agreement
    if found is None or agreement is None:
        return None
    return {
        "k": len(found.segments),
        **found.model_dump(mode="json", include={"variant", "model", "fitted_until", "unsegmented"}),
        **found.scores.model_dump(),
        "agreement": agreement.model_dump(),
        "list": [segment.model_dump(exclude={"centre"}) for segment in found.segments],
    }
