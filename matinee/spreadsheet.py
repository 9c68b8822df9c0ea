"""CSV that is safe to open in a spreadsheet."""

from collections.abc import Iterable
from typing import TextIO

import pandas as pd

FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r\n]"
NUMBER = r"[+-]?\d+(?:\.\d*)?"


def write_csv(frames: Iterable[pd.DataFrame], file: TextIO) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    for number, frame in enumerate(frames):
        text = {name: _defused(frame[name].astype("str")) for name in frame.select_dtypes(["str", "category"])}
        frame.assign(**text).to_csv(file, header=number == 0, index=False, lineterminator="\r\n")


def _defused(values: pd.Series) -> pd.Series:
    return values.mask(values.str.match(f"(?:{FORMULA})") & ~values.str.fullmatch(NUMBER), "'" + values)
