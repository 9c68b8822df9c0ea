"""How a table's schema is declared and enforced."""

import numpy as np
import pandas as pd
import pandera.pandas as pa
from pandera.errors import SchemaErrors

Schema = pa.DataFrameSchema


class BrokenTable(Exception):
    """A step made a table that breaks its schema: a fault in matinee, not in the input."""


def column(
    dtype: str, description: str, *, least: float | None = None, most: float | None = None, **options: bool
) -> pa.Column:
    """`options` are pandera's: `nullable`, `required`, `unique`, `regex`."""
    bounds = [check(bound) for check, bound in ((pa.Check.ge, least), (pa.Check.le, most)) if bound is not None]
    return pa.Column(dtype, checks=bounds, description=description, **options)  # type: ignore[arg-type]


def table(name: str, description: str, /, **columns: pa.Column) -> Schema:
    return Schema(columns, name=name, description=description, strict=True)


def enforce(schema: Schema, frame: pd.DataFrame) -> None:
    """Names the failed checks and never the values, which pandera would list by the megabyte, viewers' ids and all."""
    try:
        schema.validate(_without_categories(schema, frame), lazy=True, inplace=True)
    except SchemaErrors as errors:
        failures = sorted({f"{error.schema.name}: {error.check}" for error in errors.schema_errors})
        raise BrokenTable(f"The table {schema.name} breaks its schema. {'; '.join(failures)}") from None


def _without_categories(schema: Schema, frame: pd.DataFrame) -> pd.DataFrame:
    """To check that a column is categorical, pandera loops over its categories. Type and gaps show with just one."""
    plain = [name for name, rule in schema.columns.items() if name in frame and not (rule.checks or rule.unique)]
    codes = {name: frame[name].array.codes for name in plain if isinstance(frame[name].dtype, pd.CategoricalDtype)}
    return frame.assign(**{name: pd.Categorical.from_codes(np.minimum(own, 0), [0]) for name, own in codes.items()})
