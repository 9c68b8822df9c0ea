"""`matinee export`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from flows.cli.terminal import show
from matinee.errors import InputError
from matinee.results.export import table_rows
from matinee.results.folder import ResultsFolder
from matinee.results.reader import PublishedRun
from matinee.spreadsheet import csv_text


def main(arguments: Namespace) -> None:
    run = PublishedRun.live(arguments.out)
    pieces = csv_text(table_rows(run, arguments.table, arguments.segment))
    if run.summary["simulated"]:
        print("These results are from the simulated sample.", file=sys.stderr)
    if arguments.to:
        _save(pieces, arguments.to, ResultsFolder(arguments.out.resolve()))
    else:
        _print(pieces)


def _save(pieces: Iterator[str], path: Path, results: ResultsFolder) -> None:
    place = Path(os.path.realpath(path))
    closed = [results.runs, results.cache, *([results.path] if os.path.lexists(place) else [])]
    if any(place.is_relative_to(folder.resolve()) for folder in closed):
        raise InputError(f"Writing {path} would change the results in {results.path}.\nChoose another --to.")
    try:
        # Without the byte-order mark, Excel does not read the file as UTF-8.
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            file.writelines(pieces)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.\nChoose another --to.") from None


def _print(pieces: Iterator[str]) -> None:
    for piece in pieces:
        if sys.stdout.isatty():
            show(*piece.split("\n")[:-1])
        else:
            sys.stdout.buffer.write(piece.encode())
