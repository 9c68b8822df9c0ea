"""Files behind an fsspec URL."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from glob import has_magic
from typing import IO

import fsspec

from matinee.errors import InputError
from matinee.reading.addresses import revealed, scrubbed
from matinee.reading.finding import could_be_log
from matinee.reading.opening import Opening

WEB = ("http", "https")


def is_file_url(url: str) -> bool:
    return _scheme(url) in fsspec.available_protocols()


def downloads(opening: Opening) -> Iterator[tuple[IO[bytes], Opening]]:
    """Each copy has no name on disk, so it cannot outlive its reading, even if the process is killed."""
    with _explained(opening.name):
        system, path = fsspec.url_to_fs(revealed(opening.name))
        paths = {path: opening.name} if _scheme(opening.name) in WEB else _files(system, path, opening.name)
    for path, name in paths.items():
        with tempfile.TemporaryFile() as copy:
            streaming = {"block_size": 0} if _scheme(name) in WEB else {}
            with _explained(opening.name), system.open(path, "rb", **streaming) as file:
                while chunk := file.read(1 << 22):
                    copy.write(chunk)
                    opening.keep_within("most_gigabytes", copy.tell() / 1e9)
            copy.seek(0)
            yield copy, replace(opening, name=name)


def _files(system: fsspec.AbstractFileSystem, path: str, name: str) -> dict[str, str]:
    if system.isfile(path):
        return {path: name}
    found = {
        file: f"{_scheme(name)}://{file.lstrip('/')}"
        for match in (system.glob(path) if has_magic(path) else [path])
        for file in system.find(match)
        if all(map(could_be_log, file.removeprefix(match.rstrip("/")).split("/")[1:]))
    }
    if not found:
        raise FileNotFoundError
    return dict(sorted(found.items()))


def _scheme(url: str) -> str:
    return url.partition(":")[0].lower()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Each file system has errors of its own, and their messages can quote the URL."""
    try:
        yield
    except InputError:
        raise
    except ImportError as error:
        remedy = "Run: pip install 'matinee[http]'" if _scheme(name) in WEB else scrubbed(str(error), revealed(name))
        raise InputError(f"{name} needs a package that is not installed.\n{remedy}") from None
    except Exception as error:
        cause = error.__cause__ or error
        what = f"HTTP {status}" if (status := getattr(cause, "status", None)) else type(cause).__name__
        raise InputError(f"Cannot fetch {name} ({what}).\nCheck the URL, and your access to it.") from None
