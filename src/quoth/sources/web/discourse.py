"""A Discourse topic with all its posts."""

import re

from httpx2 import URL

from quoth.document import Document
from quoth.readers import discourse
from quoth.sources.web.addresses import below, cited, is_same_site, setting
from quoth.sources.web.client import Access, get, header_setting, understood

POSTS_AT_ONCE = 20
NAMED_POSTS, FOUND_POSTS = 2000, 100  # an answer says how many posts were left unread

# /t/ID, /t/SLUG/ID, and either with a post's number. A forum may sit in a folder.
_TOPIC = re.compile(r"(.*?)/t/(?:(?!\d+(?:/|$))[^/]+/)?(\d+)(?:/(?:\d+|last))?/?")
_JSON = {"Accept": "application/json"}


def read(url: URL, access: Access) -> list[Document]:
    """The thread at `url`, or nothing if that is no topic. Any host may run Discourse."""
    if not (route := _TOPIC.fullmatch(url.path)):
        return []
    site = url.copy_with(path=route[1] or "/", query=None, fragment=None)
    access = _signed_in(site, access)
    reply = get(below(site, f"t/{route[2]}.json"), access, headers=_JSON)
    topic = reply.json()
    if isinstance(topic, dict) and "error_type" in topic and topic.get("errors"):
        reply.checked(topic["errors"][0])
    if reply.status == 429 or reply.status >= 500:
        reply.checked()
    if not discourse.matches(topic):
        return []
    if moved := _TOPIC.fullmatch(reply.url.path.removesuffix(".json")):
        site = reply.url.copy_with(path=moved[1] or "/", query=None)
    with understood(site, "Discourse"):
        stream = topic["post_stream"]
        known = {post["id"] for post in stream["posts"]}
        wanted = (stream.get("stream") or [])[: NAMED_POSTS if access.home else FOUND_POSTS]
        missing = [number for number in wanted if number not in known]
        for start in range(0, len(missing), POSTS_AT_ONCE):
            numbers = {"post_ids[]": missing[start : start + POSTS_AT_ONCE]}
            reply = get(below(site, f"t/{route[2]}/posts.json"), access, numbers, _JSON)
            stream["posts"] += reply.checked().json()["post_stream"]["posts"]
        return list(discourse.documents(topic, cited(url), cited(site)))


def _signed_in(site: URL, access: Access) -> Access:
    """The key goes to the one forum that it is set for, and only for a topic that was named."""
    own, key = setting("QUOTH_DISCOURSE_URL"), header_setting("QUOTH_DISCOURSE_KEY")
    home = access.home
    if not (key and own and home and is_same_site(own, home) and is_same_site(own, site)):
        return access
    user = header_setting("QUOTH_DISCOURSE_USER") or "system"
    return Access(home, {"Api-Key": key, "Api-Username": user})
