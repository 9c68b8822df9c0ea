"""An earlier run's segments beside this run's. The two can have different numbers of shards."""

from functools import partial
from typing import Any

import pandas as pd

from matinee.segments.moves import flows, moves
from matinee.shards import shard_of, viewer_keys
from schemas.segments import EARLIER_SEGMENTS, SEGMENT_MOVES
from tasks.stored import File, Part, Table
from tasks.work import Work

_TYPES = {"user_id": "str", "segment": "int32", "name": "str"}


def find_moves(work: Work, earlier: tuple[File, ...], viewers: Table, placed: Table) -> tuple[Table, dict[str, Any]]:
    """The viewers who moved; and the `flows` and `earlier_names` of a `Movement`."""
    shards = len(viewers.parts)
    dealt = work.reshard([partial(_read, part, shards) for part in earlier or [None]], shards, into=EARLIER_SEGMENTS)
    parts, counts, names = zip(*work.gather(partial(_moves, work), dealt, viewers.only("user_id"), placed), strict=True)
    return Table(parts=parts), {"flows": flows(list(counts)), "earlier_names": dict(sorted(set().union(*names)))}


def _read(part: File | None, shards: int) -> pd.DataFrame:
    rows = pd.read_parquet(part.stored_at, columns=list(_TYPES)) if part else pd.DataFrame(columns=list(_TYPES))
    return rows.astype(_TYPES).assign(shard=shard_of(viewer_keys(rows["user_id"]), shards))


def _moves(
    work: Work, earlier: pd.DataFrame, viewers: pd.DataFrame, placed: pd.DataFrame
) -> tuple[Part, pd.Series, set[tuple[int, str]]]:
    moved, counts = moves(earlier, viewers, placed)
    names = earlier.drop_duplicates("segment")
    return work.save_part(moved, SEGMENT_MOVES), counts, set(zip(names["segment"], names["name"], strict=True))
