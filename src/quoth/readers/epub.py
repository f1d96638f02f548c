"""EPUB 2 and 3: each file of the reading order is a document, as a chapter of the book."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.errors import ReadError
from quoth.readers import html
from quoth.readers.archive import Package, open_package
from quoth.readers.file import File, decode

# XHTML may close any element in its opening tag, where HTML would take `<title/>` as still open.
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img)\b)([a-zA-Z][\w:]*+)([^<>]*?)/>")
_BODY = re.compile(r"<body\b[^<>]*>", re.IGNORECASE)


def read(file: File) -> Iterator[Document]:
    with open_package(file.name, file.data(), "an EPUB book") as package:
        rootfile = package.xml("META-INF/container.xml").find(".//{*}rootfile")
        location = "" if rootfile is None else rootfile.get("full-path", "")
        book = package.xml(location)
        chapters = _chapters(book, posixpath.dirname(location))
        locked = package.optional_xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        # Fonts are often scrambled in books that are otherwise open.
        if any(unquote(part.get("URI", "")) in chapters for part in locked):
            raise ReadError(f"{file.name}: this book is encrypted (DRM)")
        title = " ".join(book.findtext(".//{*}title", "").split())
        author = ", ".join(filter(None, (who.text for who in book.iterfind(".//{*}creator"))))
        documents = [_chapter(file.name, package, part, title, author) for part in chapters]
    if not any(document.text for document in documents):
        raise ReadError(f"{file.name}: this book has no text; if it is scanned, run OCR first")
    yield from (document for document in documents if document.text)


def _chapters(book: Element, folder: str) -> dict[str, None]:
    """The parts in reading order, less the table of contents."""
    contents = {
        reference.get("href") for reference in book.iterfind(".//{*}reference[@type='toc']")
    }
    parts = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in book.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
        and item.get("href") not in contents
    }
    order = (entry.get("idref") for entry in book.iterfind("{*}spine/{*}itemref"))
    return dict.fromkeys(parts[key] for key in order if key in parts)


def _chapter(name: str, package: Package, part: str, title: str, author: str) -> Document:
    with package.open(part) as stream:
        source = decode(stream.read())
    if source is None:
        raise ReadError(f"{name}: {part!r} is not text, so this book is encrypted or damaged")
    body = _BODY.search(source)
    chapter = html.parse(
        _SELF_CLOSED.sub(r"<\1\2></\1>", source[body.end() if body else 0 :]),
        fragment=True,
        id=f"{name}#{part}",
        path=name,
        author=author,
    )
    headings = (
        chapter.text[b.start : b.end] for b in chapter.blocks if b.kind is BlockKind.HEADING
    )
    return replace(
        chapter, title=": ".join(filter(None, dict.fromkeys((title, next(headings, "")))))
    )
