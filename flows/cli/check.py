"""`matinee check`."""

from argparse import Namespace
from typing import Any

from flows.check import check_log
from flows.cli.terminal import row_counts, show, show_json
from schemas.settings_file import load_settings


def main(arguments: Namespace) -> None:
    found = check_log(arguments.logs, arguments.titles, load_settings(arguments.config, arguments.set))
    if arguments.json:
        show_json(found)
        return
    for role, column in found["columns"].items():
        _show_column(role, column)
    show("", *(f"{name} has dates with no time, so its repeats are kept." for name in found["dates_only"]))
    show(row_counts(found["rows"]), f"{found['viewers']:,} viewers, {found['titles']:,} titles")
    show(*(f"Repaired: {count:,} {reason}" for reason, count in found["rows"]["repaired"].items()))
    show("", "Before cleaning:", f"  most watched: {found['most_watched']}")
    if found["mean_gap_seconds"] is not None:
        show(f"  mean gap:     {found['mean_gap_seconds']:,.0f} s", f"  top viewer:   {found['top_viewer']}")


def _show_column(role: str, column: dict[str, Any]) -> None:
    show(f"{role:13} <- {column['heading']}: {column['read_as']}")
    for example in column["examples"]:
        read, understood = example["read"], example["understood"]
        show(f"{'':17}{read[:60]}" + ("" if read == understood else f"  ->  {understood[:60]}"))
    for other in column.get("elsewhere", []):
        show(f"{'':14}in {other['file']}:")
        _show_column("", other)
