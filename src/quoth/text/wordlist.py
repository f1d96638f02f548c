"""Every word that the process has met, numbered and stemmed once for all texts."""

import struct
from collections.abc import Collection
from functools import cache, lru_cache

import numpy as np

from quoth.models import DATA
from quoth.text.languages import ENGLISH, function_words, term_of
from quoth.text.locks import fork_safe_lock
from quoth.text.words import END_OF_TEXT

_FLAGS = [("is_english", "?"), ("is_content", "?"), ("is_number", "?")]
ENTRY = np.dtype([("word", "i4"), ("term", "i4"), *_FLAGS], align=True)
_PACKING = struct.Struct("=ii???x")
# About 40 MB; the next texts then start a new list. A hex dump is one very long word.
_MOST_WORDS, _MOST_CHARACTERS = 150_000, 3_000_000

_lock = fork_safe_lock()


@cache
def known_terms() -> dict[str, int]:
    """The terms that have a vector, each with its row."""
    terms = (DATA / "terms.txt").read_text("utf-8").split("\n")
    return dict(zip(terms, range(len(terms)), strict=True))


class Wordlist:
    """Word 0 is END_OF_TEXT. A known term's number is its row. Any thread may add to the list.

    Other numbers depend on what was read before, so nothing may be ordered by them.
    """

    def __init__(self) -> None:
        self.words, self.terms = [END_OF_TEXT], list(known_terms())
        self._term_numbers = known_terms().copy()
        self._entries = {ENGLISH: _Entries(self, ENGLISH)}
        self.characters = 0
        self.english_numbers = lru_cache(256)(self._english_numbers)

    def entries(self, words: Collection[str], language: str) -> bytes:
        """An ENTRY for each word. Joining bytes is the quickest way from a dict to an array."""
        if language not in self._entries:
            self._entries.setdefault(language, _Entries(self, language))
        return b"".join(map(self._entries[language].__getitem__, words))

    def _english_numbers(self, words: Collection[str]) -> np.ndarray:
        return np.frombuffer(self.entries(words, ENGLISH), ENTRY)["word"].astype(np.intp)

    def english_number(self, word: str) -> int | None:
        entry = self._entries[ENGLISH].get(word)
        return _PACKING.unpack(entry)[0] if entry else None

    def term_number(self, term: str) -> int | None:
        return self._term_numbers.get(term)

    def add(self, word: str, language: str) -> bytes:
        term = term_of(word, language)
        with _lock:
            if term not in self._term_numbers:
                self.terms.append(term)
                self._term_numbers[term] = len(self.terms) - 1
            self.words.append(word)
            self.characters += len(word)
            numbers = len(self.words) - 1, self._term_numbers[term]
        is_content = word not in function_words(language)
        return _PACKING.pack(*numbers, language == ENGLISH, is_content, term.isdigit())


class _Entries(dict[str, bytes]):
    def __init__(self, wordlist: Wordlist, language: str) -> None:
        super().__init__({END_OF_TEXT: bytes(ENTRY.itemsize)})
        self._wordlist, self._language = wordlist, language

    def __missing__(self, word: str) -> bytes:
        return self.setdefault(word, self._wordlist.add(word, self._language))


_shared = cache(Wordlist)


def wordlist() -> Wordlist:
    """The list for new texts. Those that were numbered by an earlier one keep it."""
    if len(_shared().words) > _MOST_WORDS or _shared().characters > _MOST_CHARACTERS:
        _shared.cache_clear()
    return _shared()
