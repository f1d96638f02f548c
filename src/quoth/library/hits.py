"""Finds the passages that suit a query."""

from typing import NamedTuple

import tantivy
from tantivy import Occur

from quoth.library.schema import term
from quoth.library.snapshot import Address, Snapshot
from quoth.query import Query
from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.words import split_words

_DEPTH = 400


class Hit(NamedTuple):
    score: float
    address: Address
    serial: int
    group: int


def forms(snapshot: Snapshot, word: str) -> set[str]:
    """The word's term in each of the library's languages."""
    return {stemmer(language)(word) for language in snapshot.state.languages}


def find(snapshot: Snapshot, query: Query, filters: list[tuple[Occur, tantivy.Query]]) -> list[Hit]:
    words = split_words(" ".join(query.terms or (query.text, *query.phrases)))
    words = [w for w in words if w not in function_words(ENGLISH)] or words
    terms = sorted({form for word in words for form in forms(snapshot, word)})
    clauses = [(Occur.Should, term("text", t)) for t in terms]
    wanted = tantivy.Query.boolean_query(clauses)
    if filters:
        wanted = tantivy.Query.boolean_query([(Occur.Must, wanted), *filters])
    found = snapshot.searcher.search(wanted, _DEPTH, count=False).hits
    addresses = [address for _, address in found]
    columns = [snapshot.column(name, addresses) for name in ("serial", "group", "digest", "weight")]
    best: dict[int, Hit] = {}
    scored = [(s * w / 100, a, n, g, d) for (s, a), n, g, d, w in zip(found, *columns)]
    for score, address, serial, group, digest in sorted(scored, key=lambda h: (-h[0], h[2])):
        best.setdefault(digest, Hit(score, address, serial, group))
    return list(best.values())
