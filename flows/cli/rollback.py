"""`matinee rollback`."""

from argparse import Namespace

from flows.cli.runs import published_folder
from flows.cli.terminal import show
from matinee.results.erasure import finish_erasure
from matinee.results.kept_runs import roll_back


def main(arguments: Namespace) -> None:
    folder = published_folder(arguments.out)
    with folder.locked(on_wait=lambda: show(f"Waiting for another run on {folder.path} to end.")):
        finish_erasure(folder)
        run = roll_back(folder, arguments.run)
    show(f"Run {run} is live, until the next run is published.")
