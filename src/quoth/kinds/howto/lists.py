"""Tells a list of steps from one of needed things, facts, tips or choices."""

from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline, Run, is_amount
from quoth.kinds.howto.procedure import Procedure, with_cautions
from quoth.selection.context import announces
from quoth.text.languages import ENGLISH

_OF_NUMBERED, _OF_BULLETS = 0.4, 0.7  # the least share of items that give an order
_AMOUNTS = 0.6  # the least share of items like "2 eggs", in needs with no heading


def listed(outline: Outline, run: Run, *, is_expected: bool = False) -> Procedure | None:
    """The list as a procedure, unless it holds facts, tips or things to choose from.

    Bullets are steps only if something announces steps, or `is_expected`.
    """
    if not run.is_list or len(run.entries) < 2:
        return None
    table, name = outline.table, outline.name(run.first)
    words = _announcement(outline, run)
    if offers_choices(outline, run) or names_needs(outline, run):
        return None
    is_announced = bool(headings.STEPS.search(words) or headings.STEPS.search(name))
    share = outline.instructing_share(run.entries)
    if run.is_numbered:
        is_foreign = table.language_of(run.first) != ENGLISH
        is_steps = share >= _OF_NUMBERED or is_foreign or bool(headings.ONLY_STEPS.match(name))
    else:
        goals = sum(bool(headings.OWN_GOAL.match(table.texts[entry[0]])) for entry in run.entries)
        is_steps = (is_announced or is_expected) and share >= _OF_BULLETS and goals < 2
        is_steps = is_steps and not headings.ASIDE.match(name)
    return with_cautions(outline, Procedure(run.entries)) if is_steps else None


def _announcement(outline: Outline, run: Run) -> str:
    lead_in = outline.lead_in(run.first)
    text = "" if lead_in is None else outline.table.texts[lead_in]
    return text if announces(text) else ""


def offers_choices(outline: Outline, run: Run) -> bool:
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
    if amounts >= max(2, _AMOUNTS * len(run.entries)) and lead_in is None:
        return True
    label = outline.name(run.first)
    if lead_in is not None and table.texts[lead_in].endswith(":"):
        if headings.STEPS.search(table.texts[lead_in]):
            return False
        label = table.texts[lead_in] if is_needs_label(table.texts[lead_in]) else label
    return is_needs_label(label)


def is_needs_label(text: str) -> bool:
    return bool(headings.NEEDS.match(text) or headings.EQUIPMENT.match(text))
