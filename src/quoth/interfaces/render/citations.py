"""Numbers the places that an answer quotes, and finds the link that opens each."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote as escape

from quoth.answer import Answer, Quote, Source
from quoth.interfaces.render.harmless import one_line

_SAME_PLACE = 600  # characters: quotes of one section that lie further apart are cited apart
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_LEGAL_IN_ADDRESS = "/?:@!$&*+,;=%#[]"


@dataclass(frozen=True)
class Citation:
    number: int
    title: str
    byline: str
    location: str
    link: str  # an http, https or file address, or empty


class Citations:
    def __init__(self, answer: Answer) -> None:
        self.listed: list[Citation] = []
        self._sources = {source.id: source for source in answer.sources}
        self._by_location: dict[str, Citation] = {}
        self._by_document: dict[str, Citation] = {}
        self._last: dict[tuple[str, tuple[str, ...]], tuple[Quote, Citation]] = {}

    def source(self, name: str) -> Source:
        return self._sources.get(name) or Source(id=name, title="", url="")

    def of_quote(self, quote: Quote) -> Citation:
        """Neighbours in one section share the citation of the first, as long as its page does."""
        section = (quote.document, quote.section)
        last, citation = self._last.get(section, (None, None))
        if not (last and citation and _is_near(last, quote)):
            citation = self._cite(quote.document, quote.location)
        self._last[section] = (quote, citation)
        return citation

    def of_document(self, name: str) -> Citation:
        source = self.source(name)
        return self._by_document.get(name) or self._cite(name, source.url or source.path or name)

    def _cite(self, name: str, location: str) -> Citation:
        key = f"{name}\n{location}"
        if key not in self._by_location:
            source = self.source(name)
            citation = Citation(
                number=len(self.listed) + 1,
                title=one_line(source.title),
                byline=one_line(", ".join(filter(None, (source.author, source.date[:10])))),
                location=one_line(location),
                link=link_to(location, source.path),
            )
            self.listed.append(citation)
            self._by_location[key] = citation
            self._by_document.setdefault(name, citation)
        return self._by_location[key]


def link_to(location: str, path: str = "") -> str:
    """An address that is safe to make live: on the web, or in the file at `path`. Else empty."""
    if _WEB_ADDRESS.match(location):
        return escape(location, _LEGAL_IN_ADDRESS, errors="replace")
    if path and location.startswith(path) and not path.startswith(("//", "\\\\")):
        fragment = location[len(path) :]
        fragment = escape(fragment, _LEGAL_IN_ADDRESS) if fragment.startswith("#") else ""
        return Path(os.path.abspath(path)).as_uri() + fragment  # noqa: PTH100  no disk access
    return ""


def _is_near(last: Quote, quote: Quote) -> bool:
    same_fragment = last.location.partition("#")[2] == quote.location.partition("#")[2]
    return same_fragment and last.start <= quote.start <= last.end + _SAME_PLACE
