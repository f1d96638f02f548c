"""Where a table names a term, whatever the number, the letter case and the hyphens."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from quoth.text.languages import stemmer
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN, unit, vocabulary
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
_SIGNS = re.compile(r"(-{1,2}(?=\w)|__(?=\w)|\*{1,2}(?=\w)|[\\#])?.*?(\+\+|(?<=\w)#|(?<=\w)__)?$")
_BETWEEN_WORDS = r"(?:['’]s?)?(?:\s+|[^\w\s]{1,3}|_{1,2}|\s?[&/–-]\s+|[\"”’]\s|\s[\"“‘]%s)?"
_CLAUSE_SIGNS = r"|[,.:;)]\s+|\s+\("

Spelling = list[list[int]]  # for each word in turn, the numbers of the terms that it may be


def number_forms(word: str) -> set[str]:
    """The word, its singulars and plurals, its British and American forms. Most are no words."""
    forms = {word, word + "s"} if len(word) > 1 else {word}
    for singular, plural in _ENDINGS if len(word) >= _SHORTEST_INFLECTED else ():
        if word.endswith(singular):
            forms.add(word.removesuffix(singular) + plural)
        if word.endswith(plural) and len(word) - len(plural) + len(singular) >= _SHORTEST_INFLECTED:
            forms.add(word.removesuffix(plural) + singular)
    return forms


class Mentions:
    """The places of any of `names`, of which the first is the term as it was asked.

    `rows`, `first` and `last` have an entry for each run of tokens that may be a mention: its row,
    and the positions of its first and last token. `spans` has the last word on a row's text.
    """

    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self.table, self.names = table, names
        self._words = [split_words(_POSSESSIVE.sub("", name)) for name in names]
        self._spellings = [list(self._spelled(words)) for words in self._words]
        runs = [self._runs(spelling) for spellings in self._spellings for spelling in spellings]
        first, last = np.concatenate([np.empty((2, 0), int), *runs], axis=1)
        rows = table.tokens.offsets.searchsorted(first, "right") - 1
        if not self._words[0]:  # signs alone, such as ->>
            rows = np.flatnonzero([names[0] in text for text in table.texts])
            first = last = np.minimum(table.tokens.offsets[rows], len(table.tokens.term_ids) - 1)
        kept = np.argsort(first, kind="stable")
        if self._words[0]:
            kept = kept[last[kept] < table.tokens.offsets[rows[kept] + 1]]
        if any(_signs(names[0])):
            kept = kept[[bool(self.spans(row)) for row in rows[kept].tolist()]]
        self.rows, self.first, self.last = rows[kept], first[kept], last[kept]

    @cached_property
    def terms(self) -> list[int]:
        """The table's terms that the names are made of."""
        spellings = (spelling for spellings in self._spellings for spelling in spellings)
        return sorted({term for spelling in spellings for word in spelling for term in word})

    @cached_property
    def counts(self) -> np.ndarray:
        """How many mentions each row has."""
        return np.bincount(self.rows, minlength=len(self.table))

    def spans(self, row: int) -> list[re.Match[str]]:
        """The mentions in a row's text. `lastindex` is 1 for the first name, and so on."""
        return self.spans_in(self.table.texts[row])

    def spans_in(self, text: str) -> list[re.Match[str]]:
        text = text if text.isascii() else unicodedata.normalize("NFC", text)
        return list(self._pattern.finditer(text))

    def is_exact(self, mention: re.Match[str]) -> bool:
        """Whether it is the name itself, and no kindred word: "generator", not "generating"."""
        return _letters(mention[0]) in self._exact_forms

    @cached_property
    def _exact_forms(self) -> set[str]:
        forms = set()
        for name, words in zip(self.names, self._words, strict=True):
            forms.add(_letters(name))
            for place, word in enumerate(words):
                before, after = "".join(words[:place]), "".join(words[place + 1 :])
                forms.update(_plain(before + form + after) for form in number_forms(word))
        return forms

    def _terms_for(self, word: str) -> list[int]:
        tokens = self.table.tokens
        forms = [word, *(number_forms(word) & tokens.english_words.keys())]
        stems = {stemmer(language)(form) for language in tokens.languages for form in forms}
        return sorted(tokens.term_numbers[stem] for stem in stems if stem in tokens.term_numbers)

    def _spelled(self, words: list[str]) -> Iterator[Spelling]:
        """The words as they are, with two of them closed up, and with one of them opened."""
        if any(map(_UNSPACED.match, words)):
            words = words[:1]  # overlapping groups of characters, in no fixed order
        own = [self._terms_for(word) for word in words]
        found = [own] if words else []
        known = self.table.tokens.english_words
        for place, word in enumerate(words):
            if place:
                closed = self._terms_for(words[place - 1] + word)
                found.append([*own[: place - 1], closed, *own[place + 1 :]])
            for cut in range(1, len(word) - 1) if len(word) >= _SHORTEST_COMPOUND else ():
                if word[:cut] in known and word[:cut] != "a":
                    halves = [self._terms_for(word[:cut]), self._terms_for(word[cut:])]
                    found.append([*own[:place], *halves, *own[place + 1 :]])
        return filter(all, found)

    def _runs(self, spelling: Spelling) -> np.ndarray:
        tokens = self.table.tokens
        ids, possessive = tokens.term_ids, tokens.term_numbers.get("s", -1)
        first = last = np.flatnonzero(_among(ids, spelling[0]))
        for terms in spelling[1:]:
            last = last + 1 + (ids.take(last + 1, mode="clip") == possessive)
            goes_on = _among(ids.take(last, mode="clip"), terms)
            first, last = first[goes_on], last[goes_on]
        return np.array([first, last])

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = zip(self.names, self._words, self._spellings, strict=True)
        return re.compile("|".join(f"({self._written(*name)})" for name in names), re.IGNORECASE)

    def _written(self, name: str, words: list[str], spellings: list[Spelling]) -> str:
        """A pattern for every way in which this table writes the name."""
        if not words:
            return rf"(?<!{re.escape(name[0])}){re.escape(name)}(?![^\w\s)\]\"'”’.,:;])"
        if _UNSPACED.search(name):
            return re.escape(name)
        between = _BETWEEN_WORDS % (_CLAUSE_SIGNS if re.search(r"[,.:;] |[()]", name) else "")
        ways = [between.join(self._either(terms) for terms in spelling) for spelling in spellings]
        before, after = map(re.escape, _signs(name))
        start = r"(?<![\w-])" if before else r"(?<![^\W_])"
        return rf"{start}{before}(?:{'|'.join(ways) or '(?!)'}){after}(?![^\W_]|\+\+|#(?!\w))"

    def _either(self, terms: list[int]) -> str:
        tokens = self.table.tokens
        words = (tokens.words[word] for word in np.flatnonzero(_among(tokens.term_of_word, terms)))
        return f"(?:{'|'.join(map(re.escape, words))})"


def vectors_without(mentions: Mentions, rows: np.ndarray) -> np.ndarray:
    """A unit vector of what each quotable row says besides the term."""
    table, tokens = mentions.table, mentions.table.tokens
    positions, offsets = tokens.positions(rows)
    terms = tokens.term_ids[positions]
    known = table.term_vectors.rows[terms]
    known[_among(terms, [-1, *mentions.terms])] = UNKNOWN
    return unit(np.add.reduceat(vocabulary().vectors(known), offsets[:-1]))


def _among(values: np.ndarray, wanted: Iterable[int]) -> np.ndarray:
    # For a handful of values this is several times as fast as np.isin.
    first, *others = wanted
    found = values == first
    for other in others:
        found |= values == other
    return found


def _signs(name: str) -> tuple[str, str]:
    found = _SIGNS.match(name)
    return (found[1] or "", found[2] or "") if found else ("", "")


def _letters(text: str) -> str:
    return _plain("".join(split_words(_POSSESSIVE.sub("", text))) or text)


def _plain(word: str) -> str:
    """Without accents."""
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
