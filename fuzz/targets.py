"""The parsers to fuzz. Each takes bytes, and raises nothing unless it is at fault."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from xml.sax.saxutils import escape

import quoth
from fuzz.oracles import check_answer, check_document, check_fields
from quoth.api.batches import parsed
from quoth.document import Document
from quoth.errors import QuothError
from quoth.readers import prepare, read_stream
from quoth.readers.records import request_from
from quoth.request import KINDS

_PART = re.compile(rb"^==== ([\w./-]{1,60})\n", re.MULTILINE)
_SLIPS = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_FONTS = b"".join(
    b"/%s<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/%s>>" % font
    for font in ((b"R", b"Helvetica"), (b"B", b"Helvetica-Bold"), (b"C", b"Courier"))
)


@contextmanager
def _refusals() -> Iterator[None]:
    """Allows Quoth's errors, but not one that only covers a slip in a reader."""
    try:
        yield
    except QuothError as error:
        if isinstance(error.__cause__, _SLIPS) and not isinstance(error.__cause__, UnicodeError):
            raise error.__cause__ from None


def _file(name: str, data: bytes, check: Callable[[Document], None] = check_document) -> None:
    with _refusals():
        for document in read_stream(name, io.BytesIO(data)):
            check(document)


def _given(**fields: str) -> None:
    with _refusals():
        check_document(prepare([Document(**fields)])[0])


def _plain(data: bytes) -> None:
    _file("-", data)
    _given(text=data.decode(errors="replace"))


def _html(data: bytes) -> None:
    _file("a.html", data)
    _given(html=data.decode(errors="replace"), thread="t")


def _wikitext(data: bytes) -> None:
    text = escape(data.decode(errors="replace"))
    page = f"<page><title>A</title><revision><text>{text}</text></revision></page>"
    _file("a.xml", f"<mediawiki>{page}</mediawiki>".encode())


def _package(name: str, data: bytes) -> None:
    """Each part of the ZIP file follows a line such as `==== word/document.xml`."""
    _, *fields = _PART.split(data)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for part, content in dict(zip(fields[::2], fields[1::2], strict=True)).items():
            archive.writestr(part.decode(), content)
    _file(name, packed.getvalue())


def pdf_of(data: bytes) -> bytes:
    """`data` is the pages' content streams, with `%page` between. PDFium rebuilds the index."""
    streams = data.split(b"%page")
    numbers = range(3, 3 + 2 * len(streams), 2)
    kids = b" ".join(b"%d 0 R" % number for number in numbers)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 612 792]/Resources<</Font<<%s>>>>>>"
        % (len(streams), kids, _FONTS),
    ]
    for number, stream in zip(numbers, streams, strict=True):
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (number + 1))
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def _json(data: bytes) -> None:
    is_printed = re.search(rb'"blocks"|"marks"', data.replace(b"\0", b""))
    for name in ("a.json", "a.jsonl"):
        _file(name, data, check_fields if is_printed else check_document)


def _request(data: bytes) -> None:
    """A line of `quoth batch`, through the router and every kind's `auto`."""
    with _refusals():
        fields = parsed(data)
        if any(document.offset for document in request_from(fields).documents):
            return  # its quotes count in a whole text that is not here
        for kind in (None, *KINDS):
            request = request_from(fields | {"kind": kind, "method": "auto", "with_text": True})
            with suppress(QuothError):
                check_answer(quoth.Collection().respond(request))


TARGETS: dict[str, Callable[[bytes], None]] = {
    "plain": _plain,
    "markdown": partial(_file, "a.md"),
    "rst": partial(_file, "a.rst"),
    "man": partial(_file, "a.man"),
    "html": _html,
    "wikitext": _wikitext,
    "docx": partial(_package, "a.docx"),
    "epub": partial(_package, "a.epub"),
    "pdf": lambda data: _file("a.pdf", pdf_of(data)),
    "csv": partial(_file, "a.csv"),
    "json": _json,
    "xml": partial(_file, "a.xml"),
    "request": _request,
}
