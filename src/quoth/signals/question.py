"""A question's words, and how much each of them tells."""

import re
from functools import cache, cached_property

import numpy as np

from quoth.text.languages import ENGLISH, function_words, language_of, stemmer
from quoth.text.vectors import vocabulary
from quoth.text.words import split_words

_MOST_KEYWORDS = 64  # of a pasted post, the most telling
# They shape a question, and its answer seldom has them.
FRAMING = frozenset(
    """happen happens happened difference differences differ differs vs versus instead rather
    actually really anything something""".split()
)
_BEFORE_A_VERB = frozenset({"i", "you", "we", "to", "not"})
_SIGN = re.compile(r"[=<>!:|*/+-]*[=<>|&*+%@#$^~][=<>|&*/+%@#$^~-]*")
# An option, a dotted or underscored name, a call, or something in quotation marks.
_LITERAL = re.compile(
    r"""(?<![\w-])--?[A-Za-z][\w-]*|\b[A-Za-z]\w*(?:[._]\w+)+|\b__\w+|\b\w+(?:\(|\+\+|\#)
    |(?<=["`“])[^"`“”\n]{1,40}(?=["`”])""",
    re.VERBOSE,
)


@cache
def _ignored(language: str) -> frozenset[str]:
    return function_words(ENGLISH) | function_words(language) | FRAMING


class Question:
    """`words` are all its words in order; `keywords` the distinct ones that carry its meaning."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = split_words(text)

    @cached_property
    def language(self) -> str:
        return language_of(self.text)

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        """The most telling first. A question of function words alone is about those."""
        ignored, stem = _ignored(self.language), stemmer(self.language)
        content = [word for word in self.words if word not in ignored] or self.words
        distinct = list({stem(word): word for word in reversed(content)}.values())[::-1]
        frequency = vocabulary().per_million[vocabulary().rows_of_words(distinct)]
        return tuple(
            distinct[i] for i in frequency.argsort(kind="stable")[:_MOST_KEYWORDS].tolist()
        )

    @cached_property
    def compounds(self) -> set[tuple[str, str]]:
        """Pairs of words that may name one thing, as "stored procedure" does: they end a phrase."""
        ignored, words = _ignored(self.language), ["i", *self.words, "the"]
        return {
            (first, second)
            for before, first, second, after in zip(*(words[n:] for n in range(4)), strict=False)
            if after in ignored
            and before not in _BEFORE_A_VERB
            and ignored.isdisjoint((first, second))
        }

    @cached_property
    def sign(self) -> str:
        """A sign such as `==`, if the question has no words that say what it is about."""
        found = _ignored(self.language).issuperset(self.words) and _SIGN.search(self.text)
        return found[0] if found else ""

    @cached_property
    def rows(self) -> np.ndarray:
        """Each keyword's row in the vocabulary."""
        return vocabulary().rows_of_words(self.keywords)

    @cached_property
    def vector(self) -> np.ndarray:
        return vocabulary().meaning(vocabulary().rows_of_words(self.words))

    @cached_property
    def literals(self) -> list[str]:
        """Pieces whose punctuation matters, such as `--force` or `os.path`, in lower case."""
        return _LITERAL.findall(self.text.lower())[:_MOST_KEYWORDS]
