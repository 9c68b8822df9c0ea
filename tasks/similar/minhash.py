"""The step that signs each distinct set."""

from functools import partial

from matinee.similar.minhash import signatures
from schemas.similar import SIGNATURES
from tasks.step import step
from tasks.stored import Table
from tasks.work import Work


@step
def minhash(work: Work, sets: Table, hashes: int, seed: int) -> Table:
    return work.map(partial(signatures, hashes=hashes, seed=seed), sets, into=SIGNATURES)
