"""The step that lists each viewer's titles from their neighbours, and sums up the search."""

from functools import partial

import pandas as pd

from matinee.similar.findings import Banding, SimilarFindings
from matinee.similar.lists import neighbours_titles
from schemas.similar import LSH_RECOMMENDATIONS
from tasks.similar.neighbours import Neighbours
from tasks.similar.shingle import Shingles
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work

SAMPLE_LISTS = 5


class LshLists(Outcome):
    lists: Table
    findings: SimilarFindings
    samples: list[list[str]]

    def artifacts(self) -> Artifacts:
        counts = self.findings.model_dump(exclude={"shingles", "banding"})
        return {
            "lsh-counts": [{"of": name.replace("_", " "), "count": count} for name, count in counts.items()],
            "lsh-sample-lists": [
                {"list": number, "rank": rank, "title": title}
                for number, titles in enumerate(self.samples, 1)
                for rank, title in enumerate(titles, 1)
            ],
        }


@step
def lsh_recommendations(
    work: Work,
    near: Neighbours,
    shingles: Shingles,
    banding: Banding,
    viewers: Table,
    seen: Table,
    titles: Table,
    offerable: Table,
    length: int,
    skip_seen: bool,
) -> LshLists:
    listing = partial(
        neighbours_titles,
        their_titles=near.their_titles.read(),
        length=length,
        skip_seen=skip_seen,
        offerable=offerable.read()["item"],
    )
    lists = work.map(listing, near.spans, seen, into=LSH_RECOMMENDATIONS)
    findings = SimilarFindings(
        shingles=shingles.kind,
        distinct_sets=shingles.distinct_sets,
        banding=banding,
        viewers=viewers.rows,
        viewers_with_neighbours=sum(work.gather(_viewers_in, near.nearest.only("rank"))),
        viewers_with_list=sum(work.gather(_viewers_in, lists.only("rank"))),
        viewers_cut_short=near.cut_short.rows,
    )
    return LshLists(lists=lists, findings=findings, samples=_samples(lists.parts[0].read(), titles.read(["title"])))


def _viewers_in(ranked: pd.DataFrame) -> int:
    return int((ranked["rank"] == 1).sum())


def _samples(lists: pd.DataFrame, titles: pd.DataFrame) -> list[list[str]]:
    first = lists[(lists["rank"] == 1).cumsum() <= SAMPLE_LISTS]
    return [titles["title"].iloc[items].tolist() for _, items in first.groupby("viewer")["item"]]
