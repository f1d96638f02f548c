"""RSS and Atom: each entry is a document."""

import io
import re
import time
from collections.abc import Iterator
from html import escape
from typing import Any

import feedparser

from quoth.document import Document
from quoth.errors import LimitError, ReadError
from quoth.readers import html
from quoth.readers.file import File
from quoth.readers.xml_stream import check_namespaces, root_name

MAX_NAME = 5000  # bytes; feedparser's search for an e-mail address costs the square of a name

_LONG_NAME = re.compile(
    rb"<(?:\w{1,20}:)?(?:author|creator|managingEditor|webMaster|publisher)\b[^<>]{0,200}+>"
    rb"\s{0,200}+(?:<!\[CDATA\[)?[^<]{%d}" % MAX_NAME,
    re.IGNORECASE,
)
_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")


def read(file: File) -> Iterator[Document]:
    data = file.data()
    root_name(file.name, data)
    narrow = data.replace(b"\0", b"")  # so that patterns match UTF-16 too
    check_namespaces(file.name, narrow)
    if _LONG_NAME.search(narrow):
        raise LimitError(f"{file.name}: an author's name is past the limit of {MAX_NAME:,} bytes")
    # Given bytes rather than a stream, feedparser would try them as a file's name.
    try:
        feed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    except (AttributeError, LookupError, TypeError, ValueError):  # on elements out of their place
        raise ReadError(f"{file.name}: this feed is damaged") from None
    if not feed.get("version"):
        raise ReadError(f"{file.name}: not an RSS or Atom feed")
    if feed.bozo and not _END.search(narrow):
        raise ReadError(f"{file.name}: this feed is truncated; download it again")
    ids = set()
    for position, entry in enumerate(feed.entries, 1):
        link = entry.get("feedburner_origlink") or entry.get("link", "")
        key = link if link and link not in ids else f"{file.name}#{position}"
        ids.add(key)
        bodies = [_html(body) for body in entry.get("content", ())]
        title = _html(entry.get("title_detail"))
        when = entry.get("published_parsed") or entry.get("created_parsed") or _updated(entry)
        yield html.parse(
            max([*bodies, _html(entry.get("summary_detail"))], key=len) or title,
            fragment=True,
            id=key,
            path=file.name,
            url=link,
            title=" ".join(html.parse(title, fragment=True).text.split()),
            author=entry.get("author_detail", {}).get("name") or entry.get("author", ""),
            date=time.strftime("%Y-%m-%dT%H:%M:%SZ", when) if when else "",
            tags=tuple(tag["term"] for tag in entry.get("tags", ()) if tag.get("term")),
        )


def _updated(entry: Any) -> Any:
    # Asked for directly, a missing field falls back on another with a warning.
    return dict.get(entry, "updated_parsed")


def _html(detail: Any) -> str:
    if not isinstance(detail, dict) or not detail.get("value"):
        return ""
    if "html" in detail.get("type", ""):
        return detail["value"]
    return "".join(f"<p>{escape(part)}</p>" for part in detail["value"].split("\n\n") if part)
