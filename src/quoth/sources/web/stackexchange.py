"""Stack Exchange questions with all their answers and comments, through API 2.3."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from httpx2 import URL

from quoth.document import Document
from quoth.errors import ServiceError
from quoth.readers.stackexchange import api
from quoth.sources.web import pacing
from quoth.sources.web.addresses import below, setting, shown
from quoth.sources.web.client import Access, get, header_setting, understood

AT_ONCE = 100  # the most items in a page, and the most ids in a call
MAX_PAGES = 25  # as far as the API goes without a key
_GAP = 0.05  # seconds between calls: over 30 a second gets an address banned

_HOST = re.compile(
    r"(?:www\.)?((?:[a-z0-9-]+\.)*(?:(?:stackexchange|stackoverflow|superuser|serverfault"
    r"|askubuntu|stackapps)\.com|mathoverflow\.net))"
)
_POST = re.compile(r"/(questions|q|a)/([0-9]+)(?:/|$)")
_IDS = re.compile(r"[\d;]+")


class Site:
    """One site of the network, by its domain or its short name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.api = setting("QUOTH_STACKEXCHANGE_API") or URL("https://api.stackexchange.com/2.3")
        key = header_setting("QUOTH_STACKEXCHANGE_KEY")
        self._access = Access(self.api, params={"key": key} if key else {})

    def call(self, path: str, **params: Any) -> dict[str, Any]:
        """One page of one method."""
        method = f"{shown(self.api)} {_IDS.sub('{ids}', path)}"
        pacing.wait(method)
        pacing.wait(shown(self.api), gap=_GAP)
        params |= {"site": self.name, "filter": "withbody"}
        reply = get(below(self.api, path), self._access, params)
        page = reply.json() or {}
        with understood(self.api, "Stack Exchange's API"):
            pacing.hold(method, page.get("backoff", 0))
            if "error_id" in page:
                is_spent = (
                    page.get("error_name") == "throttle_violation" and not self._access.params
                )
                advice = "a key in QUOTH_STACKEXCHANGE_KEY raises the quota" * is_spent
                raise reply.error(f"{page.get('error_name')}: {page.get('error_message')}", advice)
            reply.checked()
            return {**page, "items": list(page["items"])}

    def threads(self, questions: Sequence[Any]) -> list[Document]:
        """The whole threads of questions as the API gives them, in their order."""
        with understood(self.api, "Stack Exchange's API"):
            answered = [item["question_id"] for item in questions if item.get("answer_count", 1)]
            answers = list(self._all("questions/{}/answers", answered, sort="votes", order="desc"))
            posts = {
                item.get("answer_id", item["question_id"]): item for item in [*questions, *answers]
            }
            comments = defaultdict(list)
            for comment in self._all("posts/{}/comments", [*posts], sort="creation", order="asc"):
                comments[comment["post_id"]].append(comment)
            items = [item | {"comments": comments[number]} for number, item in posts.items()]
            return list(api.documents({"items": items}, self.name))

    def _all(self, path: str, ids: list[int], **params: Any) -> Iterator[Any]:
        for start in range(0, len(ids), AT_ONCE):
            some = ";".join(str(int(number)) for number in ids[start : start + AT_ONCE])
            for number in range(1, MAX_PAGES + 1):
                page = self.call(path.format(some), page=number, pagesize=AT_ONCE, **params)
                yield from page["items"]
                if not page.get("has_more"):
                    break


def read(url: URL, access: Access) -> list[Document]:
    """The thread at `url`, or nothing if that is not a question's or an answer's address."""
    host, route = _HOST.fullmatch(url.host), _POST.match(url.path)
    if not host or not route:
        return []
    site = Site(host[1])
    posts = site.call(f"{'answers' if route[1] == 'a' else 'questions'}/{route[2]}")["items"]
    if posts and route[1] == "a":
        with understood(site.api, "Stack Exchange's API"):
            posts = site.call(f"questions/{int(posts[0]['question_id'])}")["items"]
    if not posts:
        raise ServiceError(f"{shown(url)}: no such post; it may have been deleted")
    return site.threads(posts)
