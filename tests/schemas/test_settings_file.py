from pathlib import Path

import pytest

from matinee.errors import InputError
from schemas.settings import Settings
from schemas.settings_file import dotted_fields, load_settings
from tests.support.runs import PROJECT


def test_set_overrides_the_file(tmp_path):
    (tmp_path / "s.toml").write_text("\ufeffseed = 3\r\n[segments]\r\nk = 4\r\n")
    settings = load_settings(tmp_path / "s.toml", ["segments.k=5", "columns.user_id=007"])
    assert (settings.seed, settings.segments.k, settings.columns.user_id) == (3, 5, "007")


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("segmnts.k=5", "no setting segmnts.k. Did you mean segments.k?"),
        ("time_zone=UTC", "Did you mean values.time_zone?"),
        ("segments.k=many", "segments.k is 'many'"),
        ("values.time_zone=Mars", "Europe/London"),
        ("segments.k", "KEY=VALUE"),
    ],
)
def test_a_bad_setting_is_named(override, message):
    with pytest.raises(InputError, match=message):
        load_settings(None, [override])


def test_the_textbook_file_loads_and_switches_safeguards_off():
    assert not load_settings(PROJECT / "examples" / "textbook.toml").cleaning.reject_repeats


def test_every_setting_is_described_and_in_the_manual():
    manual = (PROJECT / "docs" / "settings.md").read_text()
    assert [name for name, field in dotted_fields(Settings) if not field.description or f"`{name}`" not in manual] == []


def test_a_relative_path_starts_where_it_was_written(tmp_path, monkeypatch):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf" / "s.toml").write_text('[catalogue]\navailable = "a.txt"\nexcluded = "b.txt"\n')
    monkeypatch.chdir(tmp_path)
    lists = load_settings(Path("conf/s.toml"), ["catalogue.excluded=c.txt"]).catalogue
    assert (lists.available, lists.excluded) == (tmp_path / "conf" / "a.txt", tmp_path / "c.txt")
    assert load_settings(Path("conf/s.toml"), ["catalogue.excluded="]).catalogue.excluded is None
