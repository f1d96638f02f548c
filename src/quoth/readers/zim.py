"""Kiwix's ZIM archives, through libzim, which is an extra because of its licence."""

import posixpath
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from shutil import copyfileobj
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from quoth.document import Document, Mark
from quoth.errors import ReadError, SetupError
from quoth.readers import html
from quoth.readers.file import File, decode

MAX_REDIRECTS = 10
STUB_BYTES = 2000  # a page that only forwards to a section of another is smaller than this

_SIGNATURE = b"ZIM\x04"
_FORWARD = re.compile(
    rb"""http-equiv=["']refresh["'] content=["']\d+; ?url='?([^"]+?)'?["']\s*/?>""", re.I
)
_WIKI_FOOTER = "<!--htdig_noindex-->"  # the licence notice under every article
_CANONICAL = re.compile(r'<link rel="canonical" href="(https?://[^"]+)"')


def read(file: File) -> Iterator[Document]:
    """Every article. To ask an archive without reading it all, use `sources.zim.ZimSource`."""
    if file.path:
        yield from Zim(file.path, file.name).articles()
        return
    with tempfile.TemporaryDirectory(prefix="quoth-") as folder:
        path = Path(folder, "archive.zim")
        with path.open("wb") as copy:
            copyfileobj(file.stream, copy)
        yield from Zim(path, file.name).articles()


class Zim:
    """An open archive, whose entries it turns into documents."""

    def __init__(self, path: Path, name: str) -> None:
        self._name = name
        self.archive = _open(path, name)
        self._is_wiki = self._metadata("Scraper").startswith("mwoffliner") or (
            "wiki" in self._metadata("Name") + self._metadata("Creator").lower()
        )
        self._is_crawl = "warc2zim" in self._metadata("Scraper")
        # Older archives keep their articles in a folder of their own.
        self.prefix = "" if self.archive.has_new_namespace_scheme else "A/"

    def articles(self) -> Iterator[Document]:
        for index in range(self.archive.all_entry_count):
            # libzim has no other way to list entries, and its own tools use this one.
            entry = self.archive._get_entry_by_id(index)
            if not entry.is_redirect and not self._forward(entry):
                document = self.document(entry)
                if document and document.text:
                    yield document

    def resolve(self, path: str) -> Any:
        """The entry that `path` leads to in the end, or None."""
        for _ in range(MAX_REDIRECTS):
            if not self.archive.has_entry_by_path(path):
                break
            entry = self.archive.get_entry_by_path(path)
            path = entry.get_redirect_entry().path if entry.is_redirect else self._forward(entry)
            if not path:
                return entry
        return None

    def document(self, entry: Any) -> Document | None:
        """The entry's page, or None if it is a picture or some other file."""
        item = entry.get_item()
        if not item.mimetype.startswith("text/html"):
            return None
        source = decode(bytes(item.content)) or ""
        canonical = _CANONICAL.search(source)
        url = canonical[1] if canonical else f"https://{entry.path}" if self._is_crawl else ""
        page = html.parse(source.partition(_WIKI_FOOTER)[0] if self._is_wiki else source)
        marks = page.marks
        if self._is_wiki:
            marks = tuple(self._titled(mark, entry.path) for mark in marks)
        title = entry.title if entry.title != entry.path else page.title or entry.title
        key = f"{self._name}#{entry.path}"
        return replace(page, id=key, path=self._name, url=url, title=title, marks=marks)

    def _forward(self, entry: Any) -> str:
        """The path that a stub page sends the browser on to, if it is one."""
        item = entry.get_item()
        is_small_page = item.mimetype.startswith("text/html") and item.size < STUB_BYTES
        found = _FORWARD.search(bytes(item.content)) if is_small_page else None
        return _join(entry.path, found[1].decode(errors="replace")) if found else ""

    def _titled(self, mark: Mark, path: str) -> Mark:
        if mark.kind != "link" or mark.target.startswith(("http:", "https:", "//", "#", "geo:")):
            return mark
        title = _join(path, mark.target).removeprefix(self.prefix).removesuffix(".html")
        return Mark("link", mark.start, mark.end, title.replace("_", " "))

    def _metadata(self, key: str) -> str:
        known = key in self.archive.metadata_keys
        return self.archive.get_metadata(key).decode(errors="replace") if known else ""


def _join(path: str, link: str) -> str:
    target = unquote(link.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), target)).lstrip("/")


def _open(path: Path, name: str) -> Any:
    try:
        from libzim.reader import Archive
    except ImportError:
        raise SetupError(f"{name}: reading ZIM needs an extra: pip install 'quoth[zim]'") from None
    try:
        with path.open("rb") as stream:
            if stream.read(len(_SIGNATURE)) != _SIGNATURE:
                raise ReadError(f"{name}: not a ZIM archive")
        return Archive(path)
    except OSError as error:
        raise ReadError(f"{name}: {(error.strerror or 'cannot be opened').lower()}") from error
    except RuntimeError as error:
        raise ReadError(f"{name}: truncated or damaged; download or copy it again") from error
