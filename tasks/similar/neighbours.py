"""The step that finds each viewer's nearest viewers."""

from functools import partial

from matinee.similar.index import SetIndex
from matinee.similar.neighbours import nearest_viewers
from matinee.similar.representatives import merge_representatives, shard_representatives
from matinee.similar.settings import NeighbourSettings
from schemas.similar import CUT_SHORT, NEIGHBOURS, REPRESENTATIVES
from tasks.similar.shingle import Shingles
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Neighbours(Outcome):
    nearest: Table
    representatives: Table
    cut_short: Table


@step
def neighbours(
    work: Work, shingles: Shingles, buckets: Table, top: Table, viewers: Table, seen: Table, settings: NeighbourSettings
) -> Neighbours:
    parts = work.gather(partial(shard_representatives, settings=settings), viewers, shingles.members, top)
    representatives = merge_representatives(parts, settings)
    index = SetIndex(shingles.sets.read(), buckets.read(), representatives)
    search = partial(nearest_viewers, index=index, settings=settings)
    nearest, cut_short = work.map(search, viewers.only("key"), shingles.members, seen, into=(NEIGHBOURS, CUT_SHORT))
    return Neighbours(nearest=nearest, representatives=work.save(representatives, REPRESENTATIVES), cut_short=cut_short)
