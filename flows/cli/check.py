"""`matinee check`."""

from argparse import Namespace

from flows.check import check_log
from flows.cli.terminal import row_counts, show, show_json
from schemas.settings_file import load_settings


def main(arguments: Namespace) -> None:
    found = check_log(arguments.logs, arguments.titles, load_settings(arguments.config, arguments.set))
    if arguments.json:
        show_json(found)
        return
    show(*(f"{role:13} <- {column['heading']}" for role, column in found["columns"].items()), "")
    show(row_counts(found["rows"]), f"{found['viewers']:,} viewers, {found['titles']:,} titles")
    show(*(f"Repaired: {count:,} {reason}" for reason, count in found["rows"]["repaired"].items()))
    show("", "Before cleaning:", f"  most watched: {found['most_watched']}")
    if found["mean_gap_seconds"] is not None:
        show(f"  mean gap:     {found['mean_gap_seconds']:,.0f} s", f"  top viewer:   {found['top_viewer']}")
