"""The web through a SearXNG instance. Its snippets are never quoted: the pages are fetched."""

from typing import Any

from msgspec.structs import replace

from quoth.document import Document
from quoth.query import Query
from quoth.sources.matching import matches
from quoth.sources.services.live import LiveSource, address_of, needs_words, plain, quoted_phrases
from quoth.sources.web import read_results
from quoth.sources.web.addresses import below, shown
from quoth.sources.web.client import Access, get, understood

MAX_RESULTS = 8
MAX_PAGES = 3
_ADVICE = {
    403: "add json to search.formats in the instance's settings.yml",
    429: "its limiter allows programs only a few searches an hour",
}


class SearXNG(LiveSource):
    def __init__(self, argument: str) -> None:
        """Parameters in the address, such as `language` or `categories`, go with every search."""
        super().__init__()
        url = address_of(argument, "searxng:https://search.example.org")
        root = url.copy_with(path=url.path.rstrip("/").removesuffix("/search") or "/")
        self._url = below(root, "search").copy_merge_params(url.params)

    def find(self, query: Query) -> list[Document]:
        needs_words(query, "SearXNG")
        with understood(self._url, "SearXNG"):
            dates = self._results(query)
        return [
            document if document.date else replace(document, date=dates[address])
            for address, found in read_results(list(dates), shown(self._url)).items()
            for document in found
        ]

    def _results(self, query: Query) -> dict[str, str]:
        """The best addresses, each with its date if that is known."""
        words = " ".join(quoted_phrases(query) or [plain(query.text or " ".join(query.terms))])
        enough, seen = min(query.limit, MAX_RESULTS), dict[str, str]()
        kept: list[str] = []
        for number in range(1, MAX_PAGES + 1 if words else 0):
            before = len(seen)
            for result in self._page(words, number):
                address = (result.get("url") or "").partition("#")[0]
                seen.setdefault(address, str(result.get("publishedDate") or ""))
            kept = [url for url in seen if url and (not query.within or matches(url, query.within))]
            # There is no mark of the last page: the next one is empty, or the same again.
            if len(seen) == before or 2 * len(kept) >= enough:
                break
        return {address: seen[address] for address in kept[:enough]}

    def _page(self, words: str, number: int) -> list[Any]:
        reply = get(self._url, Access(self._url), {"q": words, "format": "json", "pageno": number})
        page = reply.json() or {}
        reply.checked(page.get("error"), _ADVICE.get(reply.status, ""))
        if number == 1 and not page["results"] and (failed := page.get("unresponsive_engines")):
            causes = ", ".join(f"{engine} ({cause})" for engine, cause, *_ in failed)
            raise reply.error(f"found nothing, and engines failed: {causes}")
        return page["results"]
