"""An answer as CommonMark, in which quoted text is never markup."""

import re
from collections.abc import Iterable, Iterator
from textwrap import indent

from quoth.interfaces.render.citations import Citation
from quoth.interfaces.render.text import reasons
from quoth.interfaces.render.view import Entry, Group, View

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$]|^[#+=-]|#$")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])")
_BACKTICKS = re.compile(r"`+")


def markdown(view: View) -> str:
    return "\n\n".join(_blocks(view)) + "\n"


def _blocks(view: View) -> Iterator[str]:
    if view.question:
        yield f"## {_escaped(view.question)}"
    if view.no_answer:
        yield f"**No answer.** {_escaped(view.no_answer)}"
    if view.category:
        yield f"**{_escaped(view.category.capitalize())}**"
    for group in view.groups:
        yield from _group(group)
    for note in view.notes:
        yield f"*{_escaped(note.text)}*"
        for pointer in note.pointers:
            place = pointer.location and f" ({_linked(pointer.location, pointer.link)})"
            yield f"- {_escaped(pointer.text)}{place}"
    if view.workings:
        yield "\n".join(f"- {_escaped(f'{name}: {value}')}" for name, value in view.workings)
    if view.citations:
        yield "**Sources**"
        yield "\n".join(map(_source, view.citations))


def _group(group: Group) -> Iterator[str]:
    names = [_escaped(name) for name in group.trail] + [_code(group.term)] * bool(group.term)
    if names:
        yield f"### {' › '.join(names)}{_marks(group.citations)}"
    hang = 0
    for entry in group.entries:
        marker = {"need": "- ", "bullet": "- ", "step": f"{entry.number}. "}.get(entry.form, "")
        hang = len(marker) or hang * entry.is_nested
        text = indent("\n\n".join(_entry(entry)), " " * hang)
        yield marker + text[len(marker) :]


def _entry(entry: Entry) -> Iterator[str]:
    marks = _marks([entry.citation] * entry.is_marked)
    if entry.form == "code":
        fence = _longer_than_any_run(entry.text, 3)
        yield f"{fence}\n{entry.text}\n{fence}" + (marks and f"\n{marks.strip()}")
    else:
        form = {"need": "[ ] {}", "warning": "> {}", "definition": "> {}"}
        label = entry.label and f"**{entry.label}:** "
        yield form.get(entry.form, "{}").format(label + _escaped(entry.text)) + marks
    if remarks := " · ".join(filter(None, (entry.date, ", ".join(entry.aspects), entry.agreement))):
        yield f"*{_escaped(remarks)}*{_marks(entry.agreeing)}"
    for sentence in entry.sentences:
        if sentence.quote.signals is not None:
            yield f"*{_escaped(reasons(sentence, len(entry.sentences) > 1))}*"


def _source(citation: Citation) -> str:
    about = ", ".join(filter(None, (citation.title, citation.byline)))
    place = _linked(citation.location, citation.link)
    return f"{citation.number}. {about and _escaped(about) + ': '}{place}"


def _marks(citations: Iterable[Citation]) -> str:
    return "".join(f" \\[{citation.number}\\]" for citation in citations)


def _linked(text: str, link: str) -> str:
    # Markdown viewers refuse file addresses, and would show the brackets.
    return f"[{_escaped(text)}](<{link}>)" if link.lower().startswith("http") else _code(text)


def _code(text: str) -> str:
    ticks, pad = _longer_than_any_run(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}"


def _longer_than_any_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
