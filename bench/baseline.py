"""The core job, built from the usual libraries: `python bench/baseline.py LOG.csv OUT_DIR`.

It has no orchestrator, backtest or report, and imports nothing of matinee's. It prints each stage's seconds as JSON.
"""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pandera.pandas as pandera
from datasketch import MinHash, MinHashLSH
from implicit.als import AlternatingLeastSquares
from kneed import KneeLocator
from prince import FAMD
from scipy.sparse import csr_matrix
from sklearn.cluster import BisectingKMeans, KMeans
from sklearn.metrics import calinski_harabasz_score, silhouette_score
from threadpoolctl import threadpool_limits

BANDS, BAND_ROWS, NEIGHBOURS = 20, 5, 2
SCHEMA = pandera.DataFrameSchema(
    {"user_id": pandera.Column(str), "title": pandera.Column(str), "duration": pandera.Column(float, coerce=True)}
)


def heaviest(rows: pd.DataFrame, key: str, value: str, weight: str | None = None) -> pd.Series:
    """For each key, the value with the most weight, or else the most rows."""
    groups = rows.groupby([key, value])
    totals = (groups[weight].sum() if weight else groups.size()).sort_values(ascending=False, kind="stable")
    return totals.index.to_frame(index=False).drop_duplicates(key).set_index(key)[value]


def read_clean(path: Path) -> pd.DataFrame:
    clicks = pd.read_csv(
        path,
        dtype=dict.fromkeys(["user_id", "title", "movie_id"], str),
        parse_dates=["datetime", "release_date"],
        na_values=["NOT AVAILABLE"],
    )
    clicks = SCHEMA.validate(clicks).query("duration >= 0")
    clicks["year"] = clicks["movie_id"].map(heaviest(clicks, "movie_id", "release_date").dt.year).astype("Int64")
    remakes = clicks[clicks.groupby("title")["year"].transform("nunique") > 1].dropna(subset="year")
    clicks.loc[remakes.index, "title"] = remakes["title"] + " (" + remakes["year"].astype(str) + ")"
    for column in ("genres", "year"):
        clicks[column] = clicks["title"].map(heaviest(clicks, "title", column))
    clicks = clicks.drop_duplicates(["user_id", "datetime", "title", "duration"])
    return clicks.assign(duration=clicks["duration"].clip(upper=4 * 3600))


def top_titles(clicks: pd.DataFrame) -> pd.DataFrame:
    watched = clicks.groupby(["user_id", "title"]).agg(
        clicks=("datetime", "size"), latest=("datetime", "max"), genres=("genres", "first")
    )
    return watched.reset_index().sort_values(["clicks", "latest"], ascending=False).groupby("user_id").head(10)


def features(clicks: pd.DataFrame) -> pd.DataFrame:
    moment, seconds = clicks["datetime"].dt, clicks["duration"]
    labels = {
        "part_of_day": pd.cut((moment.hour - 4) % 24, [-1, 7, 15, 23], labels=["morning", "afternoon", "night"]),
        "daylight": moment.hour.between(6, 17),
        "weekend": moment.day_of_week >= 4,
        "season": moment.month % 12 // 3,
        "old_films": clicks["year"] <= 2010,
    }
    clicks = clicks.assign(
        **labels,
        length=pd.cut(seconds, [-1, 599, 3600, np.inf], labels=["short", "medium", "long"]),
        date=moment.floor("D"),
        followed=seconds >= 600,
        at_peak=seconds.where(moment.hour.between(18, 22)),
        genre=clicks["genres"].str.split(", "),
    )
    by_genre = clicks[["user_id", "genre", "duration"]].explode("genre")
    numbers = clicks.groupby("user_id").agg(
        total=("duration", "sum"),
        mean=("duration", "mean"),
        at_peak=("at_peak", "mean"),
        followed=("followed", "mean"),
        days=("date", "nunique"),
        clicks=("date", "size"),
        titles=("title", "nunique"),
    )
    days = numbers.pop("days")
    numbers["per_title"] = numbers.pop("clicks") / numbers.pop("titles")
    return numbers.assign(
        per_day=numbers["total"] / days,
        consistency=days / clicks["date"].nunique(),
        diversity=by_genre.groupby("user_id")["genre"].nunique() / by_genre["genre"].nunique(),
        genre=heaviest(by_genre, "user_id", "genre", "duration"),
        length=heaviest(clicks, "user_id", "length").astype(str),
        **{name: heaviest(clicks, "user_id", name, "duration").astype(str) for name in labels},
    )


