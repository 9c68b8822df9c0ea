"""Text values, and what counts as no value."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

MISSING = ("", "NOT AVAILABLE")
# A film can be called NA or None, so these mean "no value" only where a number, a date or a genre is expected.
PLACEHOLDERS = ("na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "\\n", "not available", "(no genres listed)")


def tidy(values: pd.Series) -> pd.Series:
    stripped = values.str.strip()
    return stripped.mask(stripped.isin(MISSING))


def without_placeholders(values: pd.Series) -> pd.Series:
    return tidy(values).mask(values.str.strip().str.lower().isin(PLACEHOLDERS))


def one_spelling(values: pd.Series) -> pd.Series:
    """Text that looks the same is the same: accents composed, and no special or invisible spaces."""
    special = values[~values.str.isascii()].dropna()
    spaced = special.str.replace("[\u00a0\u2007\u202f]", " ", regex=True).str.replace("[\u200b\ufeff]", "", regex=True)
    return tidy(spaced.str.normalize("NFC").reindex(values.index).fillna(values))


def is_mangled(ids: pd.Series) -> pd.Series:
    """A spreadsheet rounds a long number to 1.23E+11, and so gives many ids one spelling."""
    signed = ids.str.contains("+", regex=False, na=False)
    return signed if not signed.any() else ids.str.fullmatch(r"\d(?:[.,]\d+)?[Ee]\+\d{2,3}", na=False)


def groups(values: pd.Series, pattern: str) -> pd.DataFrame:
    """The pattern's named groups; missing where empty. `Series.str.extract` would loop in Python."""
    found = pc.extract_regex(pa.array(values), pattern)
    parts = pa.table({"": found}).flatten().to_pandas().astype("str").set_axis(values.index)
    return parts.mask(parts == "").rename(columns=lambda name: name.removeprefix("."))


def each_distinct(values: pd.Series, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Converts a categorical column by its categories. Text stays categorical."""
    converted = convert(pd.Series(values.cat.categories, dtype="str"))
    codes = values.cat.codes.to_numpy()
    if converted.dtype != "str":
        return pd.Series(converted.array.take(codes, allow_fill=True), index=values.index)
    merged, categories = pd.factorize(converted)
    return pd.Series(pd.Categorical.from_codes(np.append(merged, -1)[codes], categories), index=values.index)
