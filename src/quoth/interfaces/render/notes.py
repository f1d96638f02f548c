"""An answer's details in words: what was left out, and what else there is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from quoth.answer import Answer
from quoth.interfaces.render.citations import link_to
from quoth.interfaces.render.harmless import one_line

_LISTS = {"other_ways": "Other ways", "other_senses": "Other senses", "threads": "Also asked in"}
_TOLD = {
    *_LISTS,
    "headline",
    "note",
    "omitted_steps",
    "unread_posts",
    "missing_aspects",
    "category",
}
_MOST_SHOWN = 12  # of a detail's values


@dataclass(frozen=True)
class Pointer:
    text: str
    location: str = ""
    link: str = ""


@dataclass(frozen=True)
class Note:
    text: str
    pointers: tuple[Pointer, ...] = ()


def notes_on(answer: Answer) -> Iterator[Note]:
    details = answer.details
    if headline := details.get("headline"):
        yield Note(f"The post was taken to ask: {one_line(headline)}")
    if note := details.get("note"):
        yield Note(one_line(note))
    if omitted := details.get("omitted_steps"):
        count = omitted["count"] if isinstance(omitted, Mapping) else omitted
        where = omitted.get("location") if isinstance(omitted, Mapping) else ""
        text = f"{counted(count, 'more step was', 'more steps were')} left out"
        yield Note(f"{text}: see {one_line(where)}" if where else f"{text}.")
    if unread := details.get("unread_posts"):
        yield Note(f"{counted(unread, 'more post was', 'more posts were')} not saved or read.")
    if missing := details.get("missing_aspects"):
        yield Note(f"Not covered: {', '.join(map(label, missing))}.")
    for name, heading in _LISTS.items():
        pointers = tuple(_pointer(value, answer) for value in details.get(name) or ())
        if name == "threads":  # those that are quoted stand as headings already
            titles = {one_line(source.title) for source in answer.sources}
            pointers = tuple(p for p in pointers if not any(p.text in title for title in titles))
        if pointers:
            yield Note(f"{heading}:", pointers)


def workings(answer: Answer) -> Iterator[tuple[str, str]]:
    """For `--explain`: how the answer was made, and each detail that no note tells."""
    yield "kind", answer.kind
    yield "method", one_line(answer.method)
    for name, value in answer.details.items():
        if name not in _TOLD and value not in (None, "", [], (), {}):
            yield label(name), one_line(_spelled(value))


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def label(name: str) -> str:
    return one_line(name.replace("_", " "))


def _pointer(value: Any, answer: Answer) -> Pointer:
    if not isinstance(value, Mapping):
        return Pointer(one_line(str(value)))
    location = value.get("location", "")
    links = (link_to(location, source.path) for source in answer.sources)
    text = value.get("title") or value.get("text", "")
    return Pointer(one_line(text), one_line(location), next(filter(None, links), ""))


def _spelled(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}"
    if isinstance(value, Mapping):
        parts = [f"{name} {_spelled(inner)}" for name, inner in value.items()]
    elif isinstance(value, list | tuple):
        parts = [_spelled(inner) for inner in value]
    else:
        return str(value)
    separator = "; " if any(", " in part for part in parts) else ", "
    return separator.join(parts[:_MOST_SHOWN] + ["..."] * (len(parts) > _MOST_SHOWN))
