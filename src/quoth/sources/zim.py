"""Asks a ZIM archive in place, through the search indexes that it carries."""

import re
import threading
from collections.abc import Iterator
from itertools import chain, combinations, islice
from pathlib import Path

from quoth.document import Document
from quoth.errors import ReadError
from quoth.query import Query
from quoth.readers.zim import Zim
from quoth.sources.matching import has_phrases, is_within

MAX_ARTICLES = 12  # whole articles are long, and each is parsed for every question
MAX_TERMS = 6
MAX_SEARCHES = 12
CANDIDATES = 100  # articles opened at most, to find those with the query's phrases
TITLE_HITS = 2
TITLE_WORDS = 4
SCANNED_ENTRIES = 5000  # an archive with no full-text index is read whole up to this size

_WORD = re.compile(r"[^\s\"()*:+]+")


class ZimSource:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._name = str(path)
        self._zim = Zim(path, self._name)
        self._lock = threading.Lock()  # libzim's searches are not thread-safe
        self._scanned: list[tuple[str, str]] | None = None

    def search(self, query: Query) -> list[Document]:
        """The best articles, whole. Archives date no articles, so the query's dates are ignored."""
        words = _WORD.findall(" ".join((*query.phrases, *query.terms)) or query.text)
        terms = list(dict.fromkeys(word.lower() for word in words))[:MAX_TERMS]
        try:
            found = (
                document
                for document in islice(self._candidates(query, terms), CANDIDATES)
                if is_within(document, query.within) and has_phrases([document], query.phrases)
            )
            return list(islice(found, min(query.limit, MAX_ARTICLES)))
        except RuntimeError as error:
            raise ReadError(f"{self._name}: damaged; download or copy it again") from error

    def lookup(self, title: str) -> Document | None:
        """The article with this title or one that redirects to it, in any usual letter case."""
        entry = self._zim.resolve(self._path_of(title))
        return entry and self._zim.document(entry)

    def _path_of(self, title: str) -> str:
        archive, title = self._zim.archive, " ".join(title.replace("_", " ").split())
        for spelling in (title, title[:1].upper() + title[1:], title.capitalize(), title.title()):
            path = self._zim.prefix + spelling.replace(" ", "_")
            if spelling and archive.has_entry_by_path(path):
                return path
            if spelling and archive.has_entry_by_title(spelling):
                return archive.get_entry_by_title(spelling).path
        return ""

    def _candidates(self, query: Query, terms: list[str]) -> Iterator[Document]:
        seen = set()
        for path in chain(self._named(query, terms), self._matching(terms)):
            entry = self._zim.resolve(path) if path else None
            if entry and entry.path not in seen:
                seen.add(entry.path)
                document = self._zim.document(entry)
                # An archive may hold one article under several names.
                if document and document.text and document.text not in seen:
                    seen.add(document.text)
                    yield document

    def _named(self, query: Query, terms: list[str]) -> Iterator[str]:
        """Articles whose titles stand in the question, the longest titles first."""
        words = [word.strip("?!.,;") for word in _WORD.findall(query.text)[:40]] or terms
        runs = (
            words[start : start + size]
            for size in range(TITLE_WORDS, 0, -1)
            for start in range(len(words) - size + 1)
        )
        # A title must hold half of the terms: nearly every single word has an article.
        titles = (run for run in runs if 2 * len({*map(str.lower, run)} & {*terms}) >= len(terms))
        return islice(filter(None, (self._path_of(" ".join(run)) for run in titles)), TITLE_HITS)

    def _matching(self, terms: list[str]) -> Iterator[str]:
        from libzim.search import Query as ZimQuery
        from libzim.search import Searcher
        from libzim.suggestion import SuggestionSearcher

        archive = self._zim.archive
        if not archive.has_fulltext_index and archive.all_entry_count <= SCANNED_ENTRIES:
            yield from self._scan(terms)
            return
        for keywords in _fewer(terms):
            with self._lock:
                titles = SuggestionSearcher(archive).suggest(keywords)
                indexed = archive.has_fulltext_index
                paths = list(titles.getResults(0, TITLE_HITS if indexed else MAX_ARTICLES))
                if indexed:
                    hits = Searcher(archive).search(ZimQuery().set_query(keywords))
                    # With all the terms, go deep enough to find a phrase among the results.
                    paths += hits.getResults(0, CANDIDATES if keywords == " ".join(terms) else 4)
            yield from paths

    def _scan(self, terms: list[str]) -> list[str]:
        with self._lock:
            if self._scanned is None:
                self._scanned = [
                    (d.id.removeprefix(f"{self._name}#"), f"{d.title}\n{d.text}".lower())
                    for d in self._zim.articles()
                ]
        counts = {path: [text.count(term) for term in terms] for path, text in self._scanned}
        ranked = sorted(counts, key=lambda path: (counts[path].count(0), -sum(counts[path])))
        return [path for path in ranked if any(counts[path])]


def _fewer(terms: list[str]) -> Iterator[str]:
    """The index wants every word that it is given, so try all, then fewer, then each alone."""
    sizes = range(len(terms), 1, -1)
    some = (subset for size in sizes for subset in islice(combinations(terms, size), 3))
    return chain(map(" ".join, islice(some, MAX_SEARCHES)), terms)
