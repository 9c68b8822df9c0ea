"""The step that places each title in the co-watch graph."""

import pandas as pd

from matinee.titles.settings import CentralitySettings
from schemas.titles import LINKS, TITLE_FIGURES
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Centrality(Outcome):
    figures: Table
    links: Table


@step
def centrality(
    work: Work, titles: Table, audiences: Table, links: Table, settings: CentralitySettings, seed: int
) -> Centrality:
    from matinee.titles.centrality import centralities
    from matinee.titles.co_watch import pruned

    kept = pruned(links.read(), settings.links)
    central = centralities(kept, titles.rows, settings.pivots, seed)
    figures = pd.concat([titles.read(["genres", "release_date"]), audiences.read(), central], axis="columns")
    return Centrality(figures=work.save(figures, TITLE_FIGURES), links=work.save(kept, LINKS))
