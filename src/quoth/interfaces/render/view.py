"""An answer as it is shown: quotes joined into entries, and entries grouped under headings.

Every string here is already harmless to a terminal. Formats add their own escaping.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from quoth.answer import Answer, Quote
from quoth.interfaces.render.citations import Citation, Citations
from quoth.interfaces.render.harmless import harmless, one_line
from quoth.interfaces.render.notes import Note, counted, label, notes_on, workings
from quoth.interfaces.render.reasons import reasons_for

Form = Literal["paragraph", "bullet", "need", "step", "code", "warning", "definition"]

_LISTED_KINDS = ("thread", "brief", "headline")  # their points stand alone, not under sections
_OWN_FORMS = ("need", "step", "code", "warning", "definition")
_OWNERS = ("step", "bullet")
_SENTENCE_ENDS = tuple(".!?;:)\"'”’。！？।؟")
_LABELLED = re.compile(r"\w{2,20} ?[:!：]")  # as in "Caution: hot"
_LONGEST_GAP = 2  # characters between two sentences that are run together
_MOST_CRUMBS = 3
_MOST_AGREEING = 4  # posts that are cited for agreeing; all are counted
_LONGEST_QUESTION = 200  # characters shown, since a question may be a whole post


@dataclass(frozen=True)
class Sentence:
    quote: Quote
    text: str
    space: str  # what separates it from the sentence before it in its entry
    signals: Sequence[tuple[str, float]]  # in plain words


@dataclass
class Entry:
    """One paragraph, list item or block of code."""

    form: Form
    sentences: list[Sentence]
    citation: Citation
    is_marked: bool = False  # whether its citation is shown on it, and not on its heading
    is_nested: bool = False  # under the step or bullet before it
    number: int = 0  # of a step
    date: str = ""
    aspects: tuple[str, ...] = ()
    agreement: str = ""
    agreeing: tuple[Citation, ...] = ()

    @property
    def quote(self) -> Quote:
        return self.sentences[0].quote

    @property
    def text(self) -> str:
        return "".join(sentence.space + sentence.text for sentence in self.sentences)

    @property
    def label(self) -> str:
        """What to call a warning that does not name itself."""
        return "Warning" if self.form == "warning" and not _LABELLED.match(self.text) else ""


@dataclass
class Group:
    trail: tuple[str, ...] = ()  # its heading: the path to its section
    term: str = ""
    citations: list[Citation] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class View:
    question: str
    kind: str
    method: str
    no_answer: str
    category: str
    groups: Sequence[Group]
    notes: Sequence[Note]
    citations: Sequence[Citation]
    workings: Sequence[tuple[str, str]]


def view_of(answer: Answer, *, question: str = "", explain: bool = False) -> View:
    citations = Citations(answer)
    entries = list(_entries(answer, citations))
    _nest(entries)
    _number(entries)
    for entry in entries:
        _annotate(entry, answer.kind, citations)
    question = one_line(question)
    return View(
        question=question[:_LONGEST_QUESTION] + "..." * (len(question) > _LONGEST_QUESTION),
        kind=answer.kind,
        method=one_line(answer.method),
        no_answer=one_line(answer.no_answer.message) if answer.no_answer else "",
        category=label(answer.details.get("category") or ""),
        groups=_groups(entries, answer.kind),
        notes=list(notes_on(answer)),
        citations=citations.listed,
        workings=list(workings(answer)) if explain else [],
    )


def _as_read(quotes: Sequence[Quote]) -> list[Quote]:
    """The definition "This is mulch." is the first quote, but it reads after what it leans on."""
    ordered = list(quotes)
    if ordered and ordered[0].role == "definition":
        for quote in quotes[1:]:
            first = ordered[0]
            if quote.document == first.document and 0 <= first.start - quote.end <= _LONGEST_GAP:
                ordered.remove(quote)
                ordered.insert(0, quote)
    return ordered


def _entries(answer: Answer, citations: Citations) -> Iterator[Entry]:
    entry = None
    for quote in _as_read(answer.quotes):
        form, citation = _form(quote, answer.kind), citations.of_quote(quote)
        is_alike = entry is not None and (entry.form, entry.citation) == (form, citation)
        if entry and is_alike and _continues(last := entry.sentences[-1].quote, quote, form):
            entry.sentences.append(_sentence(quote, " " * (quote.start != last.end), answer.method))
        else:
            entry = Entry(form, [_sentence(quote, "", answer.method)], citation)
            yield entry


def _form(quote: Quote, kind: str) -> Form:
    if quote.role == "step" and quote.item is None:  # prose that tells how, but no procedure
        return "paragraph"
    if quote.role in _OWN_FORMS:
        return cast(Form, quote.role)
    return "bullet" if kind in _LISTED_KINDS or quote.item is not None else "paragraph"


def _continues(last: Quote, quote: Quote, form: Form) -> bool:
    if form in ("code", "need") or last.item != quote.item or last.section != quote.section:
        return False
    if quote.item is not None:
        return True
    is_next = 0 <= quote.start - last.end <= _LONGEST_GAP and last.text.endswith(_SENTENCE_ENDS)
    return is_next and not (quote.aspects or quote.agreeing)


def _sentence(quote: Quote, space: str, method: str) -> Sentence:
    text = harmless(quote.text.strip("\n")) if quote.role == "code" else one_line(quote.text)
    return Sentence(quote, text, space, reasons_for(quote.signals or {}, method))


def _nest(entries: Sequence[Entry]) -> None:
    """Put what belongs to a step or a bullet under it."""
    owner: Entry | None = None
    for entry in entries:
        if owner and _belongs(entry, owner):
            entry.is_nested = True
            entry.form = "paragraph" if entry.form in _OWNERS else entry.form  # it resumes
        else:
            owner = entry if entry.form in _OWNERS else None


def _belongs(entry: Entry, owner: Entry) -> bool:
    if entry.quote.document != owner.quote.document:
        return False
    if entry.quote.item is None:
        return (entry.form, owner.form) == ("code", "bullet")
    return entry.quote.item == owner.quote.item


def _number(entries: Sequence[Entry]) -> None:
    """Where the items' numbers fall back, another procedure starts."""
    steps = [entry for entry in entries if entry.form == "step"]
    number = reached = 0
    for step in steps:
        item = step.quote.item or 0
        step.number = number = number + 1 if item >= reached else 1
        reached = item
    if len(steps) == 1:  # one step is no procedure
        steps[0].form = "paragraph"
        for entry in entries:
            entry.is_nested = False


