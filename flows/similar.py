"""The branch that finds similar viewers, and lists what they watched."""

from dataclasses import dataclass

from matinee.similar.findings import SimilarFindings
from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.similar.band import band
from tasks.similar.lsh_recommendations import lsh_recommendations
from tasks.similar.minhash import minhash
from tasks.similar.neighbours import neighbours
from tasks.similar.shingle import shingle
from tasks.similar.top_titles import top_titles
from tasks.stored import Table


@dataclass(frozen=True)
class SimilarViewers:
    top_titles: Table
    neighbours: Table
    lists: Table
    findings: SimilarFindings


def similar_viewers(log: CleanLog, offerable: Table, settings: Settings) -> SimilarViewers:
    similar = settings.similar
    top = top_titles(log.clicks, similar.top_titles)
    shingles = shingle(top, log.titles)
    signatures = minhash(shingles.sets, similar.hashes, settings.seed)
    bands = band(signatures, shingles.sets, similar.hashes, similar.bands, similar.curve_sample, settings.seed)
    near = neighbours(shingles, bands.buckets, top, log.viewers, log.seen, similar.neighbours)
    listed = lsh_recommendations(
        near,
        shingles,
        bands.banding,
        log.viewers,
        log.seen,
        log.titles,
        offerable,
        similar.list_length,
        similar.skip_seen,
    )
    return SimilarViewers(top_titles=top, neighbours=near.nearest, lists=listed.lists, findings=listed.findings)
