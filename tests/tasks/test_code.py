import grimp
import pytest

from tasks import code


def test_a_steps_files_include_every_module_that_it_reaches_by_import():
    graph = grimp.build_graph(*code.PACKAGES, cache_dir=None)
    for module in graph.find_descendants("tasks"):
        names = {".".join(file.relative_to(code.ROOT).with_suffix("").parts) for file in code.project_files(module)}
        assert {name.removesuffix(".__init__") for name in names} >= graph.find_upstream_modules(module)


@pytest.mark.parametrize(
    "source",
    [
        "import os, tasks.helper as other",
        "if True: from tasks import helper",
        "from . import (  # (a remark)\n    absent,\n    helper,\n)",
        "from .helper import *",
        "from tasks \\\n    import helper",
    ],
)
def test_every_way_to_write_an_import_is_found(source, tmp_path, monkeypatch):
    (tmp_path / "tasks").mkdir()
    for name, text in {"user": source, "helper": "", "unrelated": ""}.items():
        (tmp_path / "tasks" / f"{name}.py").write_text(text)
    monkeypatch.setattr(code, "ROOT", tmp_path)
    monkeypatch.setattr(code, "_sources", code._sources.__wrapped__)
    assert {file.stem for file in code.project_files("tasks.user")} == {"user", "helper"}


@pytest.mark.parametrize("name", ["tasks/step.py", "matinee/report/templates/page.html"])
def test_a_worker_with_any_other_file_is_of_another_edition(name, tmp_path, monkeypatch):
    def edition(text):
        file = tmp_path / text / name
        file.parent.mkdir(parents=True)
        file.write_text(text)
        monkeypatch.setattr(code, "ROOT", tmp_path / text)
        return code.edition.__wrapped__()

    assert edition("old") != edition("new")
