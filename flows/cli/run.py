"""`matinee run`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from flows.cli.imports import uncollected
from flows.cli.terminal import row_counts, show
from flows.progress import progress_to
from flows.server.session import prefect_session
from matinee.reading.addresses import hidden
from matinee.results.folder import read_summary


def main(arguments: Namespace) -> None:
    if arguments.dry_run:
        _show_dry_run(arguments)
        return
    logs, titles = [hidden(log) for log in arguments.logs], arguments.titles and hidden(arguments.titles)
    # The server starts first, and gets ready on one core while the imports below take the other.
    with prefect_session() as server:
        with uncollected():
            from flows.main import matinee
            from schemas.settings_file import load_settings

        settings = load_settings(arguments.config, arguments.set)
        if not arguments.logs:
            show("No log was given, so this run is on a simulated sample.")
        server.wait()
        with progress_to(show):
            run = matinee(logs, titles, str(arguments.out), settings, arguments.from_step, arguments.force)
        _show_headlines(Path(run))


def _show_dry_run(arguments: Namespace) -> None:
    from flows.dry_run import dry_run
    from schemas.settings_file import load_settings

    settings = load_settings(arguments.config, arguments.set)
    steps = dry_run(arguments.logs, arguments.titles, arguments.out, settings, arguments.from_step)
    show(*(f"  {name:24}{why}" for name, why in steps.items()))


def _segment_lines(segments: dict[str, Any]) -> list[str]:
    doubt = {
        "structure": "",
        "no_structure": ", which are no better than those of clicks dealt at random",
        "too_few": "; too few viewers came back to tell whether they are real",
    }[segments["agreement"]["verdict"]]
    listed = [f"{one['segment']:4}  {one['name']}: {one['viewers']:,}" for one in segments["list"]]
    return [f"{segments['k']} segments{doubt}", *listed]


def _show_headlines(run: Path) -> None:
    summary = read_summary(run)
    segments = summary["segments"]
    show("", ("Simulated sample: " if summary["simulated"] else "") + row_counts(summary["rows"]))
    show(f"Lists for {summary['viewers']:,} viewers, from {summary['titles']:,} titles", *summary["notes"])
    show(*_segment_lines(segments) if segments else ["No segments: the report says why"])
    show(*(f"Warning: {warning}" for warning in summary.get("warnings", [])))
    show(f"Report: {run.parent.parent / 'latest' / 'report.html'}")
