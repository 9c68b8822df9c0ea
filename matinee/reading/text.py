"""Text values, and what counts as no value."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.frames import to_frame

MISSING = ("", "NOT AVAILABLE")
# A film can be called NA or None, so these mean "no value" only where a number, a date or a genre is expected.
PLACEHOLDERS = ("na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "\\n", "not available", "(no genres listed)")


def tidy(values: pd.Series) -> pd.Series:
    stripped = values.str.strip()
    missing = np.logical_or.reduce([stripped == word for word in MISSING])
    return stripped.mask(missing) if missing.any() else stripped


def without_placeholders(values: pd.Series) -> pd.Series:
    present = tidy(values)
    return present.mask(present.str.lower().isin(PLACEHOLDERS))


def one_spelling(values: pd.Series) -> pd.Series:
    """Text that looks the same is the same: accents composed, and no special or invisible spaces."""
    special = values[~values.str.isascii()].dropna()
    if special.empty:
        return tidy(values)
    spaced = special.str.replace("[\u00a0\u2007\u202f]", " ", regex=True).str.replace("[\u200b\ufeff]", "", regex=True)
    return tidy(spaced.str.normalize("NFC").reindex(values.index).fillna(values))


def is_mangled(ids: pd.Series) -> pd.Series:
    """A spreadsheet rounds a long number to 1.23E+11, and so gives many ids one spelling."""
    if ids.dtype == "category":
        mangled = is_mangled(pd.Series(ids.cat.categories, dtype="str"))
        return pd.Series(np.append(mangled, False)[ids.array.codes], index=ids.index)
    signed = ids.str.contains("+", regex=False, na=False)
    return signed if not signed.any() else ids.str.fullmatch(r"\d(?:[.,]\d+)?[Ee]\+\d{2,3}", na=False)


def groups(values: pd.Series, pattern: str) -> pd.DataFrame:
    """The pattern's named groups; missing where empty. `Series.str.extract` would loop in Python."""
    found = pc.extract_regex(pa.array(values), pattern)
    parts = pa.table({"": found}).flatten().to_pandas().astype("str").set_axis(values.index)
    return parts.mask(parts == "").rename(columns=lambda name: name.removeprefix("."))


def as_plain_text(values: pd.Categorical) -> pd.api.extensions.ExtensionArray:
    """`astype` would go through Python's strings."""
    return values.categories.astype("str").array.take(values.codes, allow_fill=True)


def each_distinct(values: pd.Series, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Converts a categorical column by its categories. Text stays categorical."""
    distinct, codes = pd.Series(values.cat.categories, dtype="str"), values.array.codes
    converted = convert(distinct)
    if converted.dtype != "str":
        return pd.Series(converted.array.take(codes, allow_fill=True), index=values.index)
    if converted.equals(distinct):
        return values
    merged = to_frame(pa.table({"text": pa.array(converted).dictionary_encode()}))["text"].array
    return pd.Series(merged.take(codes, allow_fill=True), index=values.index)
