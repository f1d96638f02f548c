"""What Quoth asks of a source that searches."""

from msgspec import Struct


class Query(Struct, frozen=True, kw_only=True):
    """Every field is plain text, never a service's query syntax."""

    text: str = ""  # the question as typed, for sources that understand sentences
    terms: tuple[str, ...] = ()  # its content words, unstemmed, the most telling first
    phrases: tuple[str, ...] = ()  # each must occur, word for word
    since: str = ""  # ISO dates; `since` is included and `until` is not
    until: str = ""
    within: tuple[str, ...] = ()  # globs over paths and addresses
    limit: int = 50
