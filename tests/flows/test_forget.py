import shutil

import pandas as pd
import pytest

from flows.cli.main import main
from matinee.results import scrubbing
from matinee.simulate import simulate
from tests.support.runs import run_flow, table

ERASED = ["=erased-one", "erased-two"]
LOG = simulate(60, dirt=0.1)[0]
LOG["user_id"] = LOG["user_id"].replace({"v41": ERASED[0], "v24": f" {ERASED[1]} "})


def traces(out):
    """The files in which an erased id is found, once decoded: among the values, the categories or the statistics."""
    found = set()
    for path in (path for path in out.rglob("*") if path.is_file()):
        text = path.read_bytes().decode(errors="replace")
        if text.startswith("PAR1"):
            rows = pd.read_parquet(path)
            text += rows.to_csv() + str([list(rows[name].cat.categories) for name in rows.select_dtypes("category")])
        if "erased-" in text:
            found.add(path.relative_to(out))
    return found


def matinee(*arguments):
    return main([str(argument) for argument in arguments])


@pytest.fixture(scope="module")
def published(prefect_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    for rows in (LOG[:-100], LOG):
        rows.to_csv(folder / "log.csv", index=False)
        run_flow([folder / "log.csv"], folder / "out", "ranker.sources=")
    return folder


@pytest.fixture
def out(published, tmp_path):
    return shutil.copytree(published / "out", tmp_path / "out", symlinks=True)


def test_no_trace_is_left_after_forget_a_rollback_or_a_later_run(published, out):
    places = {part for path in traces(out) for part in path.parts}
    assert places >= {"step-cache", "rejected.csv", "neighbours.parquet", "history", "recommendations.parquet"}
    before = table(out, "recommendations")
    rejected = pd.read_csv(out / "latest" / "rejected.csv", dtype=str, keep_default_na=False)
    assert table(out, "neighbours")["neighbour_id"].isin(ERASED).any()

    assert matinee("forget", "--out", out, "--", *ERASED) == 0
    assert not traces(out)
    assert table(out, "recommendations").equals(before[~before["user_id"].isin(ERASED)].reset_index(drop=True))
    others = rejected[~rejected["user_id"].str.contains("erased")].reset_index(drop=True)
    assert pd.read_csv(out / "latest" / "rejected.csv", dtype=str, keep_default_na=False).equals(others)
    neighbours = table(out, "neighbours")
    assert (neighbours["rank"] == neighbours.groupby("user_id").cumcount() + 1).all()

    assert matinee("rollback", "--out", out) == 0
    assert not traces(out)
    assert run_flow([published / "log.csv"], out, "ranker.sources=")["viewers"] == 58
    assert not traces(out)


def test_an_erasure_that_was_cut_short_is_finished_by_a_rollback(out, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scrubbing, "write_csv", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        assert matinee("forget", "--out", out, "--", *ERASED) == 130
    assert traces(out)
    assert matinee("rollback", "--out", out) == 0
    assert not traces(out)


def test_a_folder_with_no_results_is_refused(tmp_path, capsys):
    assert matinee("forget", "someone", "--out", tmp_path / "mistyped") == 2
    assert "holds no results" in capsys.readouterr().err
