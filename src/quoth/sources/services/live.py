"""What the services on the web share: plain words to send, and a minute's memory of results."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache

from httpx2 import URL

from quoth.document import Document
from quoth.errors import RequestError
from quoth.query import Query
from quoth.sources.matching import has_phrases, is_within
from quoth.sources.web.addresses import parse

MAX_WORDS = 32
MAX_TERMS = 6
_REMEMBERED_SECONDS = 60  # Stack Exchange asks that no request be repeated sooner
_REMEMBERED_SEARCHES = 32
# Everything that a search engine takes for an operator is left out, or cannot open a word.
_WORD = re.compile(r"\w[^\s\"“”!:<>()\[\]{}*?~^\\|,;]{0,59}")


class LiveSource(ABC):
    """A service that is slow to ask and filters nothing itself. Threads may share one."""

    def __init__(self) -> None:
        self._remembered = lru_cache(_REMEMBERED_SEARCHES)(lambda query, _: self.find(query))

    def search(self, query: Query) -> list[Document]:
        return wanted(self._remembered(query, time.monotonic() // _REMEMBERED_SECONDS), query)

    @abstractmethod
    def find(self, query: Query) -> list[Document]:
        """Whole pages or threads, the best first."""


def address_of(argument: str, example: str) -> URL:
    if not argument:
        raise RequestError(f"this service needs an address, as in {example}")
    return parse(argument)


def plain(text: str) -> str:
    """`text` as words that no engine takes for its own syntax, such as -word, site: or OR."""
    return " ".join(_WORD.findall(text.lower())[:MAX_WORDS])


def quoted_phrases(query: Query) -> list[str]:
    return [f'"{words}"' for words in map(plain, query.phrases) if words]


def loosening(query: Query) -> Iterator[str]:
    """For engines that want every word: all the terms, then only the most telling."""
    terms = plain(" ".join(query.terms) or query.text).split()[:MAX_TERMS]
    sizes = {len(terms), max(min(2, len(terms)), len(terms) - 1), min(2, len(terms))}
    for size in sorted(sizes, reverse=True):
        if words := " ".join([*quoted_phrases(query), *terms[:size]]):
            yield words


def needs_words(query: Query, service: str) -> None:
    if not (query.text or query.terms or query.phrases):
        raise RequestError(f"{service} has nothing to search for: ask a question")


def wanted(documents: Iterable[Document], query: Query) -> list[Document]:
    """The pages and whole threads that have the query's dates, places and phrases."""
    groups: dict[str, dict[str, Document]] = {}
    for document in documents:
        groups.setdefault(document.thread or document.id, {}).setdefault(document.id, document)
    kept = [group for posts in groups.values() if _suits(group := [*posts.values()], query)]
    return [document for group in kept[: query.limit] for document in group]


def _suits(group: list[Document], query: Query) -> bool:
    first = group[0]
    day = first.date[:10]
    if day and (day < query.since[: len(day)] or (query.until and day >= query.until)):
        return False
    return is_within(first, query.within) and has_phrases(group, query.phrases)
