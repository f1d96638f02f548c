"""A Discourse topic, as `/t/ID.json` or `/t/ID/posts.json` gives it."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from quoth.document import Document
from quoth.readers.html.tree import tree_of
from quoth.readers.shapes import Count, Named, names_of, shaped
from quoth.readers.threads import thread

REGULAR = 1  # other types of post are moderators' actions and whispers
LIKE = 2

# The reply never names its own site, but addresses that the site serves itself do.
_OWN_ADDRESS = re.compile(
    r"(https?://[\w.:-]{1,200})/(?:letter_avatar_proxy|user_avatar|letter_avatar|images/emoji)/"
)
_FURNITURE = "aside.onebox, aside.quote > .title, .lightbox-wrapper .meta, a.anchor"


class _Link(Struct):
    url: str = ""
    internal: bool = False


class _Action(Struct):
    id: int
    count: Count = 0


class _Post(Struct):
    post_number: int
    topic_id: int = 0
    post_type: int = REGULAR
    cooked: str = ""
    username: str = ""
    user_id: int = 0
    created_at: str = ""
    reply_to_post_number: int = 1
    accepted_answer: bool = False
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str = ""
    actions_summary: list[_Action] = []
    link_counts: list[_Link] = []


class _Stream(Struct):
    posts: list[_Post] = []
    stream: list[Any] = []


class _Details(Struct):
    links: list[_Link] = []


class _Solution(Struct):
    post_number: int = 0


class _Topic(Struct):
    post_stream: _Stream
    id: int = 0
    title: str = ""
    posts_count: Count = 0
    tags: list[Named | str] = []
    accepted_answer: _Solution = field(default_factory=_Solution)
    details: _Details = field(default_factory=_Details)


def matches(reply: Any) -> bool:
    return isinstance(reply, dict) and isinstance(reply.get("post_stream"), dict)


def documents(reply: Any, name: str, site: str = "") -> Iterator[Document]:
    """The topic's saved posts. `site` is the forum's address; `name` stands in if none is known."""
    topic = shaped(reply, _Topic)
    saved = sorted(topic.post_stream.posts, key=lambda post: post.post_number)
    if not saved:
        return
    site = site.rstrip("/") or _site(topic, saved)
    number = saved[0].topic_id or topic.id
    base = f"{site}/t/{number}" if site else f"{name}#{number}"
    posts = [
        Document(
            id=f"{base}/{post.post_number}",
            url=f"{base}/{post.post_number}" if site else "",
            html=_body(post.cooked) if _is_shown(post) else "",
            author=post.username + "[bot]" * (post.user_id < 0),
            date=post.created_at,
            reply_to=f"{base}/{post.reply_to_post_number}",
            # The post's own `score` measures reading time and links, not votes.
            score=sum(action.count for action in post.actions_summary if action.id == LIKE),
            accepted=post.accepted_answer or post.post_number == topic.accepted_answer.post_number,
            tags=names_of(topic.tags) if post.post_number == 1 else (),
        )
        for post in saved
    ]
    total = len(topic.post_stream.stream) or topic.posts_count
    yield from thread(f"{base}/1", topic.title, posts, total)


def _is_shown(post: _Post) -> bool:
    return post.post_type == REGULAR and not (post.hidden or post.deleted_at or post.user_deleted)


def _body(cooked: str) -> str:
    """The post less link previews, pictures' file names and the headers of quoted replies."""
    if "<aside" not in cooked and "lightbox" not in cooked:
        return cooked
    tree = tree_of(cooked)
    for node in reversed(tree.css(_FURNITURE)):
        node.remove()
    return (tree.body and tree.body.inner_html) or ""


def _site(topic: _Topic, posts: list[_Post]) -> str:
    links = [link for post in posts for link in post.link_counts]
    for link in links + topic.details.links:
        if link.internal and (own := re.match(r"(https?://.{1,200}?)/t/", link.url)):
            return own[1]
    found = (_OWN_ADDRESS.search(post.cooked) for post in posts)
    return next((own[1] for own in found if own), "")
