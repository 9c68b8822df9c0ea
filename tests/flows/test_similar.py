from collections import Counter

import numpy as np
import pandas as pd
import pytest

from flows.similar import similar_viewers
from matinee.shards import shard_of, viewer_keys
from matinee.similar.minhash import signatures
from matinee.similar.recipe import lsh_lists
from schemas.log import CLICKS, OFFERABLE, SEEN, TITLES, VIEWERS
from schemas.settings import Settings
from tasks.cleaning import CleanLog
from tasks.step import Inline, scheduled_by
from tasks.stored import Table
from tasks.work import Work

TEXTBOOK = {"skip_seen": False, "neighbours": {"prefer_higher_jaccard": False, "prefer_more_to_offer": False}}


def random_log(with_genres=True):
    rng = np.random.default_rng(0)
    genres = [", ".join(sorted(rng.choice(list("ABCDEFGH"), rng.integers(1, 4), replace=False))) for _ in range(25)]
    genres[1] = None
    users = np.repeat(np.arange(150), rng.geometric(0.25, 150))
    rows = zip(users.astype(str), rng.zipf(1.3, len(users)) % 25, rng.integers(0, 4, len(users)), strict=True)
    return genres if with_genres else [None] * 25, list(rows)


def shard_frames(rows):
    viewer, ids = pd.factorize(rows["user_id"], sort=True)
    clicks = pd.DataFrame({"viewer": viewer, "item": rows["item"]}).astype("int32")
    clicks = clicks.assign(time=rows["time"].astype("datetime64[us]")).sort_values(["viewer", "time", "item"])
    seen = clicks[["viewer", "item"]].drop_duplicates().sort_values(["viewer", "item"])
    return pd.DataFrame({"user_id": ids, "key": viewer_keys(ids)}), clicks, seen


def run(folder, genres, rows, shards=1, **similar):
    """The branch's tables by name, with `user_id` for `viewer`, then its findings and its input."""
    work, rows = Work(folder), pd.DataFrame(rows, columns=["user_id", "item", "time"])
    titles = pd.DataFrame({"title": [f"Film {i:02}" for i in range(len(genres))], "genres": pd.array(genres, "str")})
    titles["release_date"] = pd.Series(dtype="datetime64[us]")
    shard = shard_of(viewer_keys(rows["user_id"]), shards)
    frames = [shard_frames(rows[shard == number]) for number in range(shards)]
    stored = {
        schema.name: Table(parts=tuple(work.save_part(one[i], schema) for one in frames))
        for i, schema in enumerate((VIEWERS, CLICKS, SEEN))
    }
    log = CleanLog.model_construct(titles=work.save(titles, TITLES), **stored)
    offerable = work.save(pd.DataFrame({"item": range(len(titles))}, dtype="int32"), OFFERABLE)
    with scheduled_by(Inline(work)):
        made = similar_viewers(log, offerable, Settings(similar=similar))
    tables = {}
    for name in ("top_titles", "neighbours", "lists"):
        tables[name] = {}
        for part, (viewers, _, _) in zip(getattr(made, name).parts, frames, strict=True):
            for viewer, rank, *rest in part.read().itertuples(index=False):
                listed = tables[name].setdefault(viewers["user_id"][viewer], [])
                listed.append(tuple(rest))
                assert rank == len(listed)
    return tables, made.findings, log


def brute_force(genres, rows, settings):
    similar, near = settings.similar, settings.similar.neighbours
    clicks, latest = {}, {}
    for user, item, time in sorted(rows, key=lambda row: row[2]):
        clicks.setdefault(user, Counter())[item] += 1
        latest[user, item] = time
    top = {
        user: dict(sorted(own.items(), key=lambda t: (-t[1], -latest[user, t[0]], t[0]))[: similar.top_titles])
        for user, own in clicks.items()
    }
    shingles = [{ord(g) - ord("A") for g in text.split(", ")} if text else set() for text in genres]
    sets = {user: set().union(*(shingles[i] if any(genres) else {i} for i in own)) for user, own in top.items()}
    sets = {user: own for user, own in sets.items() if own}
    long = pd.DataFrame([(i, x) for i, own in enumerate(sets.values()) for x in own], columns=["set_key", "shingle"])
    bands = signatures(long, similar.hashes, settings.seed).to_numpy().reshape(len(sets), similar.bands, -1)

    tables = {"top_titles": {user: list(own.items()) for user, own in top.items()}, "neighbours": {}, "lists": {}}
    for user, own in zip(sets, bands, strict=True):
        others = []
        for other, shared in zip(sets, (bands == own).all(axis=2).sum(axis=1), strict=True):
            jaccard = len(sets[user] & sets[other]) / len(sets[user] | sets[other])
            new = len(top[other].keys() - clicks[user].keys())
            nearness = (-shared, -jaccard * near.prefer_higher_jaccard)
            offer = (new == 0, new - len(top[other]), -new) if near.prefer_more_to_offer else ()
            if shared and other != user:
                others.append((nearness, -len(top[other]) * near.prefer_more_to_offer, other, offer, shared, jaccard))
        best = sorted(sorted(others)[: near.candidates], key=lambda one: (one[0], one[3]))[: near.count]
        tables["neighbours"][user] = [(one[2], one[4], one[5]) for one in best]
        first, second = [*(top[one[2]] for one in best), {}, {}][:2]
        order = sorted(first.keys() & second.keys(), key=lambda i: (-first[i] - second[i], i))
        for one in (first, second):
            order += [i for _, i in sorted((-count, i) for i, count in one.items()) if i not in order]
        order = [i for i in order if not (similar.skip_seen and i in clicks[user])]
        tables["lists"][user] = [(i,) for i in order[: similar.list_length]]
    return {name: {user: own for user, own in table.items() if own} for name, table in tables.items()}


