"""GitHub issues and their comments, from the REST API or from `gh issue view --json`."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from quoth.document import Document
from quoth.readers.shapes import Count, Named, names_of, shaped
from quoth.readers.threads import markdown_html, thread


class _User(Struct):
    login: str = ""
    type: str = ""
    is_bot: bool = False


class _Reactions(Struct):
    up: Count = field(default=0, name="+1")
    down: Count = field(default=0, name="-1")


class _Item(Struct):
    """An issue or a comment. Where two fields mean the same, the second is that of `gh`."""

    html_url: str = ""
    url: str = ""
    title: str = ""
    body: str = ""
    body_html: str = ""
    user: _User | None = None
    author: _User = field(default_factory=_User)
    created_at: str = ""
    created: str = field(default="", name="createdAt")
    in_reply_to_id: int = 0
    reactions: _Reactions | None = None
    labels: list[Named | str] = []
    comments: "Count | list[_Item]" = 0

    @property
    def link(self) -> str:
        return self.html_url or self.url


def matches(reply: Any) -> bool:
    items = _items(reply)
    if not items or not isinstance(first := items[0], dict):
        return isinstance(reply, dict) and "incomplete_results" in reply
    link = str(first.get("html_url") or first.get("url"))
    is_post = "body" in first or "body_html" in first
    return is_post and any(route in link for route in ("/issues/", "/pull/"))


def documents(reply: Any, name: str = "") -> Iterator[Document]:
    """The threads in search results, one issue, or a list of issues, comments or both."""
    threads: dict[str, list[_Item]] = {}
    for item in sorted(shaped(_items(reply), list[_Item]), key=lambda item: "#" in item.link):
        posts = threads.setdefault(item.link.partition("#")[0], [])
        posts += [item, *(item.comments if isinstance(item.comments, list) else ())]
    for link, posts in threads.items():
        first = posts[0]
        total = 1 + first.comments if isinstance(first.comments, int) else 0
        yield from thread(link, first.title, [_post(post) for post in posts], total)


def _items(reply: Any) -> list[Any]:
    items = reply.get("items", [reply]) if isinstance(reply, dict) else reply
    return items if isinstance(items, list) else []


def _post(item: _Item) -> Document:
    user, answered = item.user or item.author, item.in_reply_to_id
    is_bot = user.type == "Bot" or user.is_bot
    return Document(
        id=item.link,
        url=item.link,
        html=item.body_html or markdown_html(item.body),
        author=user.login.removesuffix("[bot]") + "[bot]" if is_bot else user.login,
        date=item.created_at or item.created,
        reply_to=f"{item.link.partition('#')[0]}#discussion_r{answered}" if answered else "",
        score=item.reactions.up - item.reactions.down if item.reactions else None,
        tags=names_of(item.labels),
    )
