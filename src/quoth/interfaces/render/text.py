"""An answer as lines of text. `plain` joins them, and the terminal wraps and styles them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quoth.interfaces.render.citations import Citation
from quoth.interfaces.render.view import Entry, Group, Sentence, View

_LISTED = ("need", "step", "bullet")
_SHOWN_OF_A_SENTENCE = 30  # characters, to tell whose signals follow


class Symbols(NamedTuple):
    bullet: str
    box: str
    crumb: str
    dot: str


ASCII = Symbols("-", "[ ]", " > ", " | ")
UNICODE = Symbols("•", "☐", " › ", " · ")


class Span(NamedTuple):
    text: str
    style: str = ""
    link: str = ""


@dataclass(frozen=True)
class Line:
    """What follows `marker` hangs beside it when it wraps."""

    spans: Sequence[Span] = ()
    indent: int = 0
    marker: str = ""
    is_code: bool = False
    is_whole: bool = False  # never wrapped, so that it can be copied


def plain(view: View) -> str:
    """Unwrapped and unstyled, for other programs and for files."""
    rows = []
    for line in lines(view, ASCII):
        text = line.marker + "".join(span.text for span in line.spans)
        rows += [(" " * line.indent + row).rstrip() for row in text.split("\n")]
    return "\n".join(rows) + "\n"


def lines(view: View, symbols: Symbols) -> list[Line]:
    parts = [
        [Line([Span("No answer. ", "warning"), Span(view.no_answer)])] if view.no_answer else [],
        [Line([Span(view.category.capitalize(), "heading")])] if view.category else [],
        *(list(_group(group, symbols)) for group in view.groups),
        list(_notes(view, symbols)),
        [Line([Span(f"{name}: {value}", "faint")]) for name, value in view.workings],
        [line for citation in view.citations for line in _source(citation, view)],
    ]
    return [line for part in parts if part for line in (Line(), *part)][1:]


def _group(group: Group, symbols: Symbols) -> Iterator[Line]:
    marks = _marks(group.citations)
    if group.trail:
        yield Line([Span(symbols.crumb.join(group.trail), "heading"), *marks * (not group.term)])
    if group.term:
        yield Line([Span(group.term, "term"), *marks])
    margin = 2 if group.trail or group.term else 0
    digits = len(str(max(entry.number for entry in group.entries)))
    hang, previous = 0, None
    for entry in group.entries:
        marker = {
            "need": f"{symbols.box} ",
            "step": f"{entry.number:>{digits}}. ",
            "bullet": f"{symbols.bullet} ",
        }.get(entry.form, "")
        hang = len(marker) or hang * entry.is_nested
        if previous and _stands_apart(previous, entry):
            yield Line()
        yield from _entry(entry, margin + hang - len(marker), marker, symbols)
        previous = entry


def _stands_apart(previous: Entry, entry: Entry) -> bool:
    if "code" in (previous.form, entry.form) or previous.quote.signals is not None:
        return True
    if previous.agreement or previous.aspects or previous.date:
        return True
    return not all(each.form in _LISTED or each.is_nested for each in (previous, entry))


def _entry(entry: Entry, indent: int, marker: str, symbols: Symbols) -> Iterator[Line]:
    marks = _marks([entry.citation] * entry.is_marked)
    under = indent + len(marker)
    if entry.form == "code":
        yield Line([Span(entry.text)], indent + 2, is_code=True)
        if marks:
            yield Line(marks, indent + 1)
    elif entry.form == "warning":
        yield Line([Span(entry.text, "warning"), *marks], indent, "! ")
    else:
        style = "definition" if entry.form == "definition" else ""
        yield Line([Span(entry.text, style), *marks], indent, marker)
    if remarks := list(filter(None, (entry.date, ", ".join(entry.aspects), entry.agreement))):
        yield Line([Span(symbols.dot.join(remarks), "faint"), *_marks(entry.agreeing)], under)
    for sentence in entry.sentences:
        if sentence.quote.signals is not None:
            yield Line([Span(reasons(sentence, len(entry.sentences) > 1), "faint")], under)


def reasons(sentence: Sentence, is_named: bool) -> str:
    """A sentence's score and signals, after its opening words if `is_named`."""
    opening = f'"{sentence.text[:_SHOWN_OF_A_SENTENCE].rstrip()}..." ' if is_named else ""
    signals = ", ".join(f"{name} {value:+.2f}" for name, value in sentence.signals)
    return f"{opening}score {sentence.quote.score:.2f}" + (signals and f": {signals}")


def _marks(citations: Iterable[Citation]) -> list[Span]:
    marks = [Span(f"[{citation.number}]", "mark", citation.link) for citation in citations]
    return [Span(" "), *marks] if marks else []


def _notes(view: View, symbols: Symbols) -> Iterator[Line]:
    for note in view.notes:
        yield Line([Span(note.text, "note")])
        for pointer in note.pointers:
            yield Line([Span(pointer.text)], 2, f"{symbols.bullet} ")
            if pointer.location:
                yield Line([Span(pointer.location, "faint", pointer.link)], 4, is_whole=True)


def _source(citation: Citation, view: View) -> Iterator[Line]:
    """A title is given only where no heading has shown it."""
    title = citation.title if view.kind in ("brief", "headline") else ""
    about = ", ".join(filter(None, (title, citation.byline)))
    spans = [Span(citation.location, "location", citation.link)]
    spans += [Span(f"  {about}", "faint")] if about else []
    yield Line(spans, marker=f"[{citation.number}] ", is_whole=True)
