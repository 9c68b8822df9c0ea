"""`matinee forget`."""

from argparse import Namespace

from flows.cli.terminal import show
from matinee.errors import InputError
from matinee.results.erasure import erase
from matinee.results.folder import ResultsFolder
from tasks.pruning import prune_cache


def main(arguments: Namespace) -> None:
    folder = ResultsFolder(arguments.out.absolute())
    if not folder.runs.is_dir():
        raise InputError(f"{arguments.out} holds no results.\nGive the folder that you run with as --out.")
    if not all(user_id.strip() for user_id in arguments.user_ids):
        raise InputError("One of the ids is empty.")
    with folder.locked(on_wait=lambda: show(f"Waiting for a run on {folder.path} to end.")):
        prune_cache(folder, keep=0)
        rows = erase(folder, arguments.user_ids)
    found = f"{rows:,} rows were erased from the kept runs" if rows else "No kept run names them: check the spelling"
    show(f"{found}. The cache was emptied, and later runs will leave them out.", "Your own log files are unchanged.")
