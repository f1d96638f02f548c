"""Whether two sentences about one thing say opposite things of it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from quoth.signals.figures import NUMBER_WORDS
from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.lexicon import antonyms
from quoth.text.words import split_words

_CLAUSE_END = re.compile(
    r"[,;:()—–]|\s-+\s|\.\s|\b(?:but|because|since|so|unless|until|if|and then)\b"
)
# These reject what follows them: "use tea instead of coffee".
_REJECTS_REST = re.compile(
    r"\b(?:instead of|rather than|without|as opposed to|away from|and not)\b"
)
# These reject their whole clause: "freezing does not help".
_REJECTS_CLAUSE = re.compile(
    r"""n['’]t\b|\b(?:not(?!\s(?:only|just)\b)|no|never|cannot|dont|doesnt|neither|nor|nothing|avoid\w*
    |myth|bad|worst|terrible|wrong|mistake|useless|pointless|unnecessary|harmful|dangerous|unsafe|ruins?
    |deprecated|disagree|discouraged|against|stop(?=\s\w+ing)
    |nicht|kein\w*|nie|niemals|pas|jamais|nunca|não|non|niet|nooit|не|нет|никогда)\b|[不没別别]|ない""",
    re.VERBOSE,
)
_NUMBERS = {word: str(number) for word, number in NUMBER_WORDS.items() if number <= 12}
_NUMBERS |= {"once": "1", "twice": "2"}
_COMPOUND = re.compile(r"\b\w+(?:-\w+)+")  # a ten-day-old starter is not old
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
# Opposites that WordNet lacks, or that are function words.
_PAIRS = "before/after on/off more/less with/without above/below true/false always/never yes/no"
_OPPOSITES = [frozenset(pair.split("/")) for pair in _PAIRS.split()]
_FEW_OTHER_TERMS = 4
_LONGEST = 1000  # characters


@dataclass(frozen=True)
class _Stance:
    words: frozenset[str]
    held: frozenset[str]  # content terms
    rejected: frozenset[str]
    numbers: frozenset[str]


def contradicts(text: str, other: str) -> bool:
    """Whether one may reject what the other holds. It errs toward yes."""
    one, two = _stance(text), _stance(other)
    alike, unlike = _compared(one, two)
    return (unlike > 0 and 3 * unlike >= alike) or _have_opposite_words(one, two)


def reverses(text: str, other: str) -> bool:
    """Whether one plainly says the opposite of the other. It errs toward no."""
    one, two = _stance(text), _stance(other)
    alike, unlike = _compared(one, two)
    terms = [stance.held | stance.rejected for stance in (one, two)]
    if unlike:
        return unlike >= max(2 * alike, min(map(len, terms)) / 2)
    return len(terms[0] ^ terms[1]) <= _FEW_OTHER_TERMS and _have_opposite_words(one, two)


def _compared(one: _Stance, two: _Stance) -> tuple[int, int]:
    """On how many terms they take the same side, and on how many opposite sides."""
    alike = len(one.held & two.held) + len(one.rejected & two.rejected)
    unlike = len((one.held - one.rejected) & (two.rejected - two.held))
    return alike, unlike + len((two.held - two.rejected) & (one.rejected - one.held))


def _have_opposite_words(one: _Stance, two: _Stance) -> bool:
    own, theirs = one.words - two.words, two.words - one.words
    # "Away from light" agrees with "dark".
    own, theirs = (
        frozenset(word for word in words if stemmer(ENGLISH)(word) not in stance.rejected)
        for words, stance in ((own, one), (theirs, two))
    )
    if any(pair & own and pair & theirs for pair in _OPPOSITES):
        return True
    terms = set(map(stemmer(ENGLISH), theirs - function_words(ENGLISH)))
    return any(not terms.isdisjoint(_opposite_terms(word)) for word in own)


@lru_cache(maxsize=1 << 14)
def _opposite_terms(word: str) -> tuple[str, ...]:
    return tuple(map(stemmer(ENGLISH), antonyms(word)))


def differs_in_numbers(text: str, other: str) -> bool:
    """Whether each gives a figure that the other lacks."""
    one, two = _stance(text).numbers, _stance(other).numbers
    return bool(one - two and two - one)


@lru_cache(maxsize=4096)
def _stance(text: str) -> _Stance:
    text = text[:_LONGEST].lower()
    held: list[str] = []
    rejected: list[str] = []
    for clause in _CLAUSE_END.split(text):
        main, *rest = _REJECTS_REST.split(clause)
        rejected += rest
        # Two rejections cancel: "not a bad idea".
        (rejected if len(_REJECTS_CLAUSE.findall(main)) % 2 else held).append(main)
    words = frozenset(split_words(_COMPOUND.sub(" ", text)))
    numbers = {*_NUMBER.findall(text), *(_NUMBERS[word] for word in words & _NUMBERS.keys())}
    return _Stance(words, _terms(held), _terms(rejected), frozenset(numbers))


def _terms(clauses: list[str]) -> frozenset[str]:
    words = set(split_words(" ".join(clauses))) - function_words(ENGLISH)
    return frozenset(map(stemmer(ENGLISH), words))
