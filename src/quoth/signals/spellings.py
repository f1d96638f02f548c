"""The ways in which a table writes a name: plurals, letter case, hyphens and closed compounds."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from quoth.text.languages import stemmer
from quoth.text.tokens import Tokens
from quoth.text.words import HAN, HANGUL, KANA, SOUTHEAST_ASIAN, split_words

_ENDINGS = [
    pair.split("/")
    for pair in """/s /es y/ies on/a um/a us/i us/era us/ora is/es ex/ices ix/ices a/ae a/ata
    eau/eaux f/ves fe/ves man/men child/children ouse/ice person/people ooth/eeth oot/eet
    lour/lor mour/mor iour/ior vour/vor bour/bor isation/ization tre/ter logue/log""".split()
]
_SHORTEST_INFLECTED, _SHORTEST_COMPOUND = 3, 5  # letters
_UNSPACED = re.compile(f"[{HAN}{KANA}{HANGUL}{SOUTHEAST_ASIAN}]")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
# Without these signs a term is another: --force is not force, nor C++ C.
_SIGNS = re.compile(r"((?:--?|__|\*\*?|[\\#])(?=\w)|).*?(\+\+|(?<=\w)(?:#|__)|)$", re.DOTALL)
_BETWEEN_WORDS = re.compile(
    r"(?:['’]s?)?(?:[\"”’]?\s+(?:[&/–-]\s+|[\"“‘])?|-\s+|[^\w\s]{1,3}|__?)?"
)
_BETWEEN_PARTS = re.compile(r"(?:['’]s?)?[\W_]{0,6}")  # for a name with its own punctuation
_HAS_PARTS = re.compile(r"[,.:;] |[()]")
_RUNS_ON = re.compile(r"[^\W_]|\+\+|#(?!\w)")
_MORE_SIGNS = re.compile(r"[^\s)\]\"'”’.,:;\w]")

Spelling = list[list[int]]  # for each word in turn, the numbers of the terms that it may be


def word_forms(word: str) -> set[str]:
    """The word, its singulars and plurals, its British and American forms. Most are no words."""
    forms = {word, word + "s"} if len(word) > 1 else {word}
    for first, second in _ENDINGS if len(word) >= _SHORTEST_INFLECTED else ():
        if word.endswith(first):
            forms.add(word.removesuffix(first) + second)
        if word.endswith(second) and len(word) - len(second) + len(first) >= _SHORTEST_INFLECTED:
            forms.add(word.removesuffix(second) + first)
    return forms


def among(values: np.ndarray, wanted: Iterable[int]) -> np.ndarray:
    """For a handful of values this is several times as fast as `np.isin`."""
    first, *others = wanted
    found = values == first
    for other in others:
        found |= values == other
    return found


class Spellings:
    """Tokens find a name in a whole table at once; `places` settles it in one text."""

    def __init__(self, tokens: Tokens, name: str) -> None:
        self._tokens, self.name = tokens, name
        self.words = split_words(_POSSESSIVE.sub("", name))
        signs = _SIGNS.match(name)
        self.prefix, self.suffix = signs.groups() if signs else ("", "")
        self._is_literal = not self.words or _UNSPACED.search(name) is not None
        self._forms = [word_forms(word) for word in self.words]
        self.spellings = list(filter(all, self._spelled()))

    def _terms_for(self, word: str, forms: set[str] | None = None) -> list[int]:
        tokens = self._tokens
        written = [word, *(w for w in forms or (word + "s",) if w in tokens.english_words)]
        stems = {stemmer(language)(form) for language in tokens.languages for form in written}
        return sorted(tokens.term_numbers[stem] for stem in stems if stem in tokens.term_numbers)

    def _spelled(self) -> Iterator[Spelling]:
        """The words as they are, with two of them closed up, and with one of them opened."""
        words, known = self.words, self._tokens.english_words
        own = list(map(self._terms_for, words, self._forms))
        if self._is_literal:  # overlapping groups of characters stand in no fixed order
            yield from [own[:1]] if own else ()
            return
        yield own
        for place, word in enumerate(words):
            if place:
                closed = self._terms_for(words[place - 1] + word)
                yield [*own[: place - 1], closed, *own[place + 1 :]]
            for cut in range(1, len(word) - 1) if len(word) >= _SHORTEST_COMPOUND else ():
                if word[:cut] in known and word[:cut] != "a":
                    halves = [self._terms_for(word[:cut]), self._terms_for(word[cut:])]
                    yield [*own[:place], *halves, *own[place + 1 :]]

    def runs(self) -> Iterator[np.ndarray]:
        """For each spelling, the positions of the first and of the last token of each run."""
        ids, possessive = self._tokens.term_ids, self._tokens.term_numbers.get("s", -1)
        for opening, *rest in self.spellings:
            first = last = np.flatnonzero(among(ids, opening))
            for terms in rest:
                last = last + 1 + (ids.take(last + 1, mode="clip") == possessive)
                goes_on = among(ids.take(last, mode="clip"), terms)
                first, last = first[goes_on], last[goes_on]
            yield np.array([first, last])

    @cached_property
    def _written(self) -> list[list[tuple[str, ...]]]:
        """The spellings, with the words that the table has for each term, the longest first."""
        tokens = self._tokens

        def words_for(terms: list[int]) -> tuple[str, ...]:
            numbers = np.flatnonzero(among(tokens.term_of_word, terms)).tolist()
            return tuple(sorted((tokens.words[n] for n in numbers), key=len, reverse=True))

        return [list(map(words_for, spelling)) for spelling in self.spellings]

    def places(self, text: str) -> Iterator[tuple[int, int]]:
        """Where a text in lower case has the name. Compiling a pattern would take longer."""
        if self._is_literal:
            name = self.name.lower()
            for start in _starts(text, name):
                end = start + len(name)
                if self.words or not (
                    text.endswith(name[0], 0, start) or _MORE_SIGNS.match(text, end)
                ):
                    yield start, end
            return
        for words in self._written:
            for start in {
                start for word in words[0] for start in _starts(text, self.prefix + word)
            }:
                before = text[start - 1] if start else ""
                is_inside = before.isalnum() or (self.prefix and before in ("-", "_"))
                if not is_inside and (end := self._end(text, start + len(self.prefix), words)):
                    yield start, end

    def _end(self, text: str, place: int, words: list[tuple[str, ...]]) -> int:
        """Where the words end that start at `place`, or 0."""
        between = _BETWEEN_PARTS if _HAS_PARTS.search(self.name) else _BETWEEN_WORDS
        for number, forms in enumerate(words):
            if number and (joint := between.match(text, place)):
                place = joint.end()
            if not (word := next((form for form in forms if text.startswith(form, place)), "")):
                return 0
            place += len(word)
        end = place + len(self.suffix)
        return end if text.startswith(self.suffix, place) and not _RUNS_ON.match(text, end) else 0

    def is_exact(self, written: str) -> bool:
        """Whether it is the name itself, and no kindred word: "generator", not "generating"."""
        return written == self.name.lower() or _letters(written) in self._exact_forms

    @cached_property
    def _exact_forms(self) -> set[str]:
        exact = {_letters(self.name)}
        for place, forms in enumerate(self._forms):
            before, after = "".join(self.words[:place]), "".join(self.words[place + 1 :])
            exact.update(_without_accents(before + form + after) for form in forms)
        return exact


def _starts(text: str, part: str) -> Iterator[int]:
    place = -1
    while (place := text.find(part, place + 1)) >= 0:
        yield place


def _letters(text: str) -> str:
    return _without_accents("".join(split_words(_POSSESSIVE.sub("", text))) or text)


def _without_accents(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
