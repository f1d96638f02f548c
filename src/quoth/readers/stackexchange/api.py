"""Replies of the Stack Exchange API, with bodies as HTML (`filter=withbody`) or as Markdown."""

from collections.abc import Iterator
from html import unescape
from typing import Any
from urllib.parse import urlsplit

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers.stackexchange.site import COMMENT, Site
from quoth.readers.threads import markdown_html, thread, timestamp


def matches(reply: Any) -> bool:
    items = reply.get("items") if isinstance(reply, dict) else None
    return isinstance(items, list) and (
        "quota_max" in reply or any(isinstance(i, dict) and "question_id" in i for i in items[:1])
    )


def documents(reply: Any, name: str) -> Iterator[Document]:
    """The threads of `reply["items"]`: questions, answers, or both. `name` stands for the site."""
    items = [item for item in reply["items"] if "question_id" in item]
    if reply["items"] and not any("body" in item or "body_markdown" in item for item in items):
        raise ReadError(f"{name}: holds no text of posts; ask the API with filter=withbody")
    threads: dict[int, list[Any]] = {}
    for item in sorted(items, key=lambda item: "answer_id" in item):
        threads.setdefault(item["question_id"], []).extend([item, *item.get("answers", ())])
    for number, posts in threads.items():
        first = posts[0]
        link = urlsplit(first.get("link") or (first.get("owner") or {}).get("link") or "")
        site = Site(f"https://{link.netloc}" if link.netloc else "", name)
        found = [post for item in posts for post in _posts(item, site, first)]
        total = 1 + first.get("answer_count", 0) + sum(post.comment for post in found)
        yield from thread(site.id("q", number), unescape(first.get("title", "")), found, total)


def _posts(item: Any, site: Site, question: Any) -> Iterator[Document]:
    route = "a" if "answer_id" in item else "q"
    number = item.get("answer_id", item["question_id"])
    accepted = item.get("is_accepted") or number == question.get("accepted_answer_id")
    tags = tuple(item.get("tags", ())) if route == "q" else ()
    post = _post(item, site, route, number, accepted=bool(accepted), tags=tags)
    yield post
    for comment in item.get("comments", ()):
        yield _post(comment, site, COMMENT, comment["comment_id"], reply_to=post.id, comment=True)


def _post(item: Any, site: Site, route: str, number: int, **fields: Any) -> Document:
    return Document(
        id=site.id(route, number),
        url=item.get("link") or site.url(route, number),
        html=item.get("body") or markdown_html(unescape(item.get("body_markdown", ""))),
        author=unescape((item.get("owner") or {}).get("display_name", "")),
        date=timestamp(item.get("creation_date")),
        score=item.get("score"),
        **fields,
    )