@pytest.mark.parametrize(
    ("with_genres", "shards", "similar"),
    [
        (True, 1, {}),
        (True, 3, {}),
        (False, 2, {}),
        (True, 2, TEXTBOOK),
        (True, 2, TEXTBOOK | {"hashes": 4, "bands": 2}),
        (True, 1, {"hashes": 3, "bands": 1}),
        (True, 1, {"bands": 100}),
        (False, 1, {"top_titles": 3, "bands": 50, "neighbours": {"count": 1, "candidates": 3}}),
    ],
)
def test_every_table_equals_brute_force(tmp_path, with_genres, shards, similar):
    genres, rows = random_log(with_genres)
    tables, findings, _ = run(tmp_path, genres, rows, shards, **similar)
    assert tables == brute_force(genres, rows, Settings(similar=similar))
    assert findings.shingles == ("genres" if with_genres else "titles")
    assert (findings.viewers, findings.viewers_cut_short) == (150, 0)
    assert findings.viewers_with_neighbours == len(tables["neighbours"])
    assert findings.viewers_with_list == len(tables["lists"]) > 0


def test_a_tie_goes_to_whoever_has_more_to_offer_this_viewer(tmp_path):
    watched = {"me": [0, 1], "a twin": [0, 1], "b stranger": [2, 3, 4], "c friend": [0, 5]}
    rows = [(user, item, 0) for user, items in watched.items() for item in items]
    tables, _, _ = run(tmp_path, ["Drama"] * 6, rows)
    assert tables["neighbours"]["me"] == [("c friend", 20, 1.0), ("b stranger", 20, 1.0)]
    assert tables["lists"]["me"] == [(5,), (2,), (3,), (4,)]


@pytest.mark.parametrize(
    "rows", [[("a", 0, 0)], [("a", 0, 0), ("b", 1, 0)], [("a", 2, 0), ("b", 2, 0)]], ids=["alone", "unlike", "empty"]
)
def test_no_shared_bucket_means_no_neighbours(tmp_path, rows):
    tables, findings, _ = run(tmp_path, ["Drama", "Horror", None], rows, shards=3)
    assert len(tables["top_titles"]) == len(rows)
    assert (tables["neighbours"], tables["lists"], findings.viewers_with_list) == ({}, {}, 0)


def test_a_search_cut_short_is_counted_and_does_not_depend_on_the_shards(tmp_path):
    one, three = (run(tmp_path, *random_log(), shards, neighbours={"search_limit": 5})[:2] for shards in (1, 3))
    assert one == three
    assert one[1].viewers_cut_short > 0


@pytest.mark.parametrize("similar", [{}, {"top_titles": 1}, {"neighbours": {"search_limit": 12}}])
def test_the_recipe_in_memory_gives_the_steps_lists_as_they_were_at_each_moment(tmp_path, similar):
    genres, rows = random_log()
    log, settings = run(tmp_path, genres, rows)[2], Settings(similar=similar)
    frames = [table.read() for table in (log.titles, log.viewers, log.clicks)]
    chosen = {pd.Timestamp(time, unit="us"): np.arange(time, 150, 3) for time in (3, 0, 1)}
    ids, found = frames[1]["user_id"], lsh_lists(*frames, chosen, settings.similar, settings.seed)
    for moment, codes in chosen.items():
        then = run(tmp_path, genres, [row for row in rows if row[2] <= moment.microsecond], **similar)[0]["lists"]
        expected = [(user, item) for user in ids[codes] for (item,) in then.get(user, [])]
        assert list(zip(ids[found[moment]["viewer"]], found[moment]["item"], strict=True)) == expected != []
