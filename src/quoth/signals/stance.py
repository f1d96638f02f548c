"""Whether two sentences about one thing say opposite things of it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.lexicon import antonyms
from quoth.text.words import split_words

_CLAUSE_END = re.compile(
    r"[,;:()—–]|\s-+\s|\.\s|\b(?:but|because|since|so|unless|until|if|and then)\b"
)
# These reject what follows them: "use tea instead of coffee".
_REJECTS_REST = re.compile(r"\b(?:instead of|rather than|without|as opposed to|and not)\b")
# These reject their whole clause: "freezing does not help".
_REJECTS_CLAUSE = re.compile(
    r"""n['’]t\b|\b(?:not(?!\s(?:only|just)\b)|no|never|cannot|dont|doesnt|neither|nor|nothing|avoid\w*
    |myth|bad|terrible|wrong|mistake|useless|pointless|unnecessary|harmful|dangerous|unsafe|ruins?
    |deprecated|disagree|discouraged|against|stop(?=\s\w+ing)
    |nicht|kein\w*|nie|niemals|pas|jamais|nunca|não|non|niet|nooit|не|нет|никогда)\b|[不没別别]|ない""",
    re.VERBOSE,
)
_SPELLED = [
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_NUMBERS = {word: str(number) for number, word in enumerate(_SPELLED, 2)} | {
    "twice": "2",
    "once": "1",
}
_COMPOUND = re.compile(r"\b\w+(?:-\w+)+")  # a ten-day-old starter is not old
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
# Opposites that WordNet lacks, or that are function words.
_PAIRS = "before/after on/off more/less with/without above/below true/false always/never yes/no"
_OPPOSITES = [frozenset(pair.split("/")) for pair in _PAIRS.split()]
_LONGEST = 1000  # characters


@dataclass(frozen=True)
class _Stance:
    words: frozenset[str]
    held: frozenset[str]  # content terms
    rejected: frozenset[str]
    numbers: frozenset[str]


def contradicts(text: str, other: str) -> bool:
    """Whether one rejects what the other holds, or they differ by a word and its opposite."""
    one, two = _stance(text), _stance(other)
    alike = len(one.held & two.held) + len(one.rejected & two.rejected)
    unlike = len((one.held - one.rejected) & (two.rejected - two.held))
    unlike += len((two.held - two.rejected) & (one.rejected - one.held))
    if unlike and 3 * unlike >= alike:
        return True
    own, theirs = one.words - two.words, two.words - one.words
    if any(pair & own and pair & theirs for pair in _OPPOSITES):
        return True
    stem = stemmer(ENGLISH)
    opposites = {stem(opposite) for word in own for opposite in antonyms(word)}
    return not opposites.isdisjoint(map(stem, theirs - function_words(ENGLISH)))


def differs_in_numbers(text: str, other: str) -> bool:
    """Whether each gives a figure that the other lacks."""
    one, two = _stance(text).numbers, _stance(other).numbers
    return bool(one - two and two - one)


@lru_cache(maxsize=4096)
def _stance(text: str) -> _Stance:
    text = text[:_LONGEST].lower()
    held, rejected = [], []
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
