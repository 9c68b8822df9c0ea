"""Typed values, as the text that a CSV of them would hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matinee.reading.rows import raw_rows, text_type

BLOCK_ROWS = 200_000


def typed_rows(texts: Mapping[str, pa.Array], lines: np.ndarray, faults: dict[str, np.ndarray]) -> pd.DataFrame:
    table = pa.table({role: text.fill_null("").cast(text_type(role)) for role, text in texts.items()})
    return raw_rows(table, lines, faults)


def values_as_text(values: Sequence[Any]) -> pa.Array:
    """Each type is converted apart: given a mixture, Arrow would refuse it, or drop a time to fit a date."""
    kinds = set(map(type, values)) - {type(None)}
    if len(kinds) <= 1:
        return _alike_as_text(values, next(iter(kinds), str))
    if {date, datetime} <= kinds:
        return values_as_text([datetime.combine(one, time()) if type(one) is date else one for one in values])
    return pc.coalesce(*(_alike_as_text([v if type(v) is kind else None for v in values], kind) for kind in kinds))


def _alike_as_text(values: Sequence[Any], kind: type) -> pa.Array:
    if kind is dict:
        return pa.nulls(len(values), pa.string())
    if kind is list:
        lists: list[list[Any]] = [[] if one is None else one for one in values]
        items = values_as_text([None if type(item) is list else item for one in lists for item in one])
        return as_text(pa.ListArray.from_arrays(np.cumsum([0, *map(len, lists)]), items))
    # Once pandera is imported, Arrow drops the offsets of Python's times: pandera sets PYARROW_IGNORE_TIMEZONE.
    if not (kind is datetime and any(one and one.tzinfo for one in values)):
        with suppress(pa.ArrowException, OverflowError):
            return as_text(pa.array(values, pa.string() if kind is str else None))
    return pa.array([None if one is None else str(one) for one in values], pa.string())


def as_text(values: pa.Array) -> pa.Array:
    """A nested record is no value."""
    kind, types = values.type, pa.types
    if types.is_dictionary(kind):
        return as_text(values.dictionary).take(values.indices)
    if types.is_floating(kind):
        return _numbers(values)
    if types.is_decimal(kind):
        return pc.replace_substring_regex(values.cast(pa.string()), r"\.0+$", "")
    if types.is_timestamp(kind):
        return _timestamps(values)
    if types.is_time(kind):
        return _clock(values.cast(pa.time64("us"), safe=False).cast(pa.int64()))
    if types.is_duration(kind):
        return _clock(values.cast(pa.duration("us"), safe=False).cast(pa.int64()))
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        ends = np.cumsum(pc.list_value_length(values).fill_null(0).to_numpy())
        lists = pa.ListArray.from_arrays(np.append(0, ends), as_text(values.flatten()).fill_null(""))
        joined = pc.utf8_trim(pc.binary_join(lists, "|"), "|")
        return pc.if_else(pc.equal(joined, ""), None, joined)
    if types.is_nested(kind):
        return pa.nulls(len(values), pa.string())
    if kind == pa.uuid() or types.is_binary(kind) or types.is_large_binary(kind) or types.is_fixed_size_binary(kind):
        return pa.array(map(_binary, values.to_pylist()), pa.string())
    return values.cast(pa.string())


def _binary(value: bytes | UUID | None) -> str | None:
    if not isinstance(value, bytes):
        return None if value is None else str(value)
    try:
        return value.decode()
    except UnicodeError:
        return value.hex()


def _numbers(values: pa.Array) -> pa.Array:
    """Left to Arrow, a long id or an epoch would get an exponent."""
    wide = values.cast(pa.float64())
    is_whole = pc.and_(pc.equal(pc.floor(wide), wide), pc.less(pc.abs(wide), 2.0**63))
    whole = pc.if_else(is_whole, wide, None).cast(pa.int64(), safe=False).cast(pa.string())
    return pc.coalesce(whole, pc.if_else(pc.or_(is_whole, pc.is_nan(wide)), None, values).cast(pa.string()))


def _timestamps(values: pa.Array) -> pa.Array:
    """A time with a zone is written in UTC, which is how Arrow holds it."""
    plain = values.view(pa.timestamp(values.type.unit))
    seconds = plain.cast(pa.timestamp("s"), safe=False)
    exact = seconds if seconds.cast(plain.type).equals(plain) else plain.cast(pa.timestamp("us"), safe=False)
    text = exact.cast(pa.string())
    return pc.binary_join_element_wise(text, "Z", "") if values.type.tz else text


def _clock(microseconds: pa.Array) -> pa.Array:
    """HH:MM:SS, where the hours can pass 24."""
    size = pc.abs(microseconds)
    hours = pc.divide(size, 3_600_000_000)
    rest = pc.subtract(size, pc.multiply(hours, 3_600_000_000)).cast(pa.time64("us")).cast(pa.string())
    sign = pc.if_else(pc.less(microseconds, 0), "-", "")
    tail = pc.replace_substring(pc.utf8_slice_codeunits(rest, 2), ".000000", "")
    return pc.binary_join_element_wise(sign, pc.utf8_lpad(hours.cast(pa.string()), 2, "0"), tail, "")
