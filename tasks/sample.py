"""Step: a simulated log, for a run that was given none."""

from matinee.simulate import simulate
from tasks.sources import Source
from tasks.step import step
from tasks.stored import File, Outcome
from tasks.work import Work


class Sample(Outcome):
    file: File
    source: Source


@step
def simulated_sample(work: Work, seed: int) -> Sample:
    """Simulates viewers with planted segments and tastes, and a few bad rows."""
    log, _ = simulate(seed=seed, dirt=0.02)
    file = work.save_file(lambda path: log.to_csv(path, index=False), ".csv")
    return Sample(file=file, source=Source.at(file.stored_at, name="simulated sample"))
