"""Replies of the Stack Exchange API, with bodies as HTML (`filter=withbody`) or as Markdown."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from msgspec import Struct, field

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers.dates import timestamp
from quoth.readers.shapes import Count, Seconds, shaped
from quoth.readers.stackexchange.site import COMMENT, Site
from quoth.readers.threads import markdown_html, thread

_HOST = re.compile(r"https?://([^/?#]+)")


class _Owner(Struct):
    display_name: str = ""
    link: str = ""


class _Item(Struct):
    """A question, an answer or a comment."""

    question_id: int = 0
    answer_id: int = 0
    comment_id: int = 0
    title: str = ""
    body: str | None = None
    body_markdown: str | None = None
    link: str = ""
    owner: _Owner = field(default_factory=_Owner)
    creation_date: Seconds = 0
    score: Count | None = None
    is_accepted: bool = False
    accepted_answer_id: int | None = None
    answer_count: Count = 0
    tags: tuple[str, ...] = ()
    answers: "list[_Item]" = []
    comments: "list[_Item]" = []


class _Reply(Struct):
    items: list[_Item]


def matches(reply: Any) -> bool:
    items = reply.get("items") if isinstance(reply, dict) else None
    return isinstance(items, list) and (
        "quota_max" in reply or any(isinstance(i, dict) and "question_id" in i for i in items[:1])
    )


def documents(reply: Any, name: str) -> Iterator[Document]:
    """The threads of `reply["items"]`: questions, answers, or both. `name` stands for the site."""
    given = shaped(reply, _Reply).items
    items = [item for item in given if item.question_id]
    if given and all(item.body is None and item.body_markdown is None for item in items):
        raise ReadError(f"{name}: holds no text of posts; ask the API with filter=withbody")
    threads: dict[int, list[_Item]] = {}
    for item in sorted(items, key=lambda item: bool(item.answer_id)):
        threads.setdefault(item.question_id, []).extend([item, *item.answers])
    for number, posts in threads.items():
        first = posts[0]
        host = _HOST.match(first.link or first.owner.link)
        site = Site(f"https://{host[1]}" if host else "", name)
        found = [post for item in posts for post in _posts(item, site, first)]
        total = 1 + first.answer_count + sum(post.comment for post in found)
        yield from thread(site.id("q", number), unescape(first.title), found, total)


def _posts(item: _Item, site: Site, question: _Item) -> Iterator[Document]:
    if item.answer_id:
        accepted = item.is_accepted or item.answer_id == question.accepted_answer_id
        post = _post(item, site, "a", item.answer_id, accepted=accepted)
    else:
        post = _post(item, site, "q", item.question_id, tags=item.tags)
    yield post
    for comment in item.comments:
        yield _post(comment, site, COMMENT, comment.comment_id, reply_to=post.id, comment=True)


def _post(item: _Item, site: Site, route: str, number: int, **fields: Any) -> Document:
    return Document(
        id=site.id(route, number),
        url=item.link or site.url(route, number),
        html=item.body or markdown_html(unescape(item.body_markdown or "")),
        author=unescape(item.owner.display_name),
        date=timestamp(item.creation_date),
        score=item.score,
        **fields,
    )
