"""GitHub issues and their comments, from the REST API or from `gh issue view --json`."""

from collections.abc import Iterator
from typing import Any

from quoth.document import Document
from quoth.readers.threads import markdown_html, thread


def matches(reply: Any) -> bool:
    items = _items(reply)
    if not items or not isinstance(first := items[0], dict):
        return isinstance(reply, dict) and "incomplete_results" in reply
    is_post = "body" in first or "body_html" in first
    return is_post and any(route in _link(first) for route in ("/issues/", "/pull/"))


def documents(reply: Any, name: str = "") -> Iterator[Document]:
    """The threads in search results, one issue, or a list of issues, comments or both."""
    threads: dict[str, list[Any]] = {}
    for item in sorted(_items(reply), key=lambda item: "#" in _link(item)):
        comments = item.get("comments")
        posts = threads.setdefault(_link(item).partition("#")[0], [])
        posts += [item, *(comments if isinstance(comments, list) else ())]
    for link, posts in threads.items():
        first = posts[0]
        count = first.get("comments")
        total = 1 + count if isinstance(count, int) else 0
        yield from thread(link, first.get("title", ""), [_post(post) for post in posts], total)


def _items(reply: Any) -> list[Any]:
    items = reply.get("items", [reply]) if isinstance(reply, dict) else reply
    return items if isinstance(items, list) else []


def _link(item: Any) -> str:
    return str(item.get("html_url") or item.get("url") or "")


def _post(item: Any) -> Document:
    user, link = item.get("user") or item.get("author") or {}, _link(item)
    author = user.get("login", "")
    if user.get("type") == "Bot" or user.get("is_bot"):
        author = author.removesuffix("[bot]") + "[bot]"
    reactions, answered = item.get("reactions"), item.get("in_reply_to_id")
    return Document(
        id=link,
        url=link,
        html=item.get("body_html") or markdown_html(item.get("body") or ""),
        author=author,
        date=item.get("created_at") or item.get("createdAt") or "",
        reply_to=f"{link.partition('#')[0]}#discussion_r{answered}" if answered else "",
        score=reactions.get("+1", 0) - reactions.get("-1", 0) if reactions else None,
        tags=tuple(tag["name"] if isinstance(tag, dict) else tag for tag in item.get("labels", ())),
    )
