"""The step that turns top titles into sets."""

from functools import partial

import pandas as pd

from matinee.similar.findings import ShingleKind
from matinee.similar.shingles import merge_sets, part_of, shingle_kind, title_shingles, viewer_sets
from schemas.similar import MEMBERS, SETS
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Part, Table
from tasks.work import Work


class Shingles(Outcome):
    members: Table
    sets: Table
    kind: ShingleKind
    distinct_sets: int

    def artifacts(self) -> Artifacts:
        return {"shingle-sets": [{"shingles": self.kind, "viewers": self.members.rows, "sets": self.distinct_sets}]}


@step
def shingle(work: Work, top: Table, titles: Table) -> Shingles:
    genres = titles.read(["genres"])
    members, shard_sets = work.map(partial(viewer_sets, shingles=title_shingles(genres)), top, into=(MEMBERS, SETS))
    parts = len(shard_sets.parts)
    dealt = work.reshard([partial(_with_part, part, parts) for part in shard_sets.parts], parts, SETS)
    sets = work.map(merge_sets, dealt, into=SETS)
    distinct = sum(work.gather(_count_sets, sets.only("set_key")))
    return Shingles(members=members, sets=sets, kind=shingle_kind(genres), distinct_sets=distinct)


def _with_part(shard_sets: Part, parts: int) -> pd.DataFrame:
    sets = shard_sets.read()
    return sets.assign(shard=part_of(sets["set_key"].to_numpy(), parts))


def _count_sets(sets: pd.DataFrame) -> int:
    return sets["set_key"].nunique()
