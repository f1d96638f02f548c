"""Tells a file's format from its name and its first bytes."""

import re
from pathlib import PurePath

from quoth.errors import ReadError
from quoth.plugins import plugins

HEAD_BYTES = 8192
COMPRESSIONS = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ"}

_MAN_SUFFIX = re.compile(r"[1-9][a-z]{0,6}")
_ROFF = re.compile(r"^(?:[.']\\\"|\.(?:TH|SH|Dd|Dt|so) )", re.MULTILINE)
_HTML = re.compile(
    r"<(?:!doctype html|(?:html|head|body|meta|title|div|p|h[1-6]|article|main|section|ul|ol|table)"
    r"[\s>])",
    re.IGNORECASE,
)
_PROLOGUE = re.compile(r"(?:\s++|<\?xml[^>]*+>|<!--.*?-->)*+", re.DOTALL)
_JSON = re.compile(r'(?:\[\s*+)?\{\s*+"')
_DOCUMENT_LINE = re.compile(r'\{[^\n]*?"(?:text|html)" ?:')
_SIGNATURES = {
    b"%PDF-": "pdf",
    b"7z\xbc\xaf\x27\x1c": "7z",
    b"ZIM\x04": "zim",
    b"PK\x03\x04": "zip",
    b"\xd0\xcf\x11\xe0": "doc",
    b"{\\rtf": "rtf",
}
_BINARY_FORMATS = ("pdf", "7z", "zim", "docx", "epub")
_TEXT_FORMATS = "txt text md markdown mdx rst html htm xhtml jsonl ndjson csv tsv json xml rss atom"
_DESCRIPTIONS = {
    "pdf": "a PDF",
    "7z": "a 7z archive",
    "zim": "a ZIM archive",
    "docx": "a Word document",
    "epub": "an EPUB book",
    "zip": "a ZIP archive",
    "doc": "an old or password-protected Office file",
    "rtf": "an RTF document",
    "html": "a web page",
    "binary": "binary data",
}
_CONTROLS = bytes([*range(7), *range(14, 26), *range(28, 32)])
_BINARY_SHARE = 0.02  # of control bytes: random data has five times as many
_WIDE = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")  # marks of UTF-16 and UTF-32


def suffix_of(name: str) -> str:
    """The suffix that names the format: "rst" for `guide.RST.txt.gz`."""
    path = PurePath(name.lower())
    if path.suffix in COMPRESSIONS:
        path = PurePath(path.stem)
    return "rst" if path.name.endswith(".rst.txt") else path.suffix[1:]


def content_of(head: bytes) -> str:
    """The format that a file's first bytes show: a reader's name, or a key of `_DESCRIPTIONS`."""
    for signature, found in _SIGNATURES.items():
        if head.startswith(signature):
            if found == "zip" and b"application/epub+zip" in head:
                return "epub"
            return "docx" if found == "zip" and b"word/" in head else found
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if (
        controls > 1 + _BINARY_SHARE * len(head)
        and not head.startswith(_WIDE)
        and not _is_unmarked_utf16(head)
    ):
        return "binary"
    text = head.replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    prologue = _PROLOGUE.match(text)
    if _HTML.match(text, prologue.end() if prologue else 0):
        return "html"
    if text.startswith(("<?xml", "<rss", "<feed", "<mediawiki", "<posts")):
        return "xml"
    if _JSON.match(text):
        first, _, rest = text.partition("\n")
        several = first.rstrip().endswith("}") and rest.lstrip().startswith("{")
        return "jsonl" if several or _DOCUMENT_LINE.match(first[:200]) else "json"
    return "man" if text.startswith((".", "'")) and _ROFF.search(text) else "txt"


def _is_unmarked_utf16(head: bytes) -> bool:
    fewer, more = sorted((head[0::2].count(0), head[1::2].count(0)))
    return fewer == 0 and more > len(head) / 4


def format_of(name: str, head: bytes) -> str:
    """The name of the reader for this file. Raises ReadError if there is none."""
    suffix, content = suffix_of(name), content_of(head)
    readers = plugins("readers")
    description = _DESCRIPTIONS.get(content, "text")
    if suffix not in readers:
        if content not in readers:
            raise ReadError(f"{name}: this is {description}, which Quoth does not read")
        return content
    if suffix in _BINARY_FORMATS:
        # A signature may come late, so only what is clearly something else is refused.
        wrong = content in ("html", "doc", "rtf", *_BINARY_FORMATS) and content != suffix
    else:
        wrong = suffix in _TEXT_FORMATS.split() and content in _DESCRIPTIONS and content != "html"
    if wrong:
        advice = f": rename it to end in .{content}" if content in readers else ""
        raise ReadError(f"{name}: named .{suffix}, but it is {description}{advice}")
    return suffix


def is_man_page(name: str) -> bool:
    return _MAN_SUFFIX.fullmatch(suffix_of(name)) is not None
