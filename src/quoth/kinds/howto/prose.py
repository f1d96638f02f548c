"""Finds a procedure in paragraphs, and cuts it into steps."""

import re

from quoth.kinds.howto import headings
from quoth.kinds.howto.lists import listed, names_needs, offers_choices
from quoth.kinds.howto.outline import Outline, is_code
from quoth.kinds.howto.procedure import Procedure, is_warning, with_cautions
from quoth.selection.context import announces
from quoth.signals.instruction import is_caution

# The least share of paragraphs with an order. Under a heading, prose may merely describe.
_OF_PARAGRAPHS, _OF_UNTITLED = 0.4, 0.2
_OWN_GOALS = 0.4  # orders that open on "To ..." are each an answer to another question
_DENSE = 0.55  # prose in which this share of the sentences are orders is nothing but steps
_LEAST_IN_PROSE = 3  # orders
_SHORTEST_REPEAT = 5  # words: "Stir well." may rightly come twice
_NEAR = 8  # rows
_LATER = "then|next|now|finally|after|afterwards|once|lastly|second|third"
_GOES_ON = re.compile(rf"\W*(?:{_LATER})\b", re.IGNORECASE)
_IN_SEQUENCE = re.compile(rf"\W*(?:first|start by|begin by|{_LATER})\b", re.IGNORECASE)


def in_prose(outline: Outline, rows: range, *, is_guide: bool = False) -> Procedure | None:
    """Paragraphs as a procedure. Unless they are known to be a guide, they must show a sequence."""
    texts = outline.table.texts
    runs = [run for run in outline.runs(rows) if not (run.is_list and names_needs(outline, run))]
    entries: list[list[int]] = []
    for run in runs:
        if run.is_list and entries and offers_choices(outline, run):
            entries[-1] = entries[-1] + run.rows
        else:
            entries += run.entries
    paragraphs = _without_repeats(outline, entries)
    sentences = [row for paragraph in paragraphs for row in paragraph]
    orders = list(filter(outline.instructs, sentences))
    if len(orders) < _LEAST_IN_PROSE - is_guide:
        return None
    prose = len(sentences) - sum(is_code(outline.table, row) for row in sentences)
    is_dense = len(orders) >= _DENSE * prose
    goals = sum(bool(headings.OWN_GOAL.match(texts[row])) for row in orders)
    if goals > _OWN_GOALS * len(orders):
        return None
    if not is_dense:
        links = (row for row in sentences if _IN_SEQUENCE.match(texts[row]))
        prose_paragraphs = [each for each in paragraphs if not is_code(outline.table, each[0])]
        least = _OF_PARAGRAPHS if outline.table.above[sentences[0]] >= 0 else _OF_UNTITLED
        is_practical = outline.instructing_share(prose_paragraphs) >= least
        if not is_practical or not (is_guide or len(list(links)) > 1):
            return None
    steps = _steps_of(outline, paragraphs, each=is_guide and not is_dense)
    if is_dense and len(steps) < _LEAST_IN_PROSE:
        if any(run.is_list for run in runs):
            return None
        steps = _steps_of(outline, [[row] for row in sentences])
    if len(steps) < (1 if is_guide else _LEAST_IN_PROSE):
        return None
    if (
        len(steps[-1]) > 1
        and not is_code(outline.table, last := steps[-1][-1])
        and announces(texts[last])
    ):
        steps[-1].pop()  # it promises a picture
    return with_cautions(outline, Procedure(steps, is_prose=True, is_chatty=not is_dense))


def in_section(outline: Outline, heading: int) -> Procedure | None:
    """The first list of steps right under a heading; failing one, its prose."""
    rows = outline.section(heading)
    lists = (listed(outline, run) for run in outline.runs(rows))
    return next(filter(None, lists), None) or in_prose(outline, rows)


def in_sequence(outline: Outline, row: int) -> Procedure | None:
    """The paragraphs around `row` that "first", "then" and "finally" chain together."""
    table, section = outline.table, outline.section(row)
    near = table.texts[max(section.start, row - _NEAR) : min(section.stop, row + _NEAR)]
    if not any(map(_GOES_ON.match, near)):
        return None
    entries = [entry for run in outline.runs(section) for entry in run.entries]
    start = end = next(at for at, entry in enumerate(entries) if row <= entry[-1])

    def goes_on(entry: list[int]) -> bool:
        is_attached = is_code(table, entry[0]) or is_warning(table, entry[0])
        return is_attached or _GOES_ON.match(table.texts[entry[0]]) is not None

    while start and goes_on(entries[start]):
        start -= 1
    while end + 1 < len(entries) and goes_on(entries[end + 1]):
        end += 1
    chain = entries[start : end + 1]
    orders = [row for entry in chain for row in entry if outline.instructs(row)]
    if sum(bool(_IN_SEQUENCE.match(table.texts[order])) for order in orders) < 2:
        return None
    steps = _steps_of(outline, chain)
    if len(steps) < _LEAST_IN_PROSE:
        steps = _steps_of(outline, [[row] for entry in chain for row in entry])
    return with_cautions(outline, Procedure(steps, is_prose=True))


def _without_repeats(outline: Outline, entries: list[list[int]]) -> list[list[int]]:
    tokens, said = outline.table.tokens, set[bytes]()
    kept = []
    for entry in entries:
        terms = tokens.term_ids[tokens.offsets.item(entry[0]) : tokens.offsets.item(entry[-1] + 1)]
        if len(terms) < _SHORTEST_REPEAT or terms.tobytes() not in said:
            said.add(terms.tobytes())
            kept.append(entry)
    return kept


def _steps_of(outline: Outline, entries: list[list[int]], *, each: bool = False) -> list[list[int]]:
    """A step opens at each entry with an order, or at `each` one. Code and warnings never open."""
    table = outline.table
    steps: list[list[int]] = []
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        is_attached = is_code(table, entry[0]) or is_warning(table, entry[0])
        gives_command = (
            following is not None
            and announces(table.texts[entry[-1]])
            and is_code(table, following[0])
        )
        is_attached |= bool(steps) and not each and is_caution(table.texts[entry[0]])
        if not is_attached and (each or gives_command or any(map(outline.instructs, entry))):
            steps.append(list(entry))
        elif steps:
            steps[-1] += entry
    return steps
