"""Other ways to the same end. An answer points to them, and never mixes their steps in."""

from collections.abc import Iterable, Iterator
from typing import Any

from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.prose import in_section
from quoth.readers.layout import ends_sentence
from quoth.selection.citation import location, section
from quoth.signals.match import Match
from quoth.text.table import Table

_MOST_WAYS = 4
_MOST_SIBLINGS = 12
_OF_THE_QUESTION = 0.55  # that another way's headings must say
_LIKE_ACTION = 0.5


def sibling_ways(outline: Outline, procedure: Procedure) -> Iterator[Procedure]:
    """The procedures under "Method 2" and "With a microwave", beside "Method 1"."""
    table = outline.table
    own = int(table.above[procedure.first])
    if own < 0 or not headings.ALTERNATIVE.match(table.texts[own]):
        return
    parent = int(table.above[own])
    rows = outline.under(parent) if parent >= 0 else outline.page(own)
    for heading in outline.subheadings(rows)[:_MOST_SIBLINGS]:
        is_way = heading != own and headings.ALTERNATIVE.match(table.texts[heading])
        if is_way and (found := in_section(outline, heading)):
            yield found


def has_same_end(match: Match | None, chosen: int, other: Procedure) -> bool:
    """Whether the headings above `other` promise what is asked. "To update" is not "To insert"."""
    if match is None:
        return True
    table, tokens = match.table, match.table.tokens
    heading, own = int(table.above[other.first]), int(table.above[chosen])
    if heading in (own, -1):
        return True
    if (
        headings.ALTERNATIVE.match(table.texts[heading])
        and table.above[heading] == table.above[own]
    ):
        return True
    terms = tokens.terms_of(heading)
    action = terms[tokens.is_telling[terms]][:1]
    is_shared = own >= 0 and set(action.tolist()) <= set(tokens.terms_of(own).tolist())
    is_reverse = any(tokens.terms[term].startswith("un") for term in action)
    if is_reverse and not match.is_keyword[action].any():
        return False
    is_alike = is_shared or match.likeness[action].max(initial=0) >= _LIKE_ACTION
    said = match.closest[table.ancestors(other.first)].max(0) ** 2 @ match.weights
    return bool(is_alike and said >= _OF_THE_QUESTION)


def other_ways(table: Table, chosen: int, others: Iterable[Procedure]) -> dict[str, Any]:
    """Each other way by its heading, or by its page's title if it stands on another page."""
    ways: dict[tuple[str, str], None] = {}
    for other in others:
        if title := _title(table, chosen, other):
            ways[" ".join(title.split()).rstrip(":"), location(table, other.first)] = None
    pointers = [{"title": title, "location": place} for title, place in ways]
    return {"other_ways": pointers[:_MOST_WAYS]} if pointers else {}


def _title(table: Table, chosen: int, other: Procedure) -> str:
    row, page = other.first, table.document_of(other.first)
    if table.section[row] == table.section[chosen]:
        return "" if ends_sentence(table.texts[row - 1]) else table.texts[row - 1]
    heading = "".join(section(table, row)[-1:])
    is_vague = len(heading.split()) < 3 or other.needs
    if page.id != table.document_of(chosen).id and is_vague:
        return page.title or heading or page.id
    return heading
