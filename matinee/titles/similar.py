"""More like this: for every title, those that share its viewers, its genres or the words of its name."""

import numpy as np
import pandas as pd
from scipy import sparse

from matinee.grouping import place_in_run
from matinee.reason_words import SAME_VIEWERS, SHARED_GENRES, UNWATCHED, WATCHED
from matinee.titles.content import content_vectors, genre_vectors, shared_genres
from matinee.titles.settings import SimilarTitleSettings
from matinee.titles.strongest import strongest

TITLES_PER_BLOCK = 4_000


def similar_titles(
    titles: pd.DataFrame,
    links: pd.DataFrame,
    viewers: np.ndarray,
    offerable: np.ndarray,
    settings: SimilarTitleSettings,
) -> pd.DataFrame:
    """`item, rank, similar_item, score, reason`, sorted by item. Ties go to the title with more `viewers`."""
    offered = offerable[np.lexsort([offerable, -viewers[offerable]])].astype(np.int32)
    content = content_vectors(titles)
    groups = _groups(titles, content)
    leaders = _leaders(groups[offered], settings.length + 1)
    pairs = (links["item"].to_numpy(), links["linked_item"].to_numpy())
    jaccard = sparse.csr_array((links["jaccard"].to_numpy(), pairs), shape=(len(titles), len(titles)))[:, offered]

    blocks = []
    for items in np.array_split(np.arange(len(titles), dtype=np.int32), len(titles) // TITLES_PER_BLOCK + 1):
        # A link is the imaginary part, so that one sum both unites the candidates and lines their links up.
        found = ((groups[items] @ leaders).sorted_indices() + 1j * jaccard[items].sorted_indices()).tocoo()
        other = items[found.row] != offered[found.col]
        item, similar, co_watch = items[found.row[other]], offered[found.col[other]], found.data.imag[other]
        score = co_watch + settings.content_weight * (content[item] * content[similar]).sum(axis=1)
        kept = strongest(item, score, settings.length)
        columns = {"item": item, "similar_item": similar, "score": score.astype(np.float32), "co_watch": co_watch}
        blocks.append(pd.DataFrame({name: values[kept] for name, values in columns.items()}))
    lists = pd.concat(blocks, ignore_index=True).astype({"score": float})
    rank = (place_in_run(lists["item"].to_numpy()) + 1).astype(np.int32)
    return lists.assign(rank=rank, reason=_reasons(titles, lists, viewers)).drop(columns="co_watch")


def _groups(titles: pd.DataFrame, content: sparse.csr_array) -> sparse.csr_array:
    """Each title's groups: one for each genre and word, one for its whole set of genres, and one of all titles."""
    genres = genre_vectors(titles)
    fingerprint = genres.astype(bool) @ pd.util.hash_array(np.arange(1, genres.shape[1] + 1))
    genre_set = pd.factorize(fingerprint)[0]
    everyone = np.ones((len(titles), 1), dtype=bool)
    same_genres = sparse.csr_array((everyone[:, 0], (np.arange(len(titles)), genre_set)))
    return sparse.hstack([content.astype(bool), same_genres, sparse.csr_array(everyone)], format="csr")


def _leaders(groups: sparse.csr_array, count: int) -> sparse.csr_array:
    """Each group's first `count` titles. Comparing a title with these alone keeps the work linear in the titles."""
    members = groups.T.tocsr().tocoo()
    leads = place_in_run(members.row) < count
    return sparse.csr_array((members.data[leads], (members.row[leads], members.col[leads])), shape=members.shape)


def _reasons(titles: pd.DataFrame, lists: pd.DataFrame, viewers: np.ndarray) -> pd.Series:
    similar = lists["similar_item"].to_numpy()
    genres = pd.Series(shared_genres(titles, lists["item"].to_numpy(), similar))
    reason = pd.Series(UNWATCHED, index=lists.index, dtype="str").case_when(
        [
            ((lists["co_watch"] > 0) & (2 * lists["co_watch"] >= lists["score"]), SAME_VIEWERS),
            (genres != "", SHARED_GENRES + genres),
            (lists["score"] > 0, "Has a similar name"),
            (viewers[similar] > 0, WATCHED),
        ]
    )
    return reason.astype("category")
