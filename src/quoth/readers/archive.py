"""The limits on what an archive may unpack to, and ZIP packages such as DOCX and EPUB."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import Element

from quoth.errors import LimitError, ReadError
from quoth.readers import xml_stream

MAX_PACKAGE_TEXT = 512 << 20  # bytes of markup in one DOCX or EPUB; pictures are never unpacked
MAX_RATIO = 200  # markup packs to a tenth or so, and Word's to a fiftieth
FREE_SIZE = 16 << 20  # below this, any ratio is harmless


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_SIZE, MAX_RATIO * packed):
        raise LimitError(f"{name}: unpacks to more than the limit of {MAX_RATIO} times its size")


class Package:
    """A ZIP file's parts. It counts all that is opened, so a part cannot be unpacked endlessly."""

    def __init__(self, name: str, archive: zipfile.ZipFile, size: int, expected: str) -> None:
        self._name, self._archive, self._size, self._expected = name, archive, size, expected
        self._parts = {info.filename.lower(): info for info in archive.infolist()}
        self._unpacked = 0

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def open(self, part: str) -> IO[bytes]:
        if part not in self:
            raise ReadError(f"{self._name}: a ZIP archive, but not {self._expected}: no {part!r}")
        info = self._parts[part.lower()]
        if info.flag_bits & 1:
            raise ReadError(f"{self._name}: encrypted; save a copy without the password")
        # zipfile stops at the declared size, so that size can be trusted.
        self._unpacked += info.file_size
        check_expansion(self._name, self._size, self._unpacked)
        if self._unpacked > MAX_PACKAGE_TEXT:
            raise LimitError(f"{self._name}: unpacks past the limit of {MAX_PACKAGE_TEXT >> 20} MB")
        return self._archive.open(info)

    def xml(self, part: str) -> Element:
        with self.open(part) as stream:
            return xml_stream.tree(self._name, stream)

    def optional_xml(self, part: str) -> Element:
        """The part's root, or an empty element if there is no such part."""
        return self.xml(part) if part in self else Element("")


@contextmanager
def open_package(name: str, data: bytes, expected: str) -> Iterator[Package]:
    """`expected` names the format in messages, such as "an EPUB"."""
    if not data.startswith(b"PK"):
        raise ReadError(f"{name}: not {expected}" if data else f"{name}: the file is empty")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield Package(name, archive, len(data), expected)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise ReadError(f"{name}: truncated or damaged; download or copy it again") from error
