import errno
import shutil

import pytest

from flows.dry_run import dry_run
from matinee.errors import InputError
from matinee.simulate import simulate
from schemas.settings_file import load_settings
from tasks import orchestration, sources
from tasks.similar import minhash
from tests.support.runs import computed, run_flow

pytestmark = pytest.mark.usefixtures("prefect_server")
ROWS, _ = simulate(40)
QUICK = "ranker.sources="


@pytest.fixture(scope="module")
def folder(prefect_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reruns")
    (folder / "logs").mkdir()
    ROWS[:400].to_csv(folder / "logs" / "1.csv", index=False)
    (folder / "logs" / "README.md").write_text("Exports land here.")
    (folder / "logs" / ".2.csv.partial").write_text("user_i")
    run_flow([folder / "logs"], folder / "out", QUICK)
    return folder


def forecast(folder, *overrides, from_step=None):
    return dry_run([str(folder / "logs")], None, folder / "out", load_settings(None, [QUICK, *overrides]), from_step)


def test_a_dry_run_foretells_the_run(folder):
    assert {name for name, why in forecast(folder).items() if why != "cached"} == {"publish"}
    told = forecast(folder, "lists.length=4")
    assert told["recommendations"] == "runs: changed length"
    assert told["predicted_ratings"] == "runs if its input from recommendations changes"
    run_flow([folder / "logs"], folder / "out", QUICK, "lists.length=4")
    certain, possible = ({name for name, why in told.items() if why.startswith(start)} for start in ("runs:", "runs"))
    assert certain <= computed(folder / "out") <= possible


def test_from_a_step_recomputes_it_and_all_that_follow(folder):
    foretold = {name for name, why in forecast(folder, from_step="band").items() if why != "cached"}
    run_flow([folder / "logs"], folder / "out", QUICK, from_step="band")
    expected = {"band", "neighbours", "lsh_recommendations", "similar_tables", "report", "publish"}
    assert computed(folder / "out") == foretold == expected
    with pytest.raises(InputError, match="Did you mean minhash"):
        forecast(folder, from_step="min_hash")


@pytest.mark.parametrize(("number", "tries"), [(errno.EIO, 2), (errno.EACCES, 1), (None, 1)])
def test_only_an_error_that_can_pass_is_retried(folder, monkeypatch, number, tries):
    calls, original = [], minhash.minhash.function

    def failing_once(*args, **kwargs):
        calls.append(1)
        if len(calls) == 1:
            raise OSError(number, "planted") if number else ValueError("planted")
        return original(*args, **kwargs)

    monkeypatch.setattr(orchestration, "RETRY_SECONDS", [0.01, 0.01])
    monkeypatch.setattr(minhash.minhash, "function", failing_once)
    if tries == 1:
        with pytest.raises((OSError, ValueError), match="planted"):
            run_flow([folder / "logs"], folder / "out", QUICK, from_step="minhash")
    else:
        run_flow([folder / "logs"], folder / "out", QUICK, from_step="minhash")
    assert len(calls) == tries


def test_of_a_folder_that_gains_a_file_only_that_file_is_parsed(folder, monkeypatch, tmp_path):
    opened, original = [], sources.open_sheet
    monkeypatch.setattr(sources, "open_sheet", lambda path, *rest: opened.append(path.name) or original(path, *rest))
    ROWS[300:].to_csv(tmp_path / "2.csv", index=False)
    shutil.move(tmp_path / "2.csv", folder / "logs")
    rows = run_flow([folder / "logs" / "*.csv"], folder / "out", QUICK)["rows"]
    assert opened == ["2.csv"]
    assert (rows["kept"], rows["rejected"]) == (len(ROWS), {"exact repeat": 100})
