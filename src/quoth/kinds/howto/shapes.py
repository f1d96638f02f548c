"""Tells procedures in their three shapes: a list, prose, and a row of subheadings."""

import re

from quoth.document import BlockKind
from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import STEP_NUMBER, Outline, Run, is_amount, is_code
from quoth.kinds.howto.procedure import Procedure, is_warning, with_cautions
from quoth.selection.context import announces
from quoth.signals.instruction import is_instruction
from quoth.text.languages import ENGLISH

# The least share of entries that give an order.
_OF_NUMBERED, _OF_BULLETS, _OF_HEADINGS = 0.4, 0.7, 0.6
_OF_PARAGRAPHS, _OF_UNTITLED = 0.4, 0.2  # under a heading, prose may be a mere description
_OWN_GOALS = 0.4  # orders that open on "To ..." are each an answer to another question
_DENSE = 0.55  # prose in which this share of the sentences are orders is nothing but steps
_LEAST_IN_PROSE = 3  # orders
_SHORTEST_REPEAT = 5  # words: "Stir well." may rightly come twice
_LATER = "then|next|now|finally|after|afterwards|once|lastly|second|third"
_GOES_ON = re.compile(rf"\W*(?:{_LATER})\b", re.IGNORECASE)
_IN_SEQUENCE = re.compile(rf"\W*(?:first|start by|begin by|{_LATER})\b", re.IGNORECASE)
_A_TASK = re.compile(r"[\d. ]*(?:\w{2,}ing\b|(?:how )?to )", re.IGNORECASE)
_OWN_GOAL = re.compile(r"(?:to|if you (?:want|wish|need)) (?!do (?:so|this|that))", re.IGNORECASE)
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+\.?\s+")


def listed(outline: Outline, run: Run, *, is_expected: bool = False) -> Procedure | None:
    """The list as a procedure, unless it holds facts, tips or things to choose from.

    Bullets are steps only if something announces steps, or `is_expected`.
    """
    if not run.is_list or len(run.entries) < 2:
        return None
    table, name = outline.table, outline.name(run.first)
    words = _announcement(outline, run)
    if _offers_choices(outline, run) or names_needs(outline, run):
        return None
    is_announced = bool(headings.STEPS.search(words) or headings.STEPS.search(name))
    share = outline.instructing_share(run.entries)
    if run.is_numbered:
        is_foreign = table.language_of(run.first) != ENGLISH
        is_steps = share >= _OF_NUMBERED or is_foreign or bool(headings.ONLY_STEPS.match(name))
    else:
        goals = sum(bool(_OWN_GOAL.match(table.texts[entry[0]])) for entry in run.entries)
        is_steps = (is_announced or is_expected) and share >= _OF_BULLETS and goals < 2
        is_steps = is_steps and not headings.ASIDE.match(name)
    return with_cautions(outline, Procedure(run.entries)) if is_steps else None


def _announcement(outline: Outline, run: Run) -> str:
    lead_in = outline.lead_in(run.first)
    text = "" if lead_in is None else outline.table.texts[lead_in]
    return text if announces(text) else ""


def _offers_choices(outline: Outline, run: Run) -> bool:
    is_menu = headings.ACCESS.match(outline.name(run.first))
    return bool(is_menu or headings.CHOICES.search(_announcement(outline, run)))


def names_needs(outline: Outline, run: Run) -> bool:
    """Whether the list is introduced as the things that one needs."""
    table, lead_in = outline.table, outline.lead_in(run.first)
    if lead_in is not None and headings.ANNOUNCES_NEEDS.search(table.texts[lead_in][-60:]):
        return True
    if run.is_numbered and outline.instructing_share(run.entries) >= _OF_BULLETS:
        return False
    amounts = sum(is_amount(table.texts[entry[0]]) for entry in run.entries)
    if amounts >= max(2, _OF_HEADINGS * len(run.entries)) and lead_in is None:
        return True
    label = outline.name(run.first)
    if lead_in is not None and table.texts[lead_in].endswith(":"):
        if headings.STEPS.search(table.texts[lead_in]):
            return False
        label = table.texts[lead_in] if _is_needs_label(table.texts[lead_in]) else label
    return _is_needs_label(label)


def _is_needs_label(text: str) -> bool:
    return bool(headings.NEEDS.match(text) or headings.EQUIPMENT.match(text))


