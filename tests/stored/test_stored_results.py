"""Each folder here holds a simulated log, and results that a released format stored for it. Never regenerate one."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from flows.cli.main import main
from flows.place import place_log
from matinee.results.folder import FORMAT
from matinee.serving.loaded import LoadedRun
from tests.support.runs import run_flow, summary, table


@pytest.fixture(params=range(1, FORMAT + 1))
def stored(request, tmp_path):
    return shutil.copytree(Path(__file__).with_name(f"format-{request.param}"), tmp_path / "stored", symlinks=True)


def test_every_reader_opens_it_whole(stored, capsys):
    out, expected = stored / "results", json.loads((stored / "v01.json").read_text())

    def printed(*arguments):
        assert main([*arguments, "--out", str(out)]) == 0
        return capsys.readouterr().out

    assert json.loads(printed("recommend", "v01", "--json")).items() >= expected.items()
    assert LoadedRun((out / "latest").resolve()).viewer("v01").items() >= expected.items()
    assert expected["run"] in printed("runs") and expected["run"] in printed("rollback", expected["run"])
    tables = list((out / "latest").glob("*.parquet"))
    assert len(tables) >= 12
    for path in tables:
        assert len(printed("export", path.stem).splitlines()) == len(pd.read_parquet(path)) + 1


def test_its_model_places_viewers_where_it_published_them(stored):
    published = table(stored / "results", "segments").drop(columns="lapsed")
    placed = place_log([str(stored / "log.csv")], stored / "results")
    pd.testing.assert_frame_equal(placed[placed["user_id"] != "v50"], published)


@pytest.mark.usefixtures("prefect_server")
def test_the_next_run_keeps_its_segments_their_names_and_its_erasures(stored):
    out = stored / "results"
    before = table(out, "segments")[["user_id", "segment", "name"]]
    run_flow([stored / "log.csv"], out, "ranker.sources=")
    assert table(out, "segments")[before.columns].equals(before)
    assert "Owls" in set(before["name"]) and summary(out)["forgotten"]["rows"] > 0
