"""The step that finds each viewer's nearest viewers."""

from functools import partial

from matinee.similar.index import SetIndex
from matinee.similar.neighbours import nearest_viewers
from matinee.similar.representatives import Representatives, merge_representatives, shard_representatives
from matinee.similar.settings import NeighbourSettings
from matinee.similar.shortlists import Shortlists, join_shortlists
from schemas.similar import CUT_SHORT, NEIGHBOUR_SPANS, NEIGHBOURS, THEIR_TITLES
from tasks.similar.shingle import Shingles
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Neighbours(Outcome):
    nearest: Table
    spans: Table
    their_titles: Table
    cut_short: Table


@step
def neighbours(
    work: Work, shingles: Shingles, buckets: Table, top: Table, viewers: Table, seen: Table, settings: NeighbourSettings
) -> Neighbours:
    foremost = partial(shard_representatives, settings=settings)
    others = merge_representatives(work.gather(foremost, viewers, shingles.members, top), settings)
    lists = join_shortlists(_search(work, shingles.sets, buckets, others, settings))
    choose = partial(nearest_viewers, lists=lists, others=others, settings=settings)
    nearest, spans, cut_short = work.map(
        choose, viewers.only("key"), shingles.members, seen, into=(NEIGHBOURS, NEIGHBOUR_SPANS, CUT_SHORT)
    )
    their_titles = work.save(others.titles, THEIR_TITLES)
    return Neighbours(nearest=nearest, spans=spans, their_titles=their_titles, cut_short=cut_short)


def _search(
    work: Work, sets: Table, buckets: Table, others: Representatives, settings: NeighbourSettings
) -> list[Shortlists]:
    """Each set is searched for once, however many shards have a viewer with it."""
    index = SetIndex(sets.read(), buckets.read(), others.people["set_key"].to_numpy())
    return work.gather(partial(index.shortlists, settings=settings), sets.only("set_key"))
