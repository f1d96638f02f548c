"""The figures in a sentence, and whether a later one replaces an earlier one."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from quoth.text.languages import ENGLISH, function_words, stemmer

_UNITS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS, 2)}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9}
_TOKEN = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|[^\W\d_]+|[,;$£€%]")
TOLLS = {
    word: measure
    for measure, words in {
        "dead": "dead death deaths died die killed killing kills fatalities lives bodies",
        "injured": "injured injuring injuries hurt wounded wounding",
        "missing": "missing unaccounted",
        "ill": "cases infections infected sickened ill",
    }.items()
    for word in words.split()
}
_TOLL_NAMES, _MONEY = frozenset(TOLLS.values()), "money"
_NOT_COUNTED = frozenset(
    """am p pm o year years month months week weeks day days hour hours minute minutes miles km
    kilometers kilometres january february march april may june july august september october
    november december magnitude st nd rd th""".split()
)
_BEFORE_A_LABEL = _NOT_COUNTED - {"may"} | {"aged", "age", "flight", "route", "category"}
_RISING = frozenset("toll risen rises rose climbed climbs now total far reached reaches".split())
_FALLING = frozenset("revised lowered corrected".split())
REVISING_WORDS = _RISING | _FALLING
_LONG_AGO = re.compile(r"\b(?:years ago|last year|[Ii]n (?:19|20)\d\d)\b")
_PLACE = re.compile(r"\b(?:in|near|at) (?:the )?(?:[a-z]+ern )?([A-Z]\w+)")
_VAGUE = frozenset({"peopl", "said", "least", "near", "thousand", "million", "billion"})
_REACH = 4  # words between a number and what it counts
_SUBJECT_REACH = 20  # and between "the toll" and its number
_LONGEST_READ = 1000  # characters


class Figure(NamedTuple):
    value: float
    measure: str  # a toll such as "dead", the stem of the thing counted, or empty
    near: list[str]  # the words around it


class Statement:
    """A sentence's figures."""

    def __init__(self, text: str) -> None:
        self.text = text[:_LONGEST_READ]
        words = _TOKEN.findall(self.text.lower())
        self.figures: list[Figure] = []
        end = 0
        for start in [i for i, w in enumerate(words) if w in NUMBER_WORDS or w[0].isdecimal()]:
            if start >= end:
                value, end = _value(words, start)
                near = words[max(start - _REACH, 0) : end + _REACH]
                self.figures.append(Figure(value, _measure(words, start, end), near))
        self.measures = {figure.measure for figure in self.figures if figure.measure}
        self._words = set(words)

    @cached_property
    def _terms(self) -> frozenset[str]:
        return _terms(self._words)

    def may_be_counted_in(self, text: str) -> bool:
        """A quick test of whether a text names something that this counts, tolls aside."""
        # A stem's last letter may not be the word's.
        text = text.lower()
        return any(m == _MONEY or m[:-1] in text for m in self.measures - _TOLL_NAMES)

    def replaces(self, earlier: "Statement", *, is_later: bool = True) -> bool:
        """Whether this gives another figure for something that `earlier` counts.

        Unless it is known to be later, it must say that it revises a figure.
        """
        if self.measures.isdisjoint(earlier.measures):
            return False
        pairs = [
            (old, new)
            for old in earlier.figures
            for new in self.figures
            if old.measure and old.measure == new.measure and old.value != new.value
        ]
        if not pairs or self._is_other_event(earlier):
            return False
        corrects, revises = self._words & _FALLING, self._words & _RISING
        if not (is_later or corrects or revises):
            return False
        for old, new in pairs:
            if old.measure in _TOLL_NAMES:
                is_alike = len(self._terms & earlier._terms) > 1
                if corrects or (new.value > old.value and (revises or is_alike)):
                    return True
            elif len(_terms(old.near) & _terms(new.near)) > 1 and (
                is_later or new.value > old.value
            ):
                return True
        return False

    def _is_other_event(self, other: "Statement") -> bool:
        if any(found not in other.text for found in _LONG_AGO.findall(self.text)):
            return True
        if any(found not in self.text for found in _LONG_AGO.findall(other.text)):
            return True
        own, theirs = _PLACE.findall(self.text), _PLACE.findall(other.text)
        is_shared = any(p in other.text for p in own) or any(p in self.text for p in theirs)
        return bool(own and theirs and not is_shared)


def _value(words: list[str], start: int) -> tuple[float, int]:
    """The number that starts here, and where it ends."""
    word, end = words[start], start + 1
    value = NUMBER_WORDS.get(word) or float(word.replace(",", ""))
    if word in _TENS and end < len(words) and (words[end] == "one" or words[end] in _UNITS[:8]):
        value, end = value + NUMBER_WORDS.get(words[end], 1), end + 1
    if end < len(words) and words[end] in _SCALES:
        value, end = value * _SCALES[words[end]], end + 1
    return value, end


def _measure(words: list[str], start: int, end: int) -> str:
    before, after = (
        words[max(start - _SUBJECT_REACH, 0) : start][::-1],
        [*words[end : end + _REACH + 1], ","],
    )
    if after[0] in _NOT_COUNTED or after[0] == "of" or _BEFORE_A_LABEL & set(before[:1]):
        return ""
    if before[:1] in (["$"], ["£"], ["€"]) or after[0] in ("pounds", "dollars", "euros"):
        return _MONEY
    if before[:1] == [","] == after[:1] or before[:1] in (["in"], ["since"], ["on"]):
        return ""  # an age or a date
    stops = (i for i, word in enumerate(after) if word in (",", ";", "and") or word[0].isdecimal())
    phrase = after[: next(stops)]
    # "Killing 12 and injuring 30" names each toll first, "12 dead and 30 hurt" names it last.
    verbs = [word for word in before[:_REACH] if word in TOLLS and word.endswith("ing")]
    is_total = not {"toll", "number", "count"}.isdisjoint(before) and not any(
        word in TOLLS for word in phrase
    )
    leading = before if is_total else before[: _REACH - 1]
    for word in (*verbs[:1] * (not {"and", ","} & set(before[:1])), *phrase, *leading):
        if word in TOLLS:
            return TOLLS[word]
    if is_total and "toll" in before:
        return "dead"
    counted = [word for word in phrase[:2] if word not in function_words(ENGLISH)]
    return stemmer(ENGLISH)(counted[0]) if counted else ""


def _terms(words: Iterable[str]) -> frozenset[str]:
    ignored, stem = function_words(ENGLISH), stemmer(ENGLISH)
    return (
        frozenset(stem(word) for word in words if word.isalpha() and word not in ignored) - _VAGUE
    )
