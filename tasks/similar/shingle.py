"""The step that turns top titles into sets."""

from functools import partial

from matinee.similar.findings import ShingleKind
from matinee.similar.shingles import merge_sets, shingle_kind, title_shingles, viewer_sets
from schemas.similar import MEMBERS, SETS
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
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
    sets = merge_sets([part.read() for part in shard_sets.parts])
    return Shingles(
        members=members, sets=work.save(sets, SETS), kind=shingle_kind(genres), distinct_sets=sets["set_key"].nunique()
    )
