"""From a sentence that the search found to the procedure that it belongs to, if there is one."""

from collections.abc import Iterator

from quoth.document import BlockKind
from quoth.kinds.howto import headings
from quoth.kinds.howto.lists import listed
from quoth.kinds.howto.outline import Outline, Run
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.prose import in_prose, in_section, in_sequence
from quoth.kinds.howto.recipe import is_recipe, recipe
from quoth.kinds.howto.stages import staged
from quoth.kinds.howto.subject import LONGEST_TASK, is_subject, is_undivided, said_weights
from quoth.signals.match import Match

# A heading is the question if it and those above say this much of it, and it says little else.
_OF_THE_QUESTION, _OF_THE_HEADING = 0.6, 0.45
_OWN_ANSWER = 0.25  # how much more of the question a step says than all that stands above it
_LEAD_IN = 4  # sentences before a list that introduce it
_OF_A_PLAIN_GUIDE = 0.75  # the least share of its paragraphs that give an order


def heading_fit(match: Match, name: int) -> float:
    """From 0 to 1, how well a title or heading states the question; 0 if it does not."""
    tokens = match.table.tokens
    if max(match.closest[name].tolist(), default=0) ** 2 < _OF_THE_HEADING:
        return 0.0
    terms = tokens.terms_of(name)
    terms = terms[tokens.is_telling[terms]]
    own = float((match.likeness[terms].max(1) ** 2).mean()) if len(terms) else 0.0
    if own < _OF_THE_HEADING:
        return 0.0
    said = float(
        match.closest[[name, *match.table.ancestors(name)]].max(0) ** 2 @ said_weights(match)
    )
    return own * said if said >= _OF_THE_QUESTION else 0.0


def procedures_in(outline: Outline, rows: range) -> list[Procedure]:
    """The ways that a guide offers, in its order."""
    if is_recipe(outline, rows) and (found := recipe(outline, rows)):
        return [found]
    if found := staged(outline, rows):
        return [found]
    runs = outline.runs(rows)
    is_plain = not outline.subheadings(rows)
    lists = [found for run in runs if (found := listed(outline, run))] or [
        found for run in runs if (found := listed(outline, run, is_expected=is_plain))
    ]
    if is_plain:
        return lists or list(filter(None, [in_prose(outline, rows, is_guide=True)]))
    with_lists = {outline.section(way.first) for way in lists}
    prose = [
        in_prose(outline, section, is_guide=bool(headings.ONLY_STEPS.match(name)) and not lists)
        for section in dict.fromkeys(outline.section(run.first) for run in runs)
        if section not in with_lists and not headings.ASIDE.match(name := outline.name(section[-1]))
    ]
    return sorted([*lists, *filter(None, prose)], key=lambda way: way.first)


def procedure_at(outline: Outline, match: Match, row: int) -> Procedure | None:
    """The procedure that `row` is a step of, introduces, or shares a fitting heading with."""
    return next(filter(None, _candidates(outline, match, row)), None)


def _candidates(outline: Outline, match: Match, row: int) -> Iterator[Procedure | None]:
    table, section = outline.table, outline.section(row)
    names = [name for name in table.ancestors(row) if table.is_name[name]]
    fits = [] if table.is_described(row) else [heading_fit(match, name) for name in names[:3]]
    asked = names[fits.index(max(fits))] if any(fits) else None
    whole = range(0) if asked is None else outline.under(asked)
    whole = whole if len(whole) <= LONGEST_TASK else range(0)
    if whole:
        yield staged(outline, whole)
    is_asked = bool(fits) and fits[0] > 0
    if len(section) <= LONGEST_TASK or table.kinds[row] == BlockKind.ITEM:
        runs = outline.runs(section) if is_asked or outline.may_have_list(section) else []
        for run in runs:
            if _belongs(outline, row, run) and (
                is_asked or not _is_detail(outline, match, row, run)
            ):
                yield listed(outline, run)
        if is_asked:
            yield from (listed(outline, run) for run in runs if run.first > row)
            yield from (listed(outline, run) for run in runs if run.last < row)
            yield in_prose(outline, section)
        if table.block_of(row).list_start < 0:
            yield in_sequence(outline, row)
    if whole and names[0] == asked:
        yield _first_below(outline, match, whole)


def whole_page(outline: Outline, match: Match, row: int) -> Procedure | None:
    """The page of plain advice that holds `row`, if the question is about all of it."""
    page = outline.page(row)
    found = in_prose(outline, page, is_guide=True) if is_undivided(outline, page) else None
    is_advice = found and outline.instructing_share(found.steps) >= _OF_A_PLAIN_GUIDE
    return found if is_advice and is_subject(outline, match, page) else None


def _is_detail(outline: Outline, match: Match, row: int, run: Run) -> bool:
    """Whether one step answers the question, in a procedure that is for something else."""
    lead_in = outline.lead_in(run.first)
    if row < run.first or (lead_in is None and outline.table.above[row] < 0):
        return False
    own = match.closest[row] ** 2 @ match.weights
    return bool(own > purpose(outline, match, run.first) + _OWN_ANSWER)


def purpose(outline: Outline, match: Match, row: int) -> float:
    """How much of the question the headings above a row say, with the sentence before it."""
    lead_in = outline.lead_in(row)
    about = [*outline.table.ancestors(row), -1 if lead_in is None else lead_in]
    return float(match.closest[about].max(0) ** 2 @ match.weights)


def _belongs(outline: Outline, row: int, run: Run) -> bool:
    if run.first <= row <= run.last:
        return True
    lead_in = outline.lead_in(run.first)
    table = outline.table
    return (
        lead_in is not None
        and table.block[lead_in] == table.block[row]
        and 0 <= lead_in - row < _LEAD_IN
    )


def _first_below(outline: Outline, match: Match, rows: range) -> Procedure | None:
    """Under a heading that is the question: the steps whose own heading agrees, or says "Steps"."""
    table = outline.table
    best, best_fit = None, 0.0
    for heading in outline.subheadings(rows):
        name = table.texts[heading]
        says_steps = headings.STEPS.search(name) and not name.startswith("To ")
        fit = heading_fit(match, heading) or 0.1 * bool(
            says_steps or headings.ALTERNATIVE.match(name)
        )
        if fit > best_fit and (found := in_section(outline, heading)):
            best, best_fit = found, fit
    return best
