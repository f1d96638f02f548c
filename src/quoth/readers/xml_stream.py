"""Parses XML piece by piece, within limits and without entities, for every XML format."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from quoth.errors import LimitError, ReadError

MAX_DEPTH = 200
MAX_RECORD = 32 << 20  # characters in one post, wiki page, paragraph or table
MAX_NAMESPACE = 2000  # characters; the parser copies it into every element's name
CHUNK = 1 << 18

_DECLARED = re.compile(rb"\s*<\?xml[^>]{0,100}?encoding=[\"']([\w-]+)")
_PROLOG = re.compile(r"<!--.*?(?:-->|\Z)|<(!?[\w:.-]+)", re.DOTALL)
# Dumps hold control characters, and references to them, that XML forbids.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORBIDDEN_REFERENCE = re.compile(
    r"&#(?:x0{0,6}(?:[0-8bcef]|1[0-9a-f]|fff[ef]|d[89a-f][0-9a-f]{2})"
    r"|0{0,6}(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)
_LONGEST_REFERENCE = 16
_LONG_NAMESPACE = re.compile(rb"""xmlns[\w:.-]{0,50}+=["'][^"'<>]{%d}""" % MAX_NAMESPACE)


def local(name: str) -> str:
    """A tag's or an attribute's name without its namespace."""
    return name.rpartition("}")[2]


def root_name(name: str, head: bytes) -> str:
    """The root element's name, from a file's first bytes. Refuses entity declarations."""
    text = head.decode(_encoding(name, head), "replace").lstrip()
    for match in _PROLOG.finditer(text if text.startswith("<") else ""):
        if match[1] == "!DOCTYPE" and "<!ENTITY" in text:
            raise ReadError(f"{name}: this XML declares entities, which Quoth never expands")
        if match[1] and not match[1].startswith("!"):
            return match[1].rpartition(":")[2]
    raise ReadError(f"{name}: {'not XML' if text else 'the file is empty'}")


def check_namespaces(name: str, data: bytes) -> None:
    if _LONG_NAMESPACE.search(data):
        raise LimitError(f"{name}: a namespace is past the limit of {MAX_NAMESPACE:,} characters")


def elements(name: str, stream: IO[bytes], depth: int = 1) -> Iterator[tuple[Element, Element]]:
    """Each whole element at `depth` below the root, after the root, which does not keep it."""
    parser: XMLPullParser = XMLPullParser(("start", "end"))
    path: list[Element] = []
    pending = 0
    try:
        for text in _chunks(name, stream):
            pending += len(text)
            if pending > MAX_RECORD:
                raise LimitError(
                    f"{name}: an XML element is past the limit of {MAX_RECORD >> 20} MB"
                )
            parser.feed(text)
            for event, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                if event == "start":
                    path.append(element)
                    if len(path) > MAX_DEPTH:
                        raise LimitError(f"{name}: XML is nested past the limit of {MAX_DEPTH}")
                    continue
                path.pop()
                if len(path) == depth:
                    pending = 0
                    yield (path[0] if path else element), element
                    if path:
                        path[-1].remove(element)
    except ParseError as error:
        raise ReadError(f"{name}: damaged XML: {error}") from error
    try:
        parser.close()
    except ParseError as error:
        raise ReadError(f"{name}: this XML is truncated; download or copy it again") from error


def tree(name: str, stream: IO[bytes]) -> Element:
    """The whole of a small file."""
    [(root, _)] = elements(name, stream, depth=0)
    return root


def _encoding(name: str, head: bytes) -> str:
    """As XML has it: the first bytes tell UTF-16 from the rest, and then the declaration rules."""
    declared = _DECLARED.match(head)
    if not declared or declared[1].lower().startswith(b"utf"):
        return json.detect_encoding(head)
    try:
        b" ".decode(declared[1].decode(), "replace")
    except (LookupError, UnicodeError):
        raise ReadError(f"{name}: unknown encoding {declared[1].decode()}") from None
    return declared[1].decode()


def _chunks(name: str, stream: IO[bytes]) -> Iterator[str]:
    data = stream.read(CHUNK)
    root_name(name, data)
    encoding = _encoding(name, data)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(data).lstrip()
        while data:
            check_namespaces(name, data)
            data = stream.read(CHUNK)
            # A reference that the chunk cuts in two waits for its other half.
            cut = text.rfind("&", -_LONGEST_REFERENCE) if data else -1
            text, held = (text, "") if cut < 0 else (text[:cut], text[cut:])
            yield _FORBIDDEN_REFERENCE.sub(" ", _CONTROLS.sub(" ", text))
            text = held + decoder.decode(data)
    except UnicodeError as error:
        raise ReadError(
            f"{name}: this XML is not in {encoding}, as it claims; save it again as UTF-8"
        ) from error
