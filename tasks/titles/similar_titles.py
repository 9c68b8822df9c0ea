"""The step that lists the titles most like each title."""

from matinee.titles.settings import SimilarTitleSettings
from schemas.titles import SIMILAR_TITLES
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class SimilarTitles(Outcome):
    table: Table
    reasons: dict[str, int]

    def artifacts(self) -> Artifacts:
        return {"similar-title-reasons": [{"reason": reason, "rows": rows} for reason, rows in self.reasons.items()]}


@step
def similar_titles(
    work: Work, titles: Table, links: Table, audiences: Table, offerable: Table, settings: SimilarTitleSettings
) -> SimilarTitles:
    from matinee.titles import similar

    viewers, offered = audiences.read()["viewers"].to_numpy(), offerable.read()["item"].to_numpy()
    lists = similar.similar_titles(titles.read(), links.read(), viewers, offered, settings)
    commonest = lists["reason"].value_counts().head(10)
    return SimilarTitles(table=work.save(lists, SIMILAR_TITLES), reasons=commonest.to_dict())
