"""Answers a query with sections, threads or whole documents."""

from collections.abc import Iterable, Iterator
from itertools import islice

import tantivy
from tantivy import Occur

from quoth.document import Document
from quoth.library.excerpts import excerpts, whole
from quoth.library.filters import Clause, Matches, conditions
from quoth.library.hits import Hit, find
from quoth.library.schema import Piece, Span, term
from quoth.library.snapshot import Snapshot, Stored
from quoth.library.twins import twins
from quoth.query import Query

USUAL_WORDS, USUAL_WORDS_OF_WHOLE = 11_000, 60_000
MOST_THREADS = 8
_HITS_FOR_EACH = 2  # of `limit`, when they bring only their sections
_LEAST_HITS, _HOPELESS_GAP = 25, 0.55  # one right passage in 50 scores so far behind the best
_WORD_LENGTH = 6.3  # characters, with the space
_SECOND_SHARE = 0.15  # of a thread's score comes from its second best hit
# In characters: the most that the best hits bring with them, the next ones, and the rest.
_BEST_HITS, _GOOD_HITS = 4, 16
_BEST_LENGTH, _GOOD_LENGTH, _OTHER_LENGTH = 7000, 3000, 1400
_ENCLOSING_LENGTH = 3500


def search(snapshot: Snapshot, query: Query, matches: Matches) -> list[Document]:
    """The best first. A document's excerpts are together, in reading order."""
    clauses = conditions(snapshot, query, matches)
    by_date = not (query.text.strip() or query.terms or query.phrases)
    hits = _newest(snapshot, query, clauses) if by_date else _pooled(find(snapshot, query, clauses))
    is_whole = query.whole or by_date
    words = query.words or (USUAL_WORDS_OF_WHOLE if is_whole else USUAL_WORDS)
    gathered = _Gathered(snapshot, is_whole)
    if is_whole:
        hits = islice(_first_of_each_group(hits), query.limit)
    else:
        hits = gathered.without_twins(_hopeful(list(hits))[: query.limit * _HITS_FOR_EACH])
    for rank, hit in enumerate(hits):
        if gathered.length >= words * _WORD_LENGTH:
            break
        if hit.group % 2:
            if is_whole or gathered.threads < min(MOST_THREADS, query.limit):
                gathered.add_thread(hit)
        else:
            gathered.add_around(hit, None if is_whole else rank)
    return list(gathered.documents())


def _newest(snapshot: Snapshot, query: Query, clauses: list[Clause]) -> Iterator[Hit]:
    heads = tantivy.Query.boolean_query([(Occur.Must, term("role", "head")), *clauses])
    # Copies and the posts of one thread count once, so more are needed than are wanted.
    found = snapshot.searcher.search(heads, 10 * query.limit + 1, False, "date").hits
    addresses = [address for _, address in found]
    columns = (snapshot.column(name, addresses) for name in ("date", "serial", "group", "digest"))
    rows = sorted(zip(*columns, addresses, strict=True), key=lambda row: (-row[0], row[1]))
    seen = set()
    for date, serial, group, digest, address in rows:
        key = (date, digest, snapshot.load(address).piece.spans[-1].length)
        if key not in seen:
            seen.add(key)
            yield Hit(0.0, address, serial, group)


def _pooled(hits: list[Hit]) -> Iterable[Hit]:
    """One hit for each thread, which gains from its second best."""
    threads: dict[int, list[Hit]] = {}
    for hit in hits:
        if hit.group % 2:
            threads.setdefault(hit.group, []).append(hit)
    if not threads:
        return hits
    pooled = [hit for hit in hits if not hit.group % 2]
    for best, *others in threads.values():
        second = others[0].score if others else hits[-1].score
        pooled.append(best._replace(score=best.score - _SECOND_SHARE * (best.score - second)))
    return sorted(pooled, key=lambda hit: -hit.score)


def _hopeful(hits: list[Hit]) -> list[Hit]:
    return hits[:_LEAST_HITS] + [
        hit for hit in hits[_LEAST_HITS:] if hit.score > hits[0].score - _HOPELESS_GAP
    ]


def _first_of_each_group(hits: Iterable[Hit]) -> Iterator[Hit]:
    seen = set()
    for hit in hits:
        if hit.group not in seen:
            seen.add(hit.group)
            yield hit


def _extent(piece: Piece, rank: int | None) -> Span:
    """What a hit of this rank brings with it."""
    section, family, enclosing, document = piece.spans
    if rank is None:
        return document
    most = (
        _BEST_LENGTH if rank < _BEST_HITS else _GOOD_LENGTH if rank < _GOOD_HITS else _OTHER_LENGTH
    )
    if rank < _BEST_HITS:
        if enclosing.length <= _ENCLOSING_LENGTH:
            return enclosing
        if family.length <= most:
            return family
    if section.length <= most:
        return section
    each = section.length // (section.last - section.first + 1)
    count = max(1, most // each)
    # What follows a hit is more often needed than what comes before it.
    first = max(section.first, min(piece.number - count // 3, section.last - count + 1))
    return Span(first, first + count - 1, each * count)


class _Gathered:
    """The pieces to return. Those around the hits are fetched together, at the end."""

    def __init__(self, snapshot: Snapshot, is_whole: bool) -> None:
        self._snapshot, self._is_whole = snapshot, is_whole
        self._groups: dict[int, set[int] | list[Document]] = {}
        self._loaded: dict[int, Stored] = {}
        self.length = 0.0
        self.threads = 0

    def _piece(self, hit: Hit) -> Piece:
        if hit.serial not in self._loaded:
            self._loaded[hit.serial] = self._snapshot.load(hit.address)
        return self._loaded[hit.serial].piece

    def without_twins(self, hits: list[Hit]) -> list[Hit]:
        traits = self._snapshot.column("traits", [hit.address for hit in hits])
        repeated = twins(traits, lambda at: self._piece(hits[at]).text)
        return [hit for at, hit in enumerate(hits) if at not in repeated]

    def add_thread(self, hit: Hit) -> None:
        posts = self._snapshot.documents(term("thread", str(hit.group)))
        self._groups[hit.group] = sorted(posts, key=lambda post: not post.opens_thread)
        self.length += sum(len(post.text) for post in posts)
        self.threads += 1

    def add_around(self, hit: Hit, rank: int | None) -> None:
        span, base = _extent(self._piece(hit), rank), hit.group // 2
        serials = self._groups.setdefault(hit.group, set())
        assert isinstance(serials, set)
        new = set(range(base + span.first, base + span.last + 1)) - serials
        serials |= new
        self.length += span.length * len(new) / (span.last - span.first + 1)

    def documents(self) -> Iterator[Document]:
        wanted = set()
        for group, serials in self._groups.items():
            if isinstance(serials, set):
                wanted |= {group // 2, *serials}
        loaded = self._loaded | self._snapshot.numbered(sorted(wanted - self._loaded.keys()))
        for group, found in self._groups.items():
            if isinstance(found, list):
                yield from found
                continue
            _, head, language = loaded[group // 2]
            assert head is not None
            pieces = [loaded[serial].piece for serial in sorted(found)]
            yield from [whole(head, pieces)] if self._is_whole else excerpts(head, language, pieces)
