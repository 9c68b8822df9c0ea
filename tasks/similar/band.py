"""The step that puts sets into buckets, and measures how often alike sets meet there."""

from matinee.similar.bands import buckets
from matinee.similar.curve import banding
from matinee.similar.findings import Banding
from schemas.similar import BUCKETS
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Bands(Outcome):
    buckets: Table
    banding: Banding

    def artifacts(self) -> Artifacts:
        return {"lsh-curve": [measured.model_dump() for measured in self.banding.measured]}


@step
def band(work: Work, signatures: Table, sets: Table, bands: int, curve_sample: int, seed: int) -> Bands:
    signed = signatures.read()
    numbered = buckets(signed, bands)
    curves = banding(sets.read(), numbered, signed.shape[1], curve_sample, seed)
    return Bands(buckets=work.save(numbered, BUCKETS), banding=curves)
