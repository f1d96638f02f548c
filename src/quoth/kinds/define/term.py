"""The term that a question asks about, in each way that the question can be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quoth.signals.intent import asked_term
from quoth.signals.surroundings import SORTS
from quoth.text.languages import ENGLISH, function_words, language_of
from quoth.text.vectors import vocabulary

_MOST_WORDS, _MOST_CHARACTERS = 10, 120  # of a term
_ASKS_WHAT = re.compile(
    r"(?:wh(?:at|o)(?: or wh\w+)?)(?: is| are| was| were|'s) (?:an? |the )?", re.I
)
_ASKS_KIND = re.compile(r"what(?: exactly)?(?:(?: is|'s) an?| are) |define an? ")
_SETTING = re.compile(r" (?:in|on|according to) (?:an? |the )?(?=\S)", re.IGNORECASE)
_QUOTED = re.compile(r'["“`]([^"“”`]+)["”`]')
_OTHER_NAME = re.compile(r"(.+?) \(([^()]+)\)(.*)")
_ALWAYS_SORTS = ("module", "command", "option", "keyword", "flag", "statement", "parameter")
_CLAUSE = re.compile(r".+ (?:is|are) (\S+(?: \S+)?)$")


@dataclass(frozen=True)
class Reading:
    """`names` are the term and any other name given. `setting` is "Python" in "X in Python"."""

    names: tuple[str, ...]
    setting: str = ""
    asks_expansion: bool = False  # as in "What does X stand for?"
    asks_who: bool = False
    asks_kind: bool = False  # "What is a macro?" asks for a kind of thing, and for no menu entry
    is_part: bool = False  # whether term and setting are the two halves of what was asked

    @property
    def term(self) -> str:
        return self.names[0]


def readings(question: str) -> list[Reading]:
    """The fullest first: "return on investment" before "return", "ABS function" before "ABS"."""
    question = " ".join(question.replace("’", "'").split())
    term = asked_term(question) or _own_words(question)
    rest = question.partition(term)[2].rstrip("?.! ") if term else ""
    phrases = [(term + rest, "")] if _SETTING.match(rest) else []
    phrases.append((term, _split_setting(rest)[1]))
    phrases.append(_split_setting(term))
    lower = question.lower()
    asks = " stand for" in lower, lower.startswith("who "), bool(_ASKS_KIND.match(lower))
    found = (
        Reading(_names(name), setting, *asks)
        for phrase, setting in phrases
        for name in _cores(phrase)
        if 0 < len(name.split()) <= _MOST_WORDS and len(name) <= _MOST_CHARACTERS
    )
    distinct: dict[tuple[str, ...], Reading] = {}
    for reading in found:
        distinct.setdefault(reading.names, reading)
    return list(distinct.values())


def _own_words(question: str) -> str:
    """For a question of another form: what it quotes, or from its first keyword to its last."""
    question = question.strip("¿?？.!。 ")
    if quoted := _QUOTED.search(question):
        return quoted[1]
    if found := _ASKS_WHAT.match(question):
        return question[found.end() :].removesuffix(" for")
    ignored = function_words(ENGLISH) | function_words(language_of(question))
    words = question.split()
    telling = [place for place, word in enumerate(words) if word.lower() not in ignored]
    return " ".join(words[telling[0] : telling[-1] + 1]) if telling else question


def _split_setting(phrase: str) -> tuple[str, str]:
    term, *setting = _SETTING.split(phrase, maxsplit=1)
    return term, "".join(setting)


def _cores(phrase: str) -> Iterator[str]:
    yield phrase
    name, _, sort = phrase.rpartition(" ")
    # Only a name can do without its sort: an aggregate function is no aggregate.
    is_plain = name.islower() and vocabulary().rows_of_words(name.split()).all()
    if sort.lower().removesuffix("s") in SORTS and (not is_plain or sort in _ALWAYS_SORTS):
        yield name
    if clause := _CLAUSE.match(phrase):  # "the kernel is tainted"
        yield clause[1]


def _names(phrase: str) -> tuple[str, ...]:
    """Both names of "long-term memory (LTM)"."""
    if found := _OTHER_NAME.fullmatch(phrase):
        return found[1] + found[3], found[2] + found[3]
    return (phrase,)
