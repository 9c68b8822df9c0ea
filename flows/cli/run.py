"""`matinee run`."""

from argparse import Namespace
from pathlib import Path

from flows.cli.terminal import row_counts, show
from flows.server.session import prefect_session
from matinee.results.folder import read_summary


def main(arguments: Namespace) -> None:
    # The server starts first, and gets ready on one core while the imports below take the other.
    with prefect_session() as server:
        from flows.main import matinee, progress_to
        from schemas.settings_file import load_settings

        settings = load_settings(arguments.config, arguments.set)
        if not arguments.logs:
            show("No log was given, so this run is on a simulated sample.")
        server.wait()
        with progress_to(show):
            run = matinee(arguments.logs, arguments.titles, str(arguments.out), settings)
        _show_headlines(Path(run))


def _show_headlines(run: Path) -> None:
    summary = read_summary(run)
    segments = summary["segments"]
    show("", ("Simulated sample: " if summary["simulated"] else "") + row_counts(summary["rows"]))
    show(f"Lists for {summary['viewers']:,} viewers, from {summary['titles']:,} titles", *summary["notes"])
    show(f"{segments['k']} segments, by {segments['variant']}" if segments else "No segments: the report says why")
    show(f"Report: {run.parent.parent / 'latest' / 'report.html'}")