def neighbours(top: pd.DataFrame) -> pd.DataFrame:
    """Each distinct genre set is indexed once, and queried only if it has too few viewers of its own."""
    genres_of: dict[str, set[str]] = {}
    for user_id, genres in top[["user_id", "genres"]].dropna().to_numpy():
        genres_of.setdefault(user_id, set()).update(genres.split(", "))
    viewers_of: dict[frozenset[str], list[str]] = {}
    for user_id, genres in genres_of.items():
        viewers_of.setdefault(frozenset(genres), []).append(user_id)
    groups = list(viewers_of.values())
    sketches = MinHash.bulk([list(map(str.encode, genres)) for genres in viewers_of], num_perm=BANDS * BAND_ROWS)
    lsh = MinHashLSH(num_perm=BANDS * BAND_ROWS, params=(BANDS, BAND_ROWS))
    with lsh.insertion_session() as session:
        for number, sketch in enumerate(sketches):
            session.insert(number, sketch)
    banded = np.stack([sketch.digest() for sketch in sketches]).reshape(len(groups), BANDS, BAND_ROWS)

    pairs, wanted = [], NEIGHBOURS + 1
    for number, group in enumerate(groups):
        close = group[:wanted]
        if len(close) < wanted:
            candidates = np.array(lsh.query(sketches[number]))
            agreeing = (banded[candidates] == banded[number]).all(axis=2).sum(axis=1)
            close = [one for best in candidates[np.argsort(-agreeing)[:wanted]] for one in groups[best][:wanted]]
        for user_id in group:
            others = [other for other in close if other != user_id][:NEIGHBOURS]
            pairs += [(user_id, other, place) for place, other in enumerate(others)]
    return pd.DataFrame(pairs, columns=["user_id", "neighbour", "place"])


def lsh_lists(top: pd.DataFrame, clicks: pd.DataFrame) -> pd.DataFrame:
    """Five unseen titles: those that both neighbours watched, then the nearer one's, then the other's."""
    offers = neighbours(top).merge(top[["user_id", "title", "clicks"]].rename(columns={"user_id": "neighbour"}))
    offers = offers.groupby(["user_id", "title"], as_index=False).agg(
        votes=("place", "size"), place=("place", "min"), clicks=("clicks", "sum")
    )
    unseen = offers.merge(clicks[["user_id", "title"]].drop_duplicates(), how="left_anti")
    return unseen.sort_values(["votes", "place", "clicks"], ascending=[False, True, False]).groupby("user_id").head(5)


def als_lists(clicks: pd.DataFrame) -> pd.DataFrame:
    row, user_ids = clicks["user_id"].factorize()
    column, titles = clicks["title"].factorize()
    matrix = csr_matrix((np.ones(len(row), np.float32), (row, column)))
    # implicit has threads of its own, and asks that BLAS use one.
    with threadpool_limits(1, user_api="blas"):
        als = AlternatingLeastSquares(factors=32, random_state=0)
        als.fit(matrix, show_progress=False)
        chosen = als.recommend(np.arange(len(user_ids)), matrix, N=10)[0]
    return pd.DataFrame({"user_id": user_ids.repeat(10), "title": titles.take(chosen.ravel())})


def segments(table: pd.DataFrame) -> pd.DataFrame:
    filled = table.fillna(table.mean(numeric_only=True)).fillna(table.select_dtypes(exclude="number").mode().iloc[0])
    points = FAMD(n_components=2, random_state=0).fit_transform(filled).to_numpy()

    def scores(model: KMeans | BisectingKMeans) -> tuple[float, float]:
        silhouette = silhouette_score(points, model.labels_, sample_size=10_000, random_state=0)
        return calinski_harabasz_score(points, model.labels_), silhouette

    ks = range(2, 11)
    curve = [KMeans(k, random_state=0).fit(points) for k in ks]
    silhouettes = [scores(model)[1] for model in curve]
    elbow = KneeLocator(ks, [model.inertia_ for model in curve], curve="convex", direction="decreasing").elbow
    k = int(elbow or ks[np.argmax(silhouettes)])
    rivals = KMeans(k, init="random", random_state=0).fit(points), BisectingKMeans(k, random_state=0).fit(points)
    return pd.DataFrame({"segment": max(curve[ks.index(k)], *rivals, key=scores).labels_}, table.index)


def main(log: Path, out: Path) -> None:
    seconds, made = {}, {}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        seconds[name] = time.perf_counter() - started

    with stage("reading"):
        clicks = read_clean(log)
        made["top_titles"], made["features"] = top_titles(clicks), features(clicks)
    with stage("lsh"):
        made["lsh_recommendations"] = lsh_lists(made["top_titles"], clicks)
    with stage("scoring"):
        made["recommendations"] = als_lists(clicks)
    with stage("segments"):
        made["segments"] = segments(made["features"])
    out.mkdir(parents=True, exist_ok=True)
    for name, table in made.items():
        table.to_parquet(out / f"{name}.parquet")
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
