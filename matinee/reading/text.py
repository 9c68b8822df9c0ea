"""Text values, and what counts as no value."""

from collections.abc import Callable

import numpy as np
import pandas as pd

MISSING = ("", "NOT AVAILABLE")
# A film can be called NA or None, so these mean "no value" only where a number, a date or a genre is expected.
PLACEHOLDERS = ("na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "\\n", "not available", "(no genres listed)")


def tidy(values: pd.Series) -> pd.Series:
    stripped = values.str.strip()
    return stripped.mask(stripped.isin(MISSING))


def without_placeholders(values: pd.Series) -> pd.Series:
    return tidy(values).mask(values.str.strip().str.lower().isin(PLACEHOLDERS))


def each_distinct(values: pd.Series, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Converts a categorical column by its categories. Text stays categorical."""
    converted = convert(pd.Series(values.cat.categories, dtype="str"))
    codes = values.cat.codes.to_numpy()
    if converted.dtype != "str":
        return pd.Series(converted.array.take(codes, allow_fill=True), index=values.index)
    merged, categories = pd.factorize(converted)
    return pd.Series(pd.Categorical.from_codes(np.append(merged, -1)[codes], categories), index=values.index)
