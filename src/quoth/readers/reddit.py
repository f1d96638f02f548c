"""A Reddit thread or a listing of posts, as a page's address with `.json` added gives it."""

from collections.abc import Iterator
from html import unescape
from typing import Any

from msgspec import Struct

from quoth.document import Document
from quoth.readers.dates import timestamp
from quoth.readers.shapes import Count, Seconds, shaped
from quoth.readers.threads import markdown_html, thread

_POST, _COMMENT = "t3", "t1"
_GONE = ("[deleted]", "[removed]", "[ Removed by Reddit ]")
_BOTS = ("automoderator", "remindmebot")


class _Data(Struct):
    """Of a post, a comment, which has a `link_id`, or a listing, which has `children`."""

    id: str = ""
    name: str = ""
    link_id: str = ""
    parent_id: str = ""
    title: str = ""
    link_title: str = ""
    selftext: str = ""
    selftext_html: str = ""
    body: str = ""
    body_html: str = ""
    author: str = ""
    permalink: str = ""
    link_flair_text: str = ""
    created_utc: Seconds = 0
    score: Count | None = None
    score_hidden: bool = False
    num_comments: Count = 0
    replies: "_Thing | str" = ""
    children: "list[_Thing | str]" = []  # of "more", the ids of comments that were not sent


class _Thing(Struct):
    kind: str
    data: _Data


def matches(reply: Any) -> bool:
    first = reply[0] if isinstance(reply, list) and reply else reply
    return isinstance(first, dict) and first.get("kind") == "Listing"


def documents(reply: Any, name: str = "") -> Iterator[Document]:
    """Each thread, with every comment straight after the one that it answers."""
    threads: dict[str, list[_Data]] = {}
    for thing in _things(shaped(reply if isinstance(reply, list) else [reply], list[_Thing])):
        threads.setdefault((thing.link_id or thing.name).partition("_")[2], []).append(thing)
    for key, things in threads.items():
        base = f"https://www.reddit.com/comments/{key}/"
        things.sort(key=lambda thing: bool(thing.link_id))
        first = things[0]
        title = unescape(first.title or first.link_title)
        yield from thread(base, title, [_post(t, base) for t in things], 1 + first.num_comments)


def _things(listings: list[_Thing]) -> Iterator[_Data]:
    stack: list[_Thing | str] = [*reversed(listings)]
    while stack:
        if isinstance(thing := stack.pop(), _Thing):
            if thing.kind in (_POST, _COMMENT):
                yield thing.data
            stack += [*reversed(thing.data.children), thing.data.replies]


def _post(thing: _Data, base: str) -> Document:
    source, body = thing.body or thing.selftext, thing.body_html or thing.selftext_html
    # Unless it is asked for with raw_json=1, Reddit escapes every string, HTML included.
    body = unescape(body) if body.startswith("&lt;") else body or markdown_html(unescape(source))
    link = f"{base}_/{thing.id}/" if thing.link_id else base
    kind, _, parent = thing.parent_id.partition("_")
    is_bot = thing.author.lower() in _BOTS or thing.author.lower().endswith(("_bot", "-bot"))
    return Document(
        id=link,
        url=f"https://www.reddit.com{thing.permalink}" if thing.permalink else link,
        html="" if source in _GONE else body,
        author="" if thing.author in _GONE else thing.author + "[bot]" * is_bot,
        date=timestamp(thing.created_utc),
        reply_to=f"{base}_/{parent}/" if kind == _COMMENT else "",
        score=None if thing.score_hidden else thing.score,
        tags=(thing.link_flair_text,) if thing.link_flair_text else (),
    )
