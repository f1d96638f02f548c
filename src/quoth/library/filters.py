"""The conditions that a query sets: phrases, dates and places."""

import re
from collections.abc import Callable, Iterable

import tantivy
from tantivy import Occur

from quoth.errors import RequestError
from quoth.library.schema import any_term, date_number, schema, term
from quoth.library.snapshot import Snapshot
from quoth.query import Query
from quoth.text.words import split_words

Clause = tuple[Occur, tantivy.Query]
Matches = Callable[[str, Iterable[str]], bool]  # whether one of some globs matches a name


def conditions(snapshot: Snapshot, query: Query, matches: Matches) -> list[Clause]:
    """Clauses that add nothing to a score."""
    required = [_phrase(snapshot, words) for words in map(split_words, query.phrases) if words]
    if query.within:
        # Matching every name is slow in a large library, and the next question is often alike.
        last = snapshot.last_within
        if last is None or last[0] != query.within:
            last = snapshot.last_within = query.within, _within(snapshot, query.within, matches)
        required.append(last[1])
    clauses = [(Occur.Must, tantivy.Query.const_score_query(clause, 0)) for clause in required]
    if query.since:
        clauses.append((Occur.MustNot, _dated(1, max(1, _number(query.since) - 1))))
    if query.until:
        clauses.append((Occur.MustNot, _dated(_number(query.until), None)))
    return clauses


def any_of(queries: Iterable[tantivy.Query]) -> tantivy.Query:
    return tantivy.Query.boolean_query([(Occur.Should, query) for query in queries])


def _phrase(snapshot: Snapshot, words: list[str]) -> tantivy.Query:
    forms = list(zip(*map(snapshot.forms, words), strict=True))
    # Han is cut into overlapping groups, whose order depends on what stands around them.
    if len(words) == 1 or any(max(word) >= "\u0e00" for word in words):
        return any_of(
            tantivy.Query.boolean_query([(Occur.Must, term("text", part)) for part in form])
            for form in forms
        )
    return any_of(tantivy.Query.phrase_query(schema(), "text", list(form)) for form in forms)


def _within(snapshot: Snapshot, globs: tuple[str, ...], matches: Matches) -> tantivy.Query:
    # Most names lack the longest plain part of every glob, and that is quick to see.
    parts = [max(re.split(r"\[.*\]|[*?/\\.]", glob.casefold()), key=len) for glob in globs]
    likely = re.compile("|".join(map(re.escape, parts))).search
    return any_of(
        any_term(
            field, [name for name in names if likely(name.casefold()) and matches(name, globs)]
        )
        for field, names in snapshot.places.items()
    )


def _number(date: str) -> int:
    if number := date_number(date):
        return number
    raise RequestError(f"{date!r} is not a date: write it as 2026-05-01")


def _dated(first: int, last: int | None) -> tantivy.Query:
    return tantivy.Query.range_query(schema(), "date", tantivy.FieldType.Unsigned, first, last)
