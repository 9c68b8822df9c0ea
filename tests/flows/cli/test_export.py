import csv
import io
import json

import pandas as pd
import pytest

from matinee.spreadsheet import write_csv
from tests.support.runs import command, into_closed_pipe


@pytest.fixture
def out(tmp_path):
    run = tmp_path / "results" / "runs" / "one"
    tables = {
        "segments": [
            {"user_id": ["a", "b"], "segment": [3, 7], "name": ["Early birds", "Owls"]},
            {"user_id": ["=c"], "segment": [3], "name": ["Early birds"]},
        ],
        "recommendations": [
            {"user_id": ["a", "b"], "title": ["Amélie", "Up"], "score": [-0.5, 2]},
            {"user_id": ["=c"] * 70_000, "title": '@"x",\ny', "score": 1.25},
        ],
    }
    for name, parts in tables.items():
        (run / f"{name}.parquet").mkdir(parents=True)
        for number, part in enumerate(parts):
            pd.DataFrame(part).to_parquet(run / f"{name}.parquet" / f"part-{number}.parquet")
    pd.DataFrame({"title": pd.Series([], dtype="str"), "viewers": 0}).to_parquet(run / "titles.parquet")
    (run / "summary.json").write_text(json.dumps({"format": 1, "run": "one", "simulated": False}))
    (tmp_path / "results" / "latest").symlink_to(run)
    return tmp_path / "results"


def rows(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize("segment", ["3", "early BIRDS"])
def test_a_segment_is_kept_by_id_or_name_in_any_table_of_viewers(out, segment):
    found = rows(command("export", "recommendations", "--segment", segment, "--out", out).stdout)
    assert found[:2] == [["user_id", "title", "score"], ["a", "Amélie", "-0.5"]]
    assert found[2:] == [["'=c", '\'@"x",\ny', "1.25"]] * 70_000


def test_a_file_has_one_byte_order_mark_and_an_empty_table_its_headings(out, tmp_path):
    command("export", "recommendations", "--out", out, "--to", tmp_path / "all.csv")
    printed = command("export", "recommendations", "--out", out).stdout
    assert (tmp_path / "all.csv").read_text(encoding="utf-8") == "\ufeff" + printed
    assert len(rows(printed)) == 70_003
    assert command("export", "titles", "--out", out).stdout == "title,viewers\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["viewers"], "recommendations, segments, titles"),
        (["segments", "--segment", "4"], "3 'Early birds', 7 'Owls'"),
        (["titles", "--segment", "3"], "Leave out --segment"),
        (["titles", "--to", "missing/titles.csv"], "No such file or directory"),
        (["titles", "--to", "results/latest/summary.json"], "would change the results"),
        (["titles", "--to", "results/latest/new.csv"], "would change the results"),
        (["titles", "--to", "link"], "would change the results"),
    ],
)
def test_faults_are_named_and_nothing_is_written(out, arguments, said):
    (out.parent / "link").symlink_to(out / "latest" / "summary.json")
    before = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    done = command("export", *arguments, cwd=out.parent, status=2)
    assert said in done.stderr
    assert not done.stdout
    assert {path: path.read_bytes() for path in out.rglob("*") if path.is_file()} == before


def test_a_closed_pipe_ends_it_quietly(out):
    assert into_closed_pipe("export", "recommendations", "--out", out) == (141, "")


def test_formulas_stay_text_and_all_else_is_as_it_was():
    formulas, plain = ["=1+1", " +A1", "-2+3", "@x", "\tx", "＝1", "-1\n=2"], ["-1", "+2.5", "a=b", "", 'é,"']
    frame = pd.DataFrame({"text": [*formulas, *plain, None], "time": pd.Timestamp("2024-01-02 03:04:05")})
    file = io.StringIO()
    write_csv([frame.assign(category=frame.text.astype("category"))], file)
    expected = [*("'" + text for text in formulas), *plain, ""]
    assert rows(file.getvalue())[1:] == [[text, "2024-01-02 03:04:05", text] for text in expected]
