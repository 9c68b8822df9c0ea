import pytest

from flows.offerable import offerable_titles
from flows.reading import read_log
from matinee.errors import InputError
from schemas.settings_file import load_settings
from tasks.calls import Call
from tasks.sources import find_sources, find_title_lists
from tasks.step import Inline, scheduled_by
from tasks.work import Work

FILMS = [
    "Hamlet,h1,1996-12-25", "Hamlet,h2,1948-05-04", "Up,u1,2009-05-29", "Up,u1,2009-05-29", "Up,u2,", "UP,u3,",
    '"I, Robot",r1,', '"12"" Single",s1,', "300,t1,", "Amélie,300,", "NA,007,", "Heat (1995),7,",
]  # fmt: skip
HAMLETS = {"Hamlet (1948)", "Hamlet (1996)"}
ALL = HAMLETS | {"Up", "UP", "I, Robot", '12" Single', "300", "Amélie", "NA", "Heat (1995)", "Unwatched"}


def cleaned(folder, log, titles=None):
    (folder / "log.csv").write_text(log, encoding="utf-8")
    (folder / "titles.csv").write_text(titles or "")
    with scheduled_by(Inline(Work(folder))):
        sources = find_sources([str(folder / "log.csv")], titles and str(folder / "titles.csv"))
        return read_log(*sources, load_settings()).clean


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    rows = "".join(f"v{number},2020-01-01 10:00,{film}\n" for number, film in enumerate(FILMS))
    header = "user_id,datetime,title,movie_id,release_date\n"
    return cleaned(tmp_path_factory.mktemp("log"), header + rows, "movie_id,title\nu1,Up\nu9,Up\nw1,Unwatched\n")


def offered(log, folder, scheduler=None, **lists):
    for name, text in lists.items():
        if text is not None:
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    settings = load_settings(None, [f"catalogue.{name}={folder / name}" for name in lists])
    with scheduled_by(scheduler or Inline(Work(folder))):
        return offerable_titles(log, find_title_lists(dict(settings.catalogue)), settings)


def names(log, found):
    return set(log.titles.read()["title"][found.titles.read()["item"]])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Hamlet", HAMLETS),
        ("hamlet (1948)\nheat", {"Hamlet (1948)", "Heat (1995)"}),
        ("Up", {"Up"}),
        ("up", {"Up", "UP"}),
        ("Up (2009)", {"Up"}),
        ("u2\nw1", {"Up", "Unwatched"}),
        ("u9", {"Up"}),
        ("007", {"NA"}),
        ('\ufeff\r\n  NA \r\n \r\nI, Robot\r\n12" Single', {"NA", "I, Robot", '12" Single'}),
        ('"I, Robot"\r"12"" Single"\r', {"I, Robot", '12" Single'}),
        ("AME\u0301LIE\n", {"Amélie"}),
        ("Title\nI, Robot\n300\n", {"I, Robot", "300"}),
        ("movie_id\n300\n", {"Amélie"}),
        ('\nnote,Title\nx,"I, Robot"\n  \ny, up \n', {"I, Robot", "Up", "UP"}),
        ("movieId,title\nh2,Hamlet\n,NA\nr1,\n", {"Hamlet (1948)", "NA", "I, Robot"}),
    ],
)
def test_a_list_names_the_titles_that_its_writer_meant(log, tmp_path, text, meant):
    available = offered(log, tmp_path, available=text)
    assert (names(log, available), available.unmatched) == (meant, {"available": 0})
    assert names(log, offered(log, tmp_path, excluded=text)) == ALL - meant


def test_a_line_that_is_a_title_and_another_titles_id(log, tmp_path):
    assert names(log, offered(log, tmp_path, excluded="300")) == ALL - {"300", "Amélie"}
    assert names(log, offered(log, tmp_path, available="300\nNA")) == {"300", "NA"}
    assert names(log, offered(log, tmp_path, available="300\n007")) == {"Amélie", "NA"}


def test_exclusion_wins_and_unmatched_lines_are_counted(log, tmp_path):
    found = offered(log, tmp_path, available='Hamlet\n\n"Nope"\nUp\nNor this', excluded="h1")
    assert names(log, found) == {"Hamlet (1948)", "Up"}
    assert found.unmatched == {"available": 2, "excluded": 0}
    assert found.notes[0].endswith("match no title: 2, first at line 3")
    assert [source.path.name for source in found.sources] == ["available", "excluded"]


@pytest.mark.parametrize("lists", [{}, {"excluded": ""}, {"excluded": "title,note\n"}, {"excluded": "Nope"}])
def test_with_nothing_excluded_every_title_is_offered(log, tmp_path, lists):
    assert offered(log, tmp_path, **lists).titles.read()["item"].tolist() == list(range(len(ALL)))


def test_a_log_with_no_ids(tmp_path):
    log = cleaned(tmp_path, "user_id,datetime,title\na,2020-01-01 10:00,X\na,2020-01-01 11:00,Y\n")
    assert names(log, offered(log, tmp_path, excluded="x")) == {"Y"}


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"excluded": None}, "catalogue.excluded: Cannot read .*No such file"),
        ({"available": "Nope"}, "No line of .* matches a title"),
        ({"available": ""}, "No line of .* matches a title"),
        ({"available": "Up", "excluded": "u1"}, "leaves no title"),
        ({"excluded": "\ntitle,note\nUp,x\nI, Robot,y\n"}, "line 4: wrong number of fields"),
        ({"excluded": "title;note\nUp;x\n"}, "semicolons"),
        ({"excluded": "Amélie".encode("cp1252")}, "not UTF-8"),
        ({"excluded": "Up".encode("utf-16")}, "not UTF-8"),
    ],
)
def test_a_list_that_cannot_be_obeyed_stops_the_run(log, tmp_path, lists, message):
    with pytest.raises(InputError, match=message):
        offered(log, tmp_path, **lists)


def test_the_cache_key_follows_the_lists_content(log, tmp_path):
    class Keys:
        def submit(self, step, arguments):
            return Call.of(step, arguments).key({})

    first, edited, restored = (offered(log, tmp_path, Keys(), excluded=text) for text in ("Up", "NA", "Up"))
    assert first == restored != edited
