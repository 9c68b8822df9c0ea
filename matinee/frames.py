"""From Arrow tables to pandas frames."""

import pandas as pd
import pyarrow as pa


def to_frame(table: pa.Table) -> pd.DataFrame:
    """`to_pandas`, which spends most of its time on categories, turning each into a Python string."""
    coded = [column.name for column in table.schema if pa.types.is_dictionary(column.type)]
    rest = table.drop_columns(coded).to_pandas(use_threads=False)
    if not coded:
        return rest
    columns = {name: _categorical(table[name]) if name in coded else rest[name] for name in table.column_names}
    return pd.DataFrame(columns, copy=False)


def _categorical(column: pa.ChunkedArray) -> pd.Categorical:
    whole = column.combine_chunks()
    # Arrow has made the categories distinct, and pandas has no public way to be told so.
    kind = pd.CategoricalDtype._from_fastpath(pd.Index(whole.dictionary.to_pandas()), ordered=False)
    return pd.Categorical.from_codes(whole.indices.fill_null(-1).to_numpy().copy(), dtype=kind)
