"""The step that links titles by their shared viewers."""

from matinee.titles.settings import CoWatchSettings
from schemas.titles import LINKS
from tasks.sampling import sample_clicks
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work


@step
def co_watch(
    work: Work,
    clicks: Table,
    viewers: Table,
    titles: Table,
    offerable: Table,
    count: int,
    settings: CoWatchSettings,
    seed: int,
) -> Table:

    from matinee.titles.co_watch import stretches, strongest_links

    _, sampled = sample_clicks(work, settings.sample_clicks, seed, viewers.only("key"), clicks.only("viewer", "item"))
    watched = stretches(sampled, titles.rows, settings.stretch)
    return work.save(strongest_links(watched, offerable.read()["item"].to_numpy(), count, settings), LINKS)