def in_prose(outline: Outline, rows: range, *, is_guide: bool = False) -> Procedure | None:
    """Paragraphs as a procedure. Unless they are known to be a guide, they must show a sequence."""
    texts = outline.table.texts
    runs = [run for run in outline.runs(rows) if not (run.is_list and names_needs(outline, run))]
    entries: list[list[int]] = []
    for run in runs:
        if run.is_list and entries and _offers_choices(outline, run):
            entries[-1] = entries[-1] + run.rows
        else:
            entries += run.entries
    paragraphs = _without_repeats(outline, entries)
    sentences = [row for paragraph in paragraphs for row in paragraph]
    orders = [row for row in sentences if outline.instructs(row)]
    if len(orders) < _LEAST_IN_PROSE - is_guide:
        return None
    prose = sum(outline.table.kind[sentences] != BlockKind.CODE.value)
    is_dense = len(orders) >= _DENSE * prose
    goals = sum(bool(_OWN_GOAL.match(texts[row])) for row in orders)
    if goals > _OWN_GOALS * len(orders):
        return None
    if not is_dense:
        links = sum(bool(_IN_SEQUENCE.match(texts[row])) for row in sentences)
        prose_paragraphs = [each for each in paragraphs if not is_code(outline.table, each[0])]
        least = _OF_PARAGRAPHS if outline.table.above[sentences[0]] >= 0 else _OF_UNTITLED
        is_practical = outline.instructing_share(prose_paragraphs) >= least
        if not is_practical or (links < 2 and not is_guide):
            return None
    steps = _steps_of(outline, paragraphs)
    if is_dense and len(steps) < _LEAST_IN_PROSE:
        if any(run.is_list for run in runs):
            return None
        steps = _steps_of(outline, [[row] for row in sentences])
    if len(steps) < _LEAST_IN_PROSE and not is_guide:
        return None
    procedure = Procedure(steps, is_prose=True, is_chatty=not is_dense)
    if is_guide and not is_dense:
        procedure.steps = _steps_of(outline, paragraphs, each=True)
    return with_cautions(outline, procedure) if procedure.steps else None


def in_section(outline: Outline, heading: int) -> Procedure | None:
    """The first list of steps right under a heading; failing one, its prose."""
    rows = outline.section(heading)
    lists = (listed(outline, run) for run in outline.runs(rows))
    return next(filter(None, lists), None) or in_prose(outline, rows)


def in_sequence(outline: Outline, row: int) -> Procedure | None:
    """The paragraphs around `row` that "first", "then" and "finally" chain together."""
    table = outline.table
    entries = [entry for run in outline.runs(outline.section(row)) for entry in run.entries]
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
        terms = tokens.term_ids[tokens.offsets[entry[0]] : tokens.offsets[entry[-1] + 1]]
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
        if not is_attached and (each or gives_command or any(map(outline.instructs, entry))):
            steps.append(list(entry))
        elif steps:
            steps[-1] += entry
    return steps


def staged(outline: Outline, rows: range) -> Procedure | None:
    """The subheadings of `rows` as a procedure, if they are stages and not rival ways."""
    table = outline.table
    names = {row: _SECTION_NUMBER.sub("", table.texts[row], 1) for row in outline.subheadings(rows)}
    stages = [
        row
        for row, name in names.items()
        if not (headings.ASIDE.match(name) or _is_needs_label(name))
    ]
    numbered = [row for row in stages if _is_stage(names[row])]
    if len(numbered) >= 2:
        stages = numbered
    elif len(stages) < 2 or sum(bool(headings.ALTERNATIVE.match(names[r])) for r in stages) > 1:
        return None
    elif not _are_parts(outline, [names[row] for row in stages], stages[0]):
        orders = [row for row in stages if _is_order(names[row])]
        if len(orders) < max(_LEAST_IN_PROSE, _OF_HEADINGS * len(stages)):
            return None
        stages = [row for row in stages if orders[0] <= row <= orders[-1]]
    steps = [step for row in stages for step in _stage(outline, row)]
    openings = [step[:1] for step in steps]
    has_orders = len(numbered) >= 2 or outline.instructing_share(openings) >= _OF_HEADINGS
    return with_cautions(outline, Procedure(steps)) if len(steps) > 1 and has_orders else None


def _are_parts(outline: Outline, names: list[str], first: int) -> bool:
    """Whether headings begin with a preparation, or are plain nouns under the name of a task."""
    are_nouns = len(names) >= _LEAST_IN_PROSE and not any(map(_A_TASK.match, names))
    return bool(
        headings.FIRST_STAGE.match(names[0]) or (are_nouns and _A_TASK.match(outline.name(first)))
    )


def _is_stage(name: str) -> bool:
    """ "Step 2" always is one; "2. Cut the board" is, but "2. Introduction" is a chapter."""
    number = STEP_NUMBER.match(name)
    return number is not None and (number[1] is not None or _is_order(name))


def _is_order(name: str) -> bool:
    return " " in name and not _OWN_GOAL.match(name) and is_instruction(name)


def _stage(outline: Outline, heading: int) -> list[list[int]]:
    """A stage is one step, unless it numbers its own. A heading with no text is the step itself."""
    runs = outline.runs(outline.under(heading))
    numbered = [run for run in runs if run.is_numbered and listed(outline, run)]
    if len(numbered) == 1:
        before = [row for run in runs if run.first < numbered[0].first for row in run.rows]
        after = [row for run in runs if run.first > numbered[0].last for row in run.rows]
        steps = [list(entry) for entry in numbered[0].entries]
        steps[0][:0] = [row for row in before if is_warning(outline.table, row)]
        steps[-1] += after
        return steps
    rows = [row for run in runs for row in run.rows]
    return [rows or [heading]]
