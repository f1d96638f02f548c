"""Whether an English sentence tells the reader to do something, told without a parser."""

import re
from functools import cache

from quoth.models import DATA

IS_INSTRUCTION = 0.5  # the least strength of a sentence that counts as one
_FRONTED = 0.9  # how much of its strength a verb keeps after "In a bowl," or "To save it,"
_ADVICE = 0.45  # "You should ..."
_BEFORE_OBJECT = 0.9  # the least strength of a verb before "the"
_READ = 240  # characters

_ADVERBS = """then first next now finally please just simply also always again meanwhile lastly
    afterwards second third instead only and or but so"""
_CLAUSE = rf"""(?:(?:{"|".join(_ADVERBS.split())}|(?!apply|multiply|supply|reply)[a-z]{{3,12}}ly)
    ,?\s){{0,3}}(?:(?:right|left|double|pre|re|deep|stir)[- ]?(?=click|heat|fry))?
    ([a-zé]++(?:['’]t)?)(\W?)\s?([a-z]*+)"""
_OPENING = re.compile(rf"\W{{0,4}}(?:(?:step\s)?\d\d?\W{{1,3}})?{_CLAUSE}", re.VERBOSE)
_LATER = re.compile(rf"(?:[,:;]|\s[-–—])\s{_CLAUSE}", re.VERBOSE)
_KEYWORDS = re.compile(r"(?!DO NOT)[A-Z]{2,12} [A-Z]{2,12} [^a-z]{0,20}[a-z]")  # "SET ROLE is ..."
_LABEL = re.compile(r"(?=[^:–—-]{2,41}+[:–—-])[^:.,–—]{2,40}(?::|\s[-–—])\s")
# Opening on a plain word, and not on \b, makes the search several times as fast.
_ADVISES = re.compile(
    r"you(?<!\wyou)(?:['’]ll| will)?(?: \w+)? (?:should|must|can|(?:need|have|want) to) "
)
_CAUTION = re.compile(
    r"\W{0,3}(?:never|do not|don['’]?t|be careful|take care|beware|warning|caution|danger)\b", re.I
)

_FRONTS = frozenset(
    """to in if when once using with after on for from while before as at under without into over
    inside by until unless starting working holding keeping""".split()
)
_OBJECTS = frozenset("the a an your each all it them some any both this these those".split())
_AFTER_A_SUBJECT = frozenset(
    "is are was were has can may will must should of does contains allows means".split()
)
_PROHIBITING = frozenset({"never", "don't", "don’t", "dont"})


@cache
def verbs() -> dict[str, float]:
    """For each verb, the chance that a sentence which opens with it is an order."""
    entries = (DATA / "imperatives.txt").read_text("utf-8").split()
    return dict(zip(entries[::2], map(float, entries[1::2]), strict=True))


def instruction_strength(text: str) -> float:
    """From 0 to 1: high for "Open the lid." and for "When it is cool, open the lid."."""
    if _KEYWORDS.match(text):
        return 0.0
    text = text[:_READ].lower()
    opening = _OPENING.match(text)
    if opening is None or text.endswith("?"):
        return 0.0
    strength = _strength(opening)
    if strength >= IS_INSTRUCTION:
        return strength
    if opening[1] in _FRONTS:
        strength = _FRONTED * max(map(_strength, _LATER.finditer(text)), default=0.0)
    elif (label := _LABEL.match(text)) and (after := _OPENING.match(text, label.end())):
        strength = _FRONTED * _strength(after)
    return _ADVICE if strength < _ADVICE and _ADVISES.search(text) else strength


def _strength(clause: re.Match[str]) -> float:
    word, gap, following = clause.groups()
    if word in _PROHIBITING:
        return 1.0
    strength = verbs().get(word, 0.0)
    if not strength or (gap in "_(=/'’-" and gap):
        return 0.0
    if gap == " " and following in _AFTER_A_SUBJECT:
        return 0.0
    # These point away from the text, and are no part of any task.
    if word in ("see", "note", "refer", "notice"):
        return min(strength, _ADVICE)
    return max(strength, _BEFORE_OBJECT) if gap == " " and following in _OBJECTS else strength


def is_instruction(text: str) -> bool:
    return instruction_strength(text) >= IS_INSTRUCTION


def is_caution(text: str) -> bool:
    """Whether a sentence opens on a prohibition or a call for care."""
    return _CAUTION.match(text) is not None
