"""Whether the words around a term are those of a definition."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from quoth.signals.surroundings import CHOICES, SORTS, Surroundings, always
from quoth.text import lexicon
from quoth.text.languages import ENGLISH, function_words

_READ_BEFORE = 200  # characters
_WORD = re.compile(r"[^\W\d_]+")
_RELATIVE = re.compile(r" (?:that|which|who|whose|where|whereby|when)\b")
_POINTS_BACK = re.compile(r"(?:this|these|it|they|such|that)\b")
_ASIDE_OPENER = re.compile(
    r"(?:for (?:example|instance)|however|but|also|note|see|if|when|because|since|although|thus|so"
    r"|therefore|and|while|to|as)\b"
)
_PHRASE_OPENER = re.compile(
    r"(?:in|on|at|by|for|from|with|without|under|to|as|if|when|while|although|though|because|since"
    r"|once|after|before|during|despite|unlike|like|through|given|according|\w+ing)\b[^,]*$",
    re.IGNORECASE,
)
# The phrase that follows the verb or the mark after the term, and the word that ends it.
_LINKS = {
    word: number
    for number, words in enumerate(
        (
            "and or but because than",
            "to in for on at with by from as",
            "of",
            "that which who where when whereby wherein",
            "is are was were has have had can could may might must will would should do does",
            "it they we you he she there",
        ),
        1,
    )
    for word in words.split()
}
_LINK = rf"(?:{'|'.join(_LINKS)})\b"
_MARK = re.compile(r",(?: or| which (?:is|are))? | ?[:—–(|] ?| -+ |")
_PHRASE = re.compile(rf"(?P<words>(?: ?(?!{_LINK})[\w'’-]++){{0,8}}) ?(?P<link>{_LINK})?")
_NAMING = re.compile(
    r" (?:call(?:s|ed)?|named|defin\w+|describe[sd]?|terms?|termed|say that|refer\w*|known"
    r"|concept)\b"
)
# "We call the rate that banks pay the discount rate", "We refer to such a ditch as a swale".
_NAMES_LAST = re.compile(
    r" (?:(?:calls?|named) (?:th[ie]se?|it|them|such|the|an?) (?:[^,;]|,[^,;]*,)++"
    r"|(?:refer|defin|describ)[^;]+ as (?:an? |the )?)$"
)
_EXPLAINS = re.compile(
    r" \(?(?:defined? (?:\w+ )?as|refers? to|mean(?:s|ing)|that is,|i\.e\."
    r"|which (?:is|are)|in other words)"
)
_COMPARES = re.compile(r" (?:than|also|however|but|example|unlike|different|similar\w*)\b")
_LISTS_ON = re.compile(r",? (?:and|or) |, (?:[\w-]++ ){0,2}[\w-]++(?:,| and | or )")
_NEXT_IS_SUBJECT = re.compile(r" (\w+) (?:is|are|refers?|means)\b")
_NUMBER = re.compile(r"[ $]\d")
_OPENS_CLAUSE = ("nothing", "comma", "clause", "term", "colon", "owner")
_CHOICE_NUMBERS = {name: number for number, name in enumerate(CHOICES)}

# In the order of `_before`, `_after` and `_whole`.
_MEASURES = """words_before is_subject_like word_before_is_noun word_before_is_name naming_earlier
    names_last opens_with_aside in_opening_phrase follows_condition

    word_after_is_verb word_after_is_noun complement_is_noun complement_is_adjective
    complement_words complement_goes_on apposition_is_noun is_quoted is_listed relative_clause
    explains_later compares is_past digits

    words_after sentence_words points_back is_sentence""".split()
SIGNALS = [*CHOICES, *_MEASURES]


class Uses(NamedTuple):
    """How often a word is each part of speech, from 0 to 1."""

    noun: float = 0.0
    adjective: float = 0.0
    verb: float = 0.0

    @property
    def nominal(self) -> float:
        return self.noun + self.adjective


@lru_cache(maxsize=1 << 14)
def word_uses(word: str) -> Uses:
    """A word that WordNet lacks is taken for a noun, and a function word for nothing."""
    if not word or word in function_words(ENGLISH):
        return Uses()
    counts = {
        pos: lexicon.tag_counts(bases[0])[pos] + 1
        for pos in ("NOUN", "ADJ", "VERB", "ADV")
        if (bases := lexicon.base_forms(word, pos))
    } or {"NOUN": 1}
    return Uses(*(counts.get(pos, 0) / sum(counts.values()) for pos in ("NOUN", "ADJ", "VERB")))


def wording(mentions: Sequence[tuple[str, int, int]]) -> np.ndarray:
    """A row of SIGNALS for each mention, which is a sentence and the term's start and end in it."""
    matrix = np.zeros((len(mentions), len(SIGNALS)), np.float32)
    for values, (text, start, end) in zip(matrix, mentions, strict=True):
        around = Surroundings(text, start, end)
        for choice in around.choices():
            values[_CHOICE_NUMBERS[choice]] = 1
        values[len(CHOICES) :] = (
            *_before(text, start, around),
            *_after(around),
            *_whole(text, end),
        )
    return matrix


