"""The ways in which a table writes a name: plurals, letter case, hyphens and closed compounds."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from quoth.text.languages import ENGLISH
from quoth.text.tokens import Tokens
from quoth.text.words import HAN, HANGUL, KANA, SOUTHEAST_ASIAN, split_words

_ENDINGS = [
    pair.split("/")
    for pair in """/s /es y/ies on/a um/a us/i us/era us/ora is/es ex/ices ix/ices a/ae a/ata
    eau/eaux f/ves fe/ves man/men child/children ouse/ice person/people ooth/eeth oot/eet
    lour/lor mour/mor iour/ior vour/vor bour/bor isation/ization tre/ter logue/log""".split()
]
_SWAPS = {
    letter: [swap for pair in _ENDINGS for swap in (pair, pair[::-1]) if swap[0][-1:] == letter]
    for letter in ascii_lowercase
}
_PARTICIPLE = ("ing", "ed")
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
# A part of an identifier is no mention: DMA_ATTR is not DMA.
_INSIDE, _INSIDE_OPTION = re.compile(r"(?<=[^\W_])|(?<=[^\W_]_)"), re.compile(r"(?<=[\w-])")
_RUNS_ON = re.compile(r"_?[^\W_]|\+\+|#(?!\w)")
_MORE_SIGNS = re.compile(r"[^\s)\]\"'”’.,:;\w]")

# For each word in turn, the table's words that it may be, by their numbers, the longest first.
Spelling = list[dict[int, str]]


def word_forms(word: str) -> set[str]:
    """The word, its singulars and plurals, its British and American forms. Most are no words."""
    forms = {word, word + "s"} if len(word) > 1 else {word}
    if len(word) >= _SHORTEST_INFLECTED:
        forms.add(word + "es")
        for own, other in _SWAPS.get(word[-1], ()):
            if word.endswith(own) and len(word) - len(own) + len(other) >= _SHORTEST_INFLECTED:
                forms.add(word.removesuffix(own) + other)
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
        self._inside = _INSIDE_OPTION if self.prefix else _INSIDE
        self._between = _BETWEEN_PARTS if _HAS_PARTS.search(name) else _BETWEEN_WORDS
        self.spellings = list(filter(all, self._spelled()))

    def _words_for(self, word: str, forms: set[str] | None = None) -> dict[int, str]:
        tokens, forms = self._tokens, forms or {word, word + "s"}
        written = {word, *filter(tokens.english_words.__contains__, forms)}
        if not (terms := {term for form in written for term in tokens.terms_for(form)}):
            return {}
        found = {n: tokens.word(n) for n in among(tokens.term_of_word, terms).nonzero()[0].tolist()}
        if len(found) > 1 and tokens.languages == [ENGLISH]:
            # One stem joins "selectivity" and "select", which serves only for want of the word.
            found = {n: w for n, w in found.items() if _is_inflection(w, word, forms)} or found
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))

    def _spelled(self) -> Iterator[Spelling]:
        """The words as they are, with two of them closed up, and with one of them opened."""
        words, known = self.words, self._tokens.english_words
        own = list(map(self._words_for, words, self._forms))
        if self._is_literal:  # overlapping groups of characters stand in no fixed order
            yield from [own[:1]] if own else ()
            return
        yield own
        for place, word in enumerate(words):
            closed = words[place - 1] + word
            if place and (closed in known or f"{closed}s" in known):
                yield [*own[: place - 1], self._words_for(closed), *own[place + 1 :]]
            for cut in range(1, len(word) - 1) if len(word) >= _SHORTEST_COMPOUND else ():
                if word[:cut] in known and word[:cut] != "a":
                    halves = [self._words_for(word[:cut]), self._words_for(word[cut:])]
                    yield [*own[:place], *halves, *own[place + 1 :]]

    def runs(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each spelling, the positions of the first and of the last token of each run."""
        ids, possessive = self._tokens.word_ids, self._tokens.english_words.get("s", -1)
        for opening, *rest in self.spellings:
            first = last = among(ids, opening).nonzero()[0]
            for words in rest:
                last = last + 1
                if possessive >= 0:
                    last += ids.take(last, mode="clip") == possessive
                goes_on = among(ids.take(last, mode="clip"), words)
                first, last = first[goes_on], last[goes_on]
            yield first, last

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
        for words in self.spellings:
            openings = (self.prefix + word for word in words[0].values())
            for start in {start for opening in openings for start in _starts(text, opening)}:
                is_inside = self._inside.match(text, start)
                if not is_inside and (end := self._end(text, start + len(self.prefix), words)):
                    yield start, end

    def _end(self, text: str, place: int, words: Spelling) -> int:
        """Where the words end that start at `place`, or 0."""
        for number, forms in enumerate(words):
            if number and (joint := self._between.match(text, place)):
                place = joint.end()
            for word in forms.values():
                if text.startswith(word, place):
                    place += len(word)
                    break
            else:
                return 0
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


def _is_inflection(word: str, asked: str, forms: set[str]) -> bool:
    """Whether a word of the same stem is a form of the one asked, a participle, or its verb."""
    is_verbal = word.endswith(_PARTICIPLE) or asked.endswith(_PARTICIPLE)
    return is_verbal or word in forms or not (word + asked).isascii()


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
