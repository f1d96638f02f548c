"""Turns a query into OpenSearch's, and its hits into whole documents and threads."""

import logging
from collections.abc import Iterator
from typing import Any

from quoth.document import Document
from quoth.errors import RequestError, ServiceError
from quoth.query import Query
from quoth.sources.matching import matches
from quoth.sources.opensearch.fields import Fields
from quoth.sources.opensearch.index import Index
from quoth.sources.services.live import address_of

MAX_DOCUMENTS = 20  # for a question: each is whole, and is parsed anew
MAX_THREADS = 10
MAX_POSTS = 500  # of one thread
MAX_TERMS = 64
WINDOW = 10_000  # the most hits that an index gives by default
_CHARACTERS = 1_000_000  # about how much text a search returns
_CHARACTERS_IN_WORD = 6
_log = logging.getLogger("quoth")


class OpenSearchSource:
    """Threads may share one."""

    def __init__(self, argument: str) -> None:
        """`argument` is https://USER@HOST:PORT/INDEX?text=FIELD&title=FIELD..."""
        url = address_of(argument, "opensearch:https://host:9200/INDEX?text=body")
        self._fields, self._index = Fields(dict(url.params)), Index(url)

    def search(self, query: Query) -> list[Document]:
        hits = self._best(query)
        if not hits and not self._index.hits(query=_has(self._fields.body), size=1, _source=False):
            raise ServiceError(
                f"{self._index.name}: no document has the field {self._fields.body!r};"
                " name the one with the text, as in ?text=body"
            )
        room = query.words * _CHARACTERS_IN_WORD if query.words else _CHARACTERS
        found: dict[str, Document] = {}
        threads: set[str] = set()
        for best in self._documents(hits):
            if not best.thread:
                found.setdefault(best.id, best)
                room -= len(best.text)
            elif best.thread not in threads and len(threads) < MAX_THREADS:
                threads.add(best.thread)
                found |= {post.id: post for post in self._thread(best)}
            if room <= 0 and not query.whole:
                break
        return list(found.values())

    def _best(self, query: Query) -> list[Any]:
        search, names = search_for(query, self._fields), self._fields.names
        size = min(query.limit, WINDOW if query.whole else MAX_DOCUMENTS)
        if query.within:  # globs are ours, so the best hits' names are matched here
            places = self._fields.of("id", "url", "path") or False
            named = self._index.hits(**search, size=WINDOW, _source=places)
            ids = [hit["_id"] for hit in named if self._is_within(hit, query)]
            search["query"]["bool"]["filter"].append({"ids": {"values": ids[:size]}})
        return self._index.hits(**search, size=size, _source=list(names.values()))

    def _is_within(self, hit: Any, query: Query) -> bool:
        values = self._fields.values(hit)
        names = (str(values[part]) for part in ("id", "url", "path") if part in values)
        return any(matches(name, query.within) for name in names)

    def _thread(self, post: Document) -> list[Document]:
        """All the posts of this one's thread, the opener first."""
        field, name = self._fields.names["thread"], post.thread
        # The field is a keyword or a number, or text beside which dynamic mapping put a keyword.
        ways = [{"term": {field: name}}, {"term": {f"{field}.keyword": name}}]
        opener = {"ids": {"values": [name], "boost": 100}}
        hits = self._index.hits(
            query={"bool": {"should": [*ways, opener]}},
            size=MAX_POSTS,
            _source=list(self._fields.names.values()),
        )
        posts = [other for other in self._documents(hits) if name in (other.thread, other.id)]
        return sorted([post, *posts], key=lambda post: (post.id != name, post.date, post.id))

    def _documents(self, hits: list[Any]) -> Iterator[Document]:
        """A hit that cannot be read is passed over, unless none can be."""
        faults = []
        for hit in hits:
            try:
                document = self._fields.document(hit)
                if document.text or document.title:
                    yield document
                else:
                    faults.append(f"{hit['_id']}: its _source has no {self._fields.body!r}")
            except RequestError as error:
                faults.append(f"{hit['_id']}: {error}")
        if hits and len(faults) == len(hits):
            raise ServiceError(f"{self._index.name}: document {faults[0]}")
        for fault in faults:
            _log.warning("passed over %s: document %s", self._index.name, fault)


def search_for(query: Query, fields: Fields) -> dict[str, Any]:
    """The body of a search. Words go into match queries, which have no syntax to misread."""
    where = [fields.body, *fields.of("title")]
    words = " ".join((" ".join(query.terms) or query.text).split()[:MAX_TERMS])
    must = [{"multi_match": {"query": p, "fields": where, "type": "phrase"}} for p in query.phrases]
    should = [{"multi_match": {"query": words, "fields": where, "type": "most_fields"}}]
    if words and not must:
        must, should = should, []
    filters = [_has(fields.body)]
    days = {name: day for name, day in (("gte", query.since), ("lt", query.until)) if day}
    dates = fields.of("date")
    if days and dates:
        in_range = {"range": {dates[0]: days | {"format": "strict_date_optional_time"}}}
        filters.append({"bool": {"should": [in_range, {"bool": {"must_not": _has(dates[0])}}]}})
    search: dict[str, Any] = {
        "query": {"bool": {"must": must, "should": should if words else [], "filter": filters}}
    }
    if dates and not must:
        search["sort"] = [{dates[0]: {"order": "desc", "unmapped_type": "date"}}]
    return search


def _has(field: str) -> dict[str, Any]:
    return {"exists": {"field": field}}