def _before(text: str, start: int, around: Surroundings) -> tuple[float, ...]:
    earlier = text[max(start - _READ_BEFORE, 0) : start].lower()
    left, article = around.left, around.article
    previous = "" if left or article.lastgroup else _word(around.before, article.end())[::-1]
    naming = _NAMING.search(f" {earlier}")
    return (
        min(len(earlier.split()) - bool(article.lastgroup), 30),
        left is not None and left.lastgroup in _OPENS_CLAUSE,
        word_uses(previous.lower()).nominal,
        previous[:1].isupper() and text[start].isupper(),
        naming is not None,
        naming is not None and _NAMES_LAST.match(naming.string, naming.start()) is not None,
        _ASIDE_OPENER.match(earlier) is not None,
        in_opening_phrase(earlier),
        earlier.startswith(("if ", "when ")) and "," in earlier,
    )


def _after(around: Surroundings) -> tuple[float, ...]:
    predicate, close, verb = around.predicate, around.closing.end(), around.aside.end()
    after = around.aside.string
    following = "" if predicate else _word(after, verb)
    opener = predicate or always(_MARK, after, max(close, around.aside.end("brackets")))
    phrase = always(_PHRASE, after, opener.end())
    complement, uses = phrase["words"].split(), word_uses(following)
    return (
        uses.verb,
        uses.nominal,
        word_uses(complement[0]).nominal if complement else 0,
        word_uses(complement[-1]).adjective if complement else -1,
        len(complement),
        _LINKS.get(phrase["link"], 0),
        word_uses(_word(after, close + 2)).nominal if after.startswith(", ", close) else -1,
        around.closing[0][:1] in ('"', "”", "’", "'", "*", "»"),
        _LISTS_ON.match(after, close) is not None,
        _RELATIVE.search(after, 0, 120) is not None,
        _EXPLAINS.search(after) is not None,
        _COMPARES.search(after, 0, 100) is not None,
        after.startswith(("was ", "were "), verb) or following.endswith("ed"),
        len(_NUMBER.findall(after)),
    )


def _whole(text: str, end: int) -> tuple[float, ...]:
    return (
        len(text[end:].split(maxsplit=29)),
        len(text.split(maxsplit=59)),
        _POINTS_BACK.match(text[:8].lower()) is not None,
        ends_in_stop(text),
    )


def in_opening_phrase(earlier: str) -> bool:
    """Whether a comma after this text would open no apposition: "In a garden, the soil is"."""
    return _PHRASE_OPENER.match(earlier) is not None


def is_modifier(text: str, end: int) -> bool:
    """Whether the term that ends here only qualifies the subject: "Job control refers to"."""
    found = _NEXT_IS_SUBJECT.match(text, end)
    word = found[1].lower() if found else ""
    return SORTS.isdisjoint((word, word[:-1])) and word_uses(word).noun > 0


def ends_in_stop(text: str) -> bool:
    return text.rstrip("\"”')").endswith((".", "。"))


def _word(text: str, start: int) -> str:
    return found[0] if (found := _WORD.match(text, start)) else ""
