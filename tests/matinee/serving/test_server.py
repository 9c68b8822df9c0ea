"""One file, so that one test process publishes the run that all of these read."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from matinee.errors import InputError
from matinee.results.reader import PublishedRun
from matinee.serving import models
from matinee.serving.loaded import LoadedRun
from matinee.serving.server import Address
from tests.support.runs import command, summary, table


def titles_of(offers):
    assert [offer["rank"] for offer in offers] == list(range(1, len(offers) + 1))
    return [offer["title"] for offer in offers]


def switch(out, name):
    (out / "next").symlink_to(f"runs/{name}")
    (out / "next").replace(out / "latest")


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_viewer_gets_what_the_command_prints(api, published, odd_ids):
    printed = json.loads(command("recommend", "Zoë 雪", "--out", published, "--json").stdout)
    assert api.get("/viewers/Zoë 雪").json() == printed
    on_disk = PublishedRun.live(published)
    for user_id in [*odd_ids, "07", "\0", "龘", *table(published, "segments")["user_id"].iloc[[0, 40, -1]]]:
        answer = api.get("/viewer", params={"user_id": user_id}).json()
        assert answer == on_disk.viewer(user_id)
        assert models.ViewerOffers(**answer).known == (user_id not in ("07", "\0", "龘"))
        assert user_id == ".." or api.get(f"/viewers/{quote(user_id, safe='')}").json() == answer


def test_a_table_may_be_in_several_parts_or_empty(copy_run, tmp_path, odd_ids):
    run = copy_run(tmp_path, "a")
    for name in ("recommendations", "seen"):
        rows = pd.read_parquet(run / f"{name}.parquet")
        for part, members in rows.groupby(rows["user_id"].factorize()[0] % 3):
            members.to_parquet(run / f"{name}.parquet/part-{part:05}.parquet", index=False)
    pd.read_parquet(run / "segments.parquet")[:0].to_parquet(run / "segments.parquet/part-00000.parquet", index=False)
    loaded = LoadedRun(run)
    assert [loaded.viewer(each) for each in odd_ids] == [PublishedRun(run).viewer(each) for each in odd_ids]


@pytest.mark.parametrize("user_id", ["007", "7", "stranger"])
def test_a_filtered_list_is_filled_up_with_unseen_offerable_titles(api, published, log, user_id):
    genres = table(published, "titles").set_index("title")["genres"].str.split(", ").explode()
    own = api.get(f"/viewers/{user_id}").json()["recommendations"]
    ranked = pd.unique(pd.Series([*titles_of(own), *table(published, "trending")["title"]]))
    barred = {own[0]["title"], own[1]["title"], *log["title"][log["user_id"] == user_id]}
    left_out = {"exclude": own[0]["title"].upper(), "exclude_id": own[1]["movie_id"]}
    for wanted, limit in [(["Drama"], 10), (["Horror", "Comedy"], 100), ([], 3)]:
        passing = set(genres.index[genres.isin(wanted)] if wanted else genres.index) - barred
        answer = api.get(f"/viewers/{user_id}", params={"genre": wanted, "limit": limit, **left_out}).json()
        models.ViewerOffers(**answer)
        assert titles_of(answer["recommendations"]) == [title for title in ranked if title in passing][:limit]


def test_a_new_viewer_gets_true_reasons_and_nothing_that_they_sent(api, published):
    trending, similar = table(published, "trending"), table(published, "similar_titles")
    assert titles_of(api.post("/recommendations", json={}).json()["recommendations"]) == list(trending["title"][:10])
    sent = trending.iloc[[0, 3, 12]]
    body = {"titles": [*sent["title"][:2], "No such film"], "movie_ids": [sent["movie_id"].iloc[2], "x"], "limit": 100}
    answer = models.NewcomerOffers(**api.post("/recommendations", json=body).json())
    assert answer.unknown_titles == ["No such film", "x"]
    assert len({offer.title for offer in answer.recommendations} & set(trending["title"]) - set(sent["title"])) == 100
    links = similar[similar["title"].isin(sent["title"])].set_index(["title", "similar_title"])["reason"]
    because = [offer for offer in answer.recommendations if offer.reason.startswith("Because")]
    assert because
    for offer in because:
        assert offer.reason == f"Because you watched {offer.because_title}"
        assert links[offer.because_title, offer.title] == "Watched by the same viewers"


def test_similar_titles_are_the_published_ones(api, published):
    similar = table(published, "similar_titles")
    theirs = similar[similar["title"] == similar["title"].iloc[-1]]
    answer = api.get("/similar", params={"movie_id": theirs["movie_id"].iloc[0]}).json()
    offers = [(offer.title, offer.movie_id) for offer in models.SimilarTitles(**answer).similar]
    assert offers == list(zip(theirs["similar_title"], theirs["similar_movie_id"], strict=True))
    first = table(published, "trending")["title"][0]
    longer = titles_of(api.get("/similar", params={"title": first, "limit": 30}).json()["similar"])
    assert len(set(longer) - {first}) == 30


def test_the_run_is_described(api, published):
    health = models.Health(**api.get("/health").json())
    assert (health.run, health.warning) == (summary(published)["run"], None)
    assert health.age_seconds == pytest.approx(time.time() - health.published_at.timestamp(), abs=60)
    segments = models.Segments(**api.get("/segments").json()).segments
    assert {each.name: each.viewers for each in segments} == dict(table(published, "segments")["name"].value_counts())
    assert api.get("/report").content == (published / "latest/report.html").read_bytes()


def test_a_bad_request_is_explained(api):
    for address, status, word in [
        ("/viewers/7?genre=Dramma", 422, "drama"),
        ("/viewers/7?limit=0", 422, "limit"),
        ("/viewers/7?genres=Drama", 422, "genres"),
        ("/similar", 422, "title"),
        ("/similar?title=nothing", 404, "title"),
    ]:
        answer = api.get(address)
        assert (answer.status_code, word in answer.json()["detail"]) == (status, True)
    for body, status in [(rb'{"titles": ["\ud800"]}', 422), (b"{", 422), (b" " * (2**20 + 1), 413)]:
        answer = api.post("/recommendations", content=body, headers={"content-type": "application/json"})
        assert answer.status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.invalid"},
        {"origin": "http://other.invalid"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"},
    ],
)
def test_other_pages_and_host_names_are_refused(api, headers):
    assert api.get("/viewers/7", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "other.invalid"])
def test_an_address_beyond_loopback_needs_a_token(host):
    with pytest.raises(InputError, match="MATINEE_TOKEN"):
        Address(host, None)


def test_a_taken_port_is_the_users_to_mend(api, published):
    assert "--port" in command("serve", "--out", published, "--port", api.base_url.port, status=2).stderr


def test_it_follows_new_runs_rollbacks_and_erasures(serving, copy_run, tmp_path):
    with serving(tmp_path) as client, ThreadPoolExecutor() as pool:
        assert client.get("/viewers/7").status_code == 503
        first, second, broken = (copy_run(tmp_path, name) for name in "abc")

        def answers_from(name):
            until(lambda: client.get("/viewers/7").raise_for_status().json()["run"] == name)

        for name in "aba":
            switch(tmp_path, name)
            list(pool.map(answers_from, [name] * 3))

        (broken / "seen.parquet/part-00000.parquet").write_text("not Parquet")
        switch(tmp_path, "c")
        until(lambda: client.get("/health").json()["warning"])
        assert client.get("/viewers/7").json()["run"] == "a"
        switch(tmp_path, "b")
        shutil.rmtree(first)
        assert client.get("/viewers/7").json()["run"] == "b"

        for name in ("seen", "recommendations", "segments"):
            part = second / f"{name}.parquet/part-00000.parquet"
            pd.read_parquet(part).query("user_id != '7'").to_parquet(part, index=False)
        shutil.copy(second / "summary.json", tmp_path / "rewritten").replace(second / "summary.json")
        assert not client.get("/viewers/7").json()["known"]


def test_with_a_token_the_data_needs_it_and_the_pages_take_it(serving, published, odd_ids):
    markup = odd_ids[-2]
    with serving(published, token="sesame") as client, sync_playwright() as playwright:
        for address in client.get("/openapi.json").json()["paths"]:
            for given in ("", "Bearer sesam", "Basic sesame"):
                assert client.get(address, headers={"authorization": given}).status_code == 401
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests, url = [], str(client.base_url)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        page.fill("#token", "sesame")
        page.fill("#viewer", markup)
        page.click("button")
        page.wait_for_selector("#answer")
        assert page.inner_text("#who") == markup
        assert markup in page.inner_text("#list")
        assert page.locator("img").count() == 0
        page.click("#report")
        page.wait_for_selector("#titles")

        page.goto(f"{url}docs")
        page.click("button.authorize")
        page.fill(".modal-ux input", "sesame")
        page.click(".modal-ux button.authorize")
        page.click(".modal-ux .btn-done")
        page.click("[data-path='/health']")
        page.click(".try-out__btn")
        with page.expect_response("**/health") as answered:
            page.click(".execute")
        assert answered.value.status == 200
        assert [each for each in requests if not each.startswith((url, f"blob:{url}"))] == []
