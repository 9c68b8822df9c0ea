"""The step that puts sets into buckets, and measures how often alike sets meet there."""

from functools import partial

from matinee.similar.bands import band_keys, band_names, buckets
from matinee.similar.curve import banding
from matinee.similar.findings import Banding
from schemas.similar import BAND_KEYS, BUCKETS
from tasks.step import step
from tasks.stored import Artifacts, Outcome, Table
from tasks.work import Work


class Bands(Outcome):
    buckets: Table
    banding: Banding

    def artifacts(self) -> Artifacts:
        return {"lsh-curve": [measured.model_dump() for measured in self.banding.measured]}


@step
def band(work: Work, signatures: Table, sets: Table, hashes: int, bands: int, curve_sample: int, seed: int) -> Bands:
    keys = work.map(partial(band_keys, bands=bands), signatures, into=BAND_KEYS)
    numbered = buckets(keys.read([name])[name].to_numpy() for name in band_names(bands))
    curves = banding(sets.read(), numbered, hashes, curve_sample, seed)
    return Bands(buckets=work.save(numbered, BUCKETS), banding=curves)
