"""What WordNet knows of English words: their parts of speech, classes, relatives and base forms.

`pos` is spaCy's: NOUN, VERB, ADJ or ADV. Any other, like any unknown word, gives an empty result.
Case is ignored, and a phrase is written with spaces: "turn off", "olive oil".
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from types import MappingProxyType

import numpy as np

from quoth.models import DATA

MAX_DISTANCE = 3
# The classes of nouns that one can touch.
CONCRETE = frozenset({"animal", "artifact", "body", "food", "object", "plant", "substance"})

_NOUN_CLASSES = """tops act animal artifact attribute body cognition communication event feeling
food group location motive object person phenomenon plant possession process quantity relation shape
state substance time"""
_VERB_CLASSES = """body change cognition communication competition consumption contact creation
emotion motion perception possession social stative weather"""
# WordNet's lexicographer files, in the order of their numbers.
_CLASSES = (
    ("ADJ", "all"),
    ("ADJ", "pertainym"),
    ("ADV", "all"),
    *(("NOUN", name) for name in _NOUN_CLASSES.split()),
    *(("VERB", name) for name in _VERB_CLASSES.split()),
    ("ADJ", "participle"),
)
_BEFORE_ES = ("s", "x", "z", "ch", "sh", "o")
_PLURALS = (("s", ""), ("ies", "y"), *((f"{end}es", end) for end in _BEFORE_ES))
_ENDINGS = {
    "NOUN": (*_PLURALS, ("men", "man")),
    "VERB": (*_PLURALS, ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "ADJ": (("er", "e"), ("er", ""), ("est", "e"), ("est", "")),
}
_CACHED_WORDS = 1 << 15


@lru_cache(maxsize=_CACHED_WORDS)
def related(lemma: str, pos: str, senses: int | None = None) -> Mapping[str, int]:
    """Words by distance: 0 for `lemma`, 1 for a synonym, 1 + h for h hypernym steps, up to 3.

    All senses count unless `senses` keeps only so many of the commonest. An unknown word is
    related to itself alone.
    """
    table = _table()
    found = {lemma.lower(): 0}
    level = [table.synsets[sense] for sense in table.senses(lemma, pos)[:senses]]
    for steps in range(1, MAX_DISTANCE + 1):
        for synset in level:
            for word in table.members(synset):
                found.setdefault(word, steps)
        level = [above for synset in level for above in table.hypernyms(synset)]
    return MappingProxyType(found)


def distance(first: str, second: str, pos: str) -> int | None:
    """The distance of `related`, whichever word is the more general; None beyond 3."""
    ways = (related(first, pos).get(second.lower()), related(second, pos).get(first.lower()))
    return min((steps for steps in ways if steps is not None), default=None)


def word_classes(lemma: str, pos: str = "NOUN", senses: int | None = None) -> list[str]:
    """The distinct lexicographer classes of a word's senses, the commonest sense's first."""
    table = _table()
    return list(dict.fromkeys(table.kind(sense)[1] for sense in table.senses(lemma, pos)[:senses]))


def word_class(lemma: str, pos: str = "NOUN") -> str | None:
    """The lexicographer class of a word's commonest sense: "artifact", "food", "person" ..."""
    return next(iter(word_classes(lemma, pos, senses=1)), None)


def tag_counts(lemma: str) -> dict[str, int]:
    """Each part of speech that `lemma` can be, and how often WordNet's tagged corpus has it so.

    That corpus is small: a count of 0 means rare, not impossible.
    """
    table = _table()
    counts: Counter[str] = Counter()
    for sense in table.senses(lemma):
        counts[table.kind(sense)[0]] += table.tag_counts[sense]
    return dict(counts.most_common())


@lru_cache(maxsize=_CACHED_WORDS)
def base_forms(word: str, pos: str) -> tuple[str, ...]:
    """The lemmas that `word` can be a form of, likeliest first: "leaves" gives leaf, then leave."""
    table = _table()
    word = word.lower()
    # A listed form is never regular: the list has "bed" for "bed", to keep it from "be".
    bases = table.irregular.get((pos, word)) or [
        word.removesuffix(ending) + replacement
        for ending, replacement in _ENDINGS.get(pos, ())
        if word.endswith(ending) and len(word) > len(ending) and not word.endswith("ss")
    ]
    known = [base for base in dict.fromkeys([*bases, word]) if table.senses(base, pos)]
    return tuple(sorted(known, key=lambda base: -tag_counts(base)[pos]))


def antonyms(lemma: str, pos: str | None = None) -> frozenset[str]:
    """The direct opposites of any sense of `lemma`, in one part of speech or in all."""
    parts = [pos] if pos else ["NOUN", "VERB", "ADJ", "ADV"]
    pairs = _table().antonyms
    return frozenset(word for part in parts for word in pairs.get((part, lemma.lower()), ()))


class _Table:
    """Sorted words, each with a run of senses; a sense is one word's membership of one synset."""

    def __init__(self) -> None:
        with np.load(DATA / "wordnet.npz") as file:
            self._arrays = arrays = dict(file)
        self._words = self._lines("words")
        # A memoryview gives plain integers, several times as fast as indexing an array.
        self.synsets = arrays["synsets"].data
        self.tag_counts = arrays["tag_counts"].data
        self._classes = arrays["classes"].data
        self._hypernyms = arrays["hypernyms"].data
        self._first_sense = _starts(arrays["senses_per_word"])
        self._first_hypernym = _starts(arrays["hypernyms_per_synset"])

    def senses(self, lemma: str, pos: str | None = None) -> list[int]:
        lemma = lemma.lower()
        place = bisect_left(self._words, lemma)
        if self._words[place : place + 1] != [lemma]:
            return []
        run = range(self._first_sense[place], self._first_sense[place + 1])
        return [sense for sense in run if pos in (None, self.kind(sense)[0])]

    def kind(self, sense: int) -> tuple[str, str]:
        """A sense's part of speech and class."""
        return _CLASSES[self._classes[self.synsets[sense]]]

    def hypernyms(self, synset: int) -> memoryview:
        return self._hypernyms[self._first_hypernym[synset] : self._first_hypernym[synset + 1]]

    def members(self, synset: int) -> list[str]:
        first, words = self._members
        return [self._words[place] for place in words[first[synset] : first[synset + 1]]]

    @cached_property
    def _members(self) -> tuple[memoryview, memoryview]:
        synsets = self._arrays["synsets"]
        words = np.repeat(np.arange(len(self._words)), self._arrays["senses_per_word"])
        return _starts(np.bincount(synsets)), words[np.argsort(synsets, kind="stable")].data

    @cached_property
    def irregular(self) -> dict[tuple[str, str], list[str]]:
        return self._pairs("irregular")

    @cached_property
    def antonyms(self) -> dict[tuple[str, str], list[str]]:
        return self._pairs("antonyms")

    def _pairs(self, name: str) -> dict[tuple[str, str], list[str]]:
        pairs: dict[tuple[str, str], list[str]] = {}
        for line in self._lines(name):
            pos, word, other = line.split("\t")
            pairs.setdefault((pos, word), []).append(other)
        return pairs

    def _lines(self, name: str) -> list[str]:
        return self._arrays[name].tobytes().decode().split("\n")


def _starts(sizes: np.ndarray) -> memoryview:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)]).data


_table = cache(_Table)
