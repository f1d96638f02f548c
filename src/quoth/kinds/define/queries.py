"""What to ask of a source that searches: phrases that a definition would have, then looser ones."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from quoth.document import Document
from quoth.kinds.task import Task
from quoth.query import Query
from quoth.signals.question import Question


def relaxing(task: Task, term: str) -> Iterator[Query]:
    """DefScriber's queries, the strictest first."""
    plain = about(task, term)
    for verb in ("is a", "is an", "is the", "are", "refers to"):
        yield replace(plain, phrases=(f"{term} {verb}",))
    yield replace(plain, phrases=(term,), terms=(*plain.terms, "definition"))
    yield replace(plain, phrases=(term,))
    yield plain


def about(task: Task, term: str) -> Query:
    return Query(text=term, terms=Question(term).keywords, within=task.request.within)


def gathered(found: Iterable[Document]) -> list[Document]:
    """What several searches found, less each excerpt that lies within another."""
    kept: dict[str, list[Document]] = {}
    for document in found:
        own = kept.setdefault(document.id, [])
        if not any(_holds(other, document) for other in own):
            own[:] = [*(other for other in own if not _holds(document, other)), document]
    return [part for own in kept.values() for part in sorted(own, key=lambda part: part.offset)]


def _holds(outer: Document, inner: Document) -> bool:
    return 0 <= inner.offset - outer.offset <= len(outer.text) - len(inner.text)
