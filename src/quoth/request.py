"""The one request shape that Python, JSON, HTTP and MCP share."""

from typing import Literal, get_args

from msgspec import Struct

from quoth.document import Document
from quoth.errors import RequestError

Kind = Literal["howto", "define", "thread", "brief", "headline", "general"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_QUESTION_LENGTH = 100_000  # characters: room for a whole pasted post
MAX_BUDGET = 2**63 - 1


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What to answer, from what, and how. Without a question it asks for a summary.

    A request names no file and no address, so it is safe to take from a client.
    """

    id: str | int | None = None
    question: str = ""
    kind: Kind | None = None
    method: str = "auto"
    words: int | None = None
    sentences: int | None = None
    documents: tuple[Document, ...] = ()
    seen: tuple[Document, ...] = ()
    since: str = ""  # an ISO date: earlier documents count as seen
    within: tuple[str, ...] = ()  # globs: only sources that match one are read
    template: dict[str, tuple[str, ...]] | None = None  # a brief's aspects, with example sentences
    explain: bool = False
    with_text: bool = False

    def __post_init__(self) -> None:
        if self.kind is not None and self.kind not in KINDS:
            raise RequestError(f"unknown kind {self.kind!r}: choose from {', '.join(KINDS)}")
        for name, budget in (("words", self.words), ("sentences", self.sentences)):
            if budget is not None and (type(budget) is not int or budget < 1):
                raise RequestError(f"{name} must be a whole number from 1, not {budget!r}")
            if budget is not None and budget > MAX_BUDGET:
                raise RequestError(f"{name} must be at most {MAX_BUDGET:,}")
        if len(self.question) > MAX_QUESTION_LENGTH:
            raise RequestError(f"the question is longer than {MAX_QUESTION_LENGTH:,} characters")
