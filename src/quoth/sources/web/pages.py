"""From a fetched body to documents, by the reader that its media type names."""

import io
from contextlib import suppress
from email.message import Message

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError
from quoth.plugins import plugins
from quoth.readers import read_stream
from quoth.readers.detect import COMPRESSIONS, HEAD_BYTES, content_of, suffix_of
from quoth.sources.web.addresses import cited, shown
from quoth.sources.web.client import Reply

_READERS = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/markdown": "md",
    "text/csv": "csv",
    "application/pdf": "pdf",
    "application/rss+xml": "rss",
    "application/atom+xml": "atom",
    "application/x-ndjson": "jsonl",
}
_PROSE = ("html", "htm", "xhtml", "txt", "text", "md", "markdown", "rst")
_STAND_IN = "\0fetched"  # a name for the readers that no document's own id starts with


def documents(reply: Reply) -> list[Document]:
    """The documents in a successful reply, named and cited by its final address."""
    header = Message()
    header["content-type"] = reply.headers.get("content-type", "")
    body, url = reply.body, cited(reply.url)
    suffix = _suffix(header.get_content_type(), reply)
    is_packed = body.startswith(tuple(COMPRESSIONS.values()))
    if reply.access.home is None and (is_packed or suffix not in (*_PROSE, "pdf")):
        raise ReadError(f"{shown(reply.url)}: not a page or a PDF")
    if suffix in _PROSE and not is_packed:
        body = _as_utf8(body, header.get_content_charset())
    name = f"{_STAND_IN}.{suffix}" if suffix in plugins("readers") else _STAND_IN
    try:
        found = list(read_stream(name, io.BytesIO(body)))
    except ReadError as error:
        raise type(error)(str(error).replace(name, shown(reply.url))) from None
    if not any(document.text.strip() for document in found):
        raise ReadError(f"{shown(reply.url)}: has no text; it may need JavaScript or a login")
    return [
        replace(
            document,
            id=document.id.replace(name, url),
            thread=document.thread.replace(name, url),
            reply_to=document.reply_to.replace(name, url),
            url=document.url or url,
            path="",
        )
        for document in found
    ]


def _suffix(media_type: str, reply: Reply) -> str:
    """The media type comes first: a page about `README.md` is still HTML."""
    content = content_of(reply.body[:HEAD_BYTES])
    if content == "pdf":
        return content
    own = suffix_of(reply.url.path)
    return _READERS.get(media_type) or (own if own in plugins("readers") else content)


def _as_utf8(body: bytes, charset: str | None) -> bytes:
    """Servers often declare a default that the page does not use, so valid UTF-8 stays as it is."""
    with suppress(UnicodeError):
        body.decode()
        return body
    with suppress(LookupError, ValueError):
        # On the web, Latin-1 means Windows-1252.
        return body.decode("cp1252" if charset == "iso-8859-1" else charset or "utf-8").encode()
    return body
