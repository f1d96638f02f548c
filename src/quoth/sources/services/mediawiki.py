"""A wiki through MediaWiki's Action API."""

import os
import re
import threading
from typing import Any

from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.errors import RequestError
from quoth.query import Query
from quoth.readers.mediawiki import api
from quoth.sources.services.live import LiveSource, address_of, loosening, needs_words
from quoth.sources.web import pacing
from quoth.sources.web.addresses import below, shown
from quoth.sources.web.client import RETRIES, Access, Reply, get, understood

MAX_ARTICLES = 4  # each takes a request of its own
MAX_LAG = 5  # seconds, as Wikimedia recommends
_LANGUAGE = re.compile(r"[a-z]{2,12}(?:-[a-z]{1,10}){0,2}")
_ALWAYS = {"action": "query", "format": "json", "formatversion": 2, "maxlag": MAX_LAG}
_EXTRACTS = {"prop": "extracts|info", "inprop": "url"}
_WIKITEXT = {"prop": "revisions|info", "inprop": "url", "rvprop": "content", "rvslots": "main"}
_CONTACT = "Wikimedia allows more to those who put an e-mail address in QUOTH_CONTACT"
_one_at_a_time = threading.Lock()  # the API's etiquette


class MediaWiki(LiveSource):
    def __init__(self, argument: str) -> None:
        """`argument` is the address of `api.php`, or of the wiki if that is in a usual place."""
        super().__init__()
        url = address_of(argument, "mediawiki:https://wiki.example.org/w/api.php")
        root = url.copy_with(path=re.split(r"/(?:wiki/.|index\.php)", url.path)[0] or "/")
        usual = [below(root, "w/api.php"), below(root, "api.php")]
        self._places = [url] if url.path.endswith("api.php") else usual
        self._content = _EXTRACTS

    def find(self, query: Query) -> list[Document]:
        needs_words(query, "MediaWiki")
        with _one_at_a_time, understood(self._places[0], "MediaWiki's API"):
            for words in loosening(query):
                if pages := self._pages(words, min(query.limit, MAX_ARTICLES)):
                    found = api.documents({"query": {"pages": pages}}, shown(self._places[0]))
                    return [_with_anchors(document) for document in found]
        return []

    def _pages(self, words: str, limit: int) -> list[Any]:
        search = {"generator": "search", "gsrsearch": words, "gsrlimit": limit}
        pages: dict[str, dict[str, Any]] = {}
        onward: dict[str, Any] = {}
        for _ in range(limit + 1):
            reply = self._call(search | self._content | onward)
            for page in reply.get("query", {}).get("pages", ()):
                pages.setdefault(page["title"], {}).update(page)
            # Past a complete batch, `continue` leads to further results, which are not wanted.
            if reply.get("batchcomplete") or not (onward := reply.get("continue", {})):
                break
        if pages and self._content is _EXTRACTS and not any("extract" in p for p in pages.values()):
            self._content = _WIKITEXT  # this wiki lacks the TextExtracts extension
            return self._pages(words, limit)
        return list(pages.values())

    def _call(self, params: dict[str, Any]) -> dict[str, Any]:
        for _ in range(RETRIES + 1):
            pacing.wait(shown(self._places[0]))
            reply = self._get(_ALWAYS | params)
            body = reply.json()
            error = body.get("error") if isinstance(body, dict) else None
            if not isinstance(error, dict):
                reply.checked(advice=_CONTACT * (reply.status in (403, 429)))
                if not body.keys() & {"query", "batchcomplete"}:
                    raise KeyError("query")
                return body
            if error.get("code") != "maxlag":
                break
            asked = pacing.asked_wait(reply.headers)
            pacing.hold(shown(self._places[0]), MAX_LAG if asked is None else asked)
        raise reply.error(f"{error.get('code')}: {error.get('info')}")  # type: ignore[union-attr]

    def _get(self, params: dict[str, Any]) -> Reply:
        for url in self._places:
            reply = get(url, Access(url), params)
            if reply.status >= 429 or isinstance(reply.json(), dict):
                self._places = [url] if reply.status == 200 else self._places
                break
        return reply


def wikipedia(language: str) -> MediaWiki:
    language = language.lower() or "en"
    if not _LANGUAGE.fullmatch(language):
        raise RequestError("Wikipedia is named by its language code, as in wikipedia:de")
    address = os.environ.get("QUOTH_WIKIPEDIA_API") or "https://{language}.wikipedia.org/w/api.php"
    return MediaWiki(address.replace("{language}", language))


def _with_anchors(page: Document) -> Document:
    """An extract drops the headings' ids, which are their text with underscores."""
    blocks = (
        replace(block, anchor="_".join(page.text[block.start : block.end].split()))
        if block.kind is BlockKind.HEADING and not block.anchor
        else block
        for block in page.blocks
    )
    return replace(page, blocks=tuple(blocks))
