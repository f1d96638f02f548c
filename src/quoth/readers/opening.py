"""Opens a file or a stream, and hands it to the reader of its format."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from quoth.document import Document
from quoth.errors import LimitError, QuothError, ReadError
from quoth.plugins import plugins
from quoth.readers.detect import COMPRESSIONS, HEAD_BYTES, format_of
from quoth.readers.file import File, Spread

# Text shrinks about fivefold, and logs fiftyfold. A bomb shrinks a thousandfold or more.
MAX_EXPANSION = 200
FREE_EXPANSION = 64 << 20  # bytes that any file may expand to
_MODULES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def read_path(path: Path, spread: Spread = map) -> Iterator[Document]:
    """The documents in one file. Raises ReadError, which names the file and the cause."""
    name = printable(str(path))
    with _explained(name), path.open("rb") as stream:
        is_regular = stat.S_ISREG(path.stat().st_mode)
        yield from _read(name, stream, path if is_regular else None, spread)


def read_stream(name: str, stream: BinaryIO) -> Iterator[Document]:
    """The documents in an open stream, which `name` stands for in ids and messages."""
    with _explained(name):
        yield from _read(name, stream, None)


def printable(name: str) -> str:
    """A file name that can be printed and stored, even if its bytes are not UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def _read(
    name: str, stream: BinaryIO, path: Path | None, spread: Spread = map
) -> Iterator[Document]:
    if path is None:
        stream = io.BytesIO(File(name, stream).data())
    size = stream.seek(0, io.SEEK_END)
    head = _head(stream)
    for suffix, signature in COMPRESSIONS.items():
        if head.startswith(signature) and (suffix != ".bz2" or head[4:7] in (b"1AY", b"\x17rE")):
            expanded = import_module(_MODULES[suffix]).open(stream)
            limit = max(FREE_EXPANSION, MAX_EXPANSION * size)
            stream, path = io.BufferedReader(_Limited(name, expanded, limit)), None
            head = _head(stream)
            break
    reader = plugins("readers")[format_of(name, head)].load()
    yield from reader(File(name, stream, path, spread))


def _head(stream: BinaryIO) -> bytes:
    stream.seek(0)
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    return head


class _Limited(io.RawIOBase):
    """A decompressed stream that refuses to grow past `limit` bytes."""

    def __init__(self, name: str, stream: Any, limit: int) -> None:
        self._name, self._stream, self._limit = name, stream, limit

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            while self.read(1 << 20):
                pass
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto(buffer)
        if self._stream.tell() > self._limit:
            raise LimitError(
                f"{self._name}: expands to over {MAX_EXPANSION} times its size:"
                " if that is meant, unpack it first"
            )
        return count


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turns whatever a format's library or the system raises into one line for the user."""
    try:
        yield
    except ReadError as error:
        if str(error).startswith(name):
            raise
        raise type(error)(f"{name}: {error}") from None
    except QuothError:
        raise
    except (RecursionError, MemoryError) as error:
        raise LimitError(f"{name}: too large or too deeply nested to read") from error
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise ReadError(f"{name}: {error.strerror.lower()}") from error
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise ReadError(f"{name}: damaged, or not what its name says: {cause}") from error
