"""Compressed files, known by their first bytes, and never read past the limit on size."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, Any

from matinee.reading.opening import Opening

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}
DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile)
ZIP = b"PK\x03\x04"
SUSPECT_RATIO = 100


def starts_with(file: IO[bytes], *marks: bytes) -> bool:
    start = file.read(8)
    file.seek(0)
    return start.startswith(marks)


def decompressed(file: IO[bytes], opening: Opening) -> IO[bytes]:
    """The file itself, if it is not compressed."""
    for mark, decompress in DECOMPRESSORS.items():
        if starts_with(file, mark):
            stream = io.BufferedReader(_Limited(decompress(file), opening))
            # What shrinks this much is measured first, which is far quicker than parsing it up to the limit.
            while stream.read(1 << 20) and stream.tell() > SUSPECT_RATIO * file.tell():
                pass
            stream.seek(0)
            return stream
    return file


class _Limited(io.RawIOBase):
    def __init__(self, stream: io.BufferedIOBase, opening: Opening) -> None:
        self.stream, self.opening = stream, opening

    def readinto(self, buffer: Any) -> int:
        self.opening.keep_within("most_gigabytes", self.stream.tell() / 1e9)
        return self.stream.readinto(buffer)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.stream.seek(offset, whence)

    def tell(self) -> int:
        return self.stream.tell()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
