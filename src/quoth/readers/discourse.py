"""A Discourse topic, as `/t/ID.json` or `/t/ID/posts.json` gives it."""

import re
from collections.abc import Iterator
from typing import Any

from quoth.document import Document
from quoth.readers.html.tree import tree_of
from quoth.readers.threads import thread

REGULAR = 1  # other types of post are moderators' actions and whispers
LIKE = 2

# The reply never names its own site, but addresses that the site serves itself do.
_OWN_ADDRESS = re.compile(
    r"(https?://[\w.:-]{1,200})/(?:letter_avatar_proxy|user_avatar|letter_avatar|images/emoji)/"
)
_FURNITURE = "aside.onebox, aside.quote > .title, .lightbox-wrapper .meta, a.anchor"


def matches(reply: Any) -> bool:
    return isinstance(reply, dict) and isinstance(reply.get("post_stream"), dict)


def documents(topic: Any, name: str, site: str = "") -> Iterator[Document]:
    """The topic's saved posts. `site` is the forum's address; `name` stands in if none is known."""
    stream = topic["post_stream"]
    saved = sorted(stream.get("posts", ()), key=lambda post: post["post_number"])
    if not saved:
        return
    site = site.rstrip("/") or _site(topic, saved)
    number = saved[0].get("topic_id") or topic.get("id")
    base = f"{site}/t/{number}" if site else f"{name}#{number}"
    tags = tuple(tag["name"] if isinstance(tag, dict) else tag for tag in topic.get("tags") or ())
    solution = (topic.get("accepted_answer") or {}).get("post_number")
    posts = [
        Document(
            id=f"{base}/{post['post_number']}",
            url=f"{base}/{post['post_number']}" if site else "",
            html=_body(post) if _is_shown(post) else "",
            author=(post.get("username") or "")
            + ("[bot]" if (post.get("user_id") or 0) < 0 else ""),
            date=post.get("created_at") or "",
            reply_to=f"{base}/{post.get('reply_to_post_number') or 1}",
            # The post's own `score` measures reading time and links, not votes.
            score=sum(
                a.get("count", 0) for a in post.get("actions_summary", ()) if a["id"] == LIKE
            ),
            accepted=bool(post.get("accepted_answer")) or post["post_number"] == solution,
            tags=tags if post["post_number"] == 1 else (),
        )
        for post in saved
    ]
    total = len(stream.get("stream") or ()) or topic.get("posts_count") or 0
    yield from thread(f"{base}/1", topic.get("title") or "", posts, total)


def _is_shown(post: Any) -> bool:
    removed = any(post.get(flag) for flag in ("hidden", "deleted_at", "user_deleted"))
    return post.get("post_type", REGULAR) == REGULAR and not removed


def _body(post: Any) -> str:
    """The post less link previews, pictures' file names and the headers of quoted replies."""
    cooked = post.get("cooked") or ""
    if "<aside" not in cooked and "lightbox" not in cooked:
        return cooked
    tree = tree_of(cooked)
    for node in reversed(tree.css(_FURNITURE)):
        node.remove()
    return (tree.body and tree.body.inner_html) or ""


def _site(topic: Any, posts: list[Any]) -> str:
    links = [link for post in posts for link in post.get("link_counts") or ()]
    for link in [*links, *((topic.get("details") or {}).get("links") or ())]:
        if link.get("internal") and (own := re.match(r"(https?://.{1,200}?)/t/", link["url"])):
            return own[1]
    found = (_OWN_ADDRESS.search(post.get("cooked") or "") for post in posts)
    return next((own[1] for own in found if own), "")
