"""What Quoth asks of a source that searches."""

from msgspec import Struct


class Query(Struct, frozen=True, kw_only=True):
    """Every field is plain text, never a service's query syntax.

    With no text, terms or phrases, it asks for whole documents, the newest first.
    """

    text: str = ""  # the question as typed, for sources that understand sentences
    terms: tuple[str, ...] = ()  # its content words, unstemmed, the most telling first
    phrases: tuple[str, ...] = ()  # each must occur, word for word
    since: str = ""  # ISO dates; `since` is included and `until` is not
    until: str = ""  # an undated document passes both
    within: tuple[str, ...] = ()  # globs over paths and addresses
    limit: int = 50  # documents or threads; a source of short excerpts may give a few times more
    whole: bool = False  # whole documents, even from a source that can give sections
    words: int | None = None  # about how much text to return; by default the source decides
