"""The one answer shape that Python, JSON, HTTP and MCP share."""

from typing import Any, Literal

from msgspec import Struct

Role = Literal["point", "code", "need", "step", "warning", "definition", "detail", "headline"]


class Quote(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One whole sentence, item or code block: its document's `text[start:end]`, but for spacing."""

    text: str
    role: Role
    document: str
    start: int
    end: int
    location: str  # what a person opens: path:line, path#page=N, or an address with its fragment
    section: tuple[str, ...]  # the headings above, ending in the term that is being described
    score: float
    term: str = ""  # the end of `section`, if that is a term such as an option or a function
    item: int | None = None  # quotes with one number belong to one step or list item
    predicates: tuple[str, ...] | None = None
    agreeing: tuple[str, ...] | None = None  # the ids of other posts that say the same
    aspects: tuple[str, ...] | None = None
    signals: dict[str, float] | None = None  # with `explain`: what the score owes to each signal


class Source(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A document that the answer cites."""

    id: str
    title: str
    url: str
    path: str = ""
    author: str = ""
    date: str = ""
    text: str | None = None  # with `with_text`: what the quotes' offsets count in


class NoAnswer(Struct, frozen=True):
    """Why there are no quotes."""

    code: str
    message: str


class Answer(Struct, frozen=True, kw_only=True):
    """Quotes in reading order, or the reason for having none. It is true if it has quotes."""

    id: str | int | None = None
    kind: str
    method: str
    no_answer: NoAnswer | None = None
    quotes: tuple[Quote, ...] = ()
    sources: tuple[Source, ...] = ()
    details: dict[str, Any] = {}

    def __bool__(self) -> bool:
        return bool(self.quotes)

    @property
    def text(self) -> str:
        """The quotes alone, one to a line."""
        return "\n".join(quote.text for quote in self.quotes)
