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
    """What several searches found, without an excerpt that overlaps an earlier one."""
    kept: dict[str, list[Document]] = {}
    for document in found:
        start, end = document.offset, document.offset + len(document.text)
        own = kept.setdefault(document.id, [])
        if not any(start < other.offset + len(other.text) and other.offset < end for other in own):
            own.append(document)
    return [part for own in kept.values() for part in sorted(own, key=lambda part: part.offset)]
