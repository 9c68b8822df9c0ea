"""`matinee place`."""

import sys
from argparse import Namespace

from flows.cli.terminal import show_json
from flows.place import place_log
from matinee.spreadsheet import write_csv


def main(arguments: Namespace) -> None:
    placed = place_log(arguments.logs, arguments.out, arguments.titles)
    if arguments.json:
        show_json(placed.to_dict("records"))
    else:
        write_csv([placed], sys.stdout)
