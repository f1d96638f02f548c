"""One Stack Exchange site, through its own search."""

import re
from datetime import UTC, datetime

from quoth.document import Document
from quoth.errors import RequestError
from quoth.query import Query
from quoth.sources.services.live import LiveSource, loosening
from quoth.sources.web.stackexchange import Site

MAX_THREADS = 5
_SITE = re.compile(r"(?:https?://)?(?:www\.)?([a-z0-9.-]+)/?")


class StackExchange(LiveSource):
    def __init__(self, argument: str) -> None:
        """`argument` is a site's short name, such as "cooking", or its domain."""
        super().__init__()
        if not (name := _SITE.fullmatch(argument.lower())):
            raise RequestError("name one Stack Exchange site, as in stackexchange:cooking")
        self._site = Site(name[1])

    def find(self, query: Query) -> list[Document]:
        params = {"answers": 1, "order": "desc", "pagesize": min(query.limit, MAX_THREADS)}
        for name, day in (("fromdate", query.since), ("todate", query.until)):
            if day:
                params[name] = int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp())
        searches = [{"q": words, "sort": "relevance"} for words in loosening(query)]
        for search in searches if query.text else searches or [{"sort": "creation"}]:
            if questions := self._site.call("search/advanced", **params, **search)["items"]:
                return self._site.threads(questions)
        return []


def stackoverflow(language: str) -> StackExchange:
    return StackExchange(f"{language}.stackoverflow" if language else "stackoverflow")
