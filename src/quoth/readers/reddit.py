"""A Reddit thread or a listing of posts, as a page's address with `.json` added gives it."""

from collections.abc import Iterator
from html import unescape
from typing import Any

from quoth.document import Document
from quoth.readers.threads import markdown_html, thread, timestamp

_POST, _COMMENT = "t3", "t1"
_GONE = ("[deleted]", "[removed]", "[ Removed by Reddit ]")
_BOTS = ("automoderator", "remindmebot")


def matches(reply: Any) -> bool:
    first = reply[0] if isinstance(reply, list) and reply else reply
    return isinstance(first, dict) and first.get("kind") == "Listing"


def documents(reply: Any, name: str = "") -> Iterator[Document]:
    """Each thread, with every comment straight after the one that it answers."""
    threads: dict[str, list[Any]] = {}
    for thing in _things(reply if isinstance(reply, list) else [reply]):
        key = thing["link_id"] if "link_id" in thing else thing["name"]
        threads.setdefault(key.partition("_")[2], []).append(thing)
    for key, things in threads.items():
        base = f"https://www.reddit.com/comments/{key}/"
        things.sort(key=lambda thing: "link_id" in thing)
        first = things[0]
        title = unescape(first.get("title") or first.get("link_title") or "")
        total = 1 + first.get("num_comments", 0)
        yield from thread(base, title, [_post(thing, base) for thing in things], total)


def _things(listings: list[Any]) -> Iterator[Any]:
    stack = listings[::-1]
    while stack:
        node = stack.pop()
        data = node["data"]
        if node["kind"] == "Listing":
            stack += data["children"][::-1]
        elif node["kind"] in (_POST, _COMMENT):
            yield data
            if data.get("replies"):
                stack.append(data["replies"])


def _post(thing: Any, base: str) -> Document:
    is_comment = "link_id" in thing
    field = "body" if is_comment else "selftext"
    source, body = thing.get(field) or "", thing.get(f"{field}_html") or ""
    # Unless it is asked for with raw_json=1, Reddit escapes every string, HTML included.
    body = unescape(body) if body.startswith("&lt;") else body or markdown_html(unescape(source))
    link = f"{base}_/{thing['id']}/" if is_comment else base
    kind, _, parent = thing.get("parent_id", "").partition("_")
    author = thing.get("author") or ""
    is_bot = author.lower() in _BOTS or author.lower().endswith(("_bot", "-bot"))
    return Document(
        id=link,
        url=f"https://www.reddit.com{thing['permalink']}" if thing.get("permalink") else link,
        html="" if source in _GONE else body,
        author="" if author in _GONE else author + "[bot]" * is_bot,
        date=timestamp(thing.get("created_utc")),
        reply_to=f"{base}_/{parent}/" if kind == _COMMENT else "",
        score=None if thing.get("score_hidden") else thing.get("score"),
        tags=(flair,) if (flair := thing.get("link_flair_text")) else (),
    )