def _annotate(entry: Entry, kind: str, citations: Citations) -> None:
    quotes = [sentence.quote for sentence in entry.sentences]
    entry.aspects = tuple(dict.fromkeys(label(a) for quote in quotes for a in quote.aspects or ()))
    if kind == "brief" and entry.form != "code":
        entry.date = one_line(citations.source(quotes[0].document).date[:10])
    if posts := list(dict.fromkeys(post for quote in quotes for post in quote.agreeing or ())):
        entry.agreement = counted(len(posts), "other post agrees", "other posts agree")
        entry.agreeing = tuple(map(citations.of_document, posts[:_MOST_AGREEING]))


def _groups(entries: Sequence[Entry], kind: str) -> list[Group]:
    groups: list[Group] = []
    above: tuple[str, ...] = ()
    place = None
    for entry in entries:
        path, term = _path(entry, kind), one_line(entry.quote.term)
        # Posts share their thread's title, so that heading cannot carry their citations.
        is_post = bool(entry.citation.byline) and not entry.quote.section and kind != "howto"
        is_listed = kind in _LISTED_KINDS or is_post or not (path or term)
        here = (path, term, None if is_listed or entry.form == "need" else entry.citation)
        if here != place:
            groups.append(Group(_trail(path, above, term), term))
            above, place = path, here
        group = groups[-1]
        previous = group.entries[-1].citation if group.entries else None
        entry.is_marked = is_listed and (entry.form != "code" or entry.citation != previous)
        if not is_listed and entry.citation not in group.citations:
            group.citations.append(entry.citation)
        group.entries.append(entry)
    return groups


def _path(entry: Entry, kind: str) -> tuple[str, ...]:
    """What an entry stands under. A thread's points stand under the thread's title alone."""
    quote, title = entry.quote, entry.citation.title
    if entry.form == "need":
        return ("You need",)
    if kind in _LISTED_KINDS:
        return (title,) if title and kind == "thread" else ()
    section = tuple(map(one_line, quote.section[: -1 if quote.term else None]))
    # A page's title is mostly its first heading, often with the site's name added.
    is_repeated = section and (section[0] in title or title in section[0])
    return section if is_repeated or not title else (title, *section)


def _trail(path: tuple[str, ...], above: tuple[str, ...], term: str) -> tuple[str, ...]:
    """`path` without what the heading before it has already said."""
    shared = 0
    while shared < min(len(path), len(above)) and path[shared] == above[shared]:
        shared += 1
    trail = path[shared:] or (() if term else path[-1:])
    return trail if len(trail) <= _MOST_CRUMBS else (trail[0], *trail[1 - _MOST_CRUMBS :])
