"""Printing users' text so that a terminal shows it and does not obey it."""

import json
import re
from typing import Any

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def show(*lines: str) -> None:
    print("".join(CONTROL.sub("\N{REPLACEMENT CHARACTER}", line) + "\n" for line in lines), end="", flush=True)


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def row_counts(rows: dict[str, Any]) -> str:
    rejected = ", ".join(f"{count:,} {reason}" for reason, count in rows["rejected"].items())
    return f"{rows['read']:,} rows read, {rows['kept']:,} kept" + (f"; rejected: {rejected}" if rejected else "")
